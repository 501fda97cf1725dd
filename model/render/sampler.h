#pragma once

#include "model/render/blend-pass.h"
#include "model/render/spans.h"
#include "model/render/texture.h"

/* The most pixels that are sampled at once. */
#define SW_SAMPLER_WIDTH 1536

/* A sprite reduced by more than this is sampled pixel by pixel. */
#define SW_MAX_TEXEL_STEP 4

typedef struct
{
  SwPixel line[SW_SAMPLER_WIDTH * SW_MAX_TEXEL_STEP + 2 * SW_ROW_SLACK];
  SwPixel samples[SW_SAMPLER_WIDTH + SW_ROW_SLACK];
} SwScratch;

/* One pass of an item, made ready to draw. */
typedef struct
{
  const SwDrawItem *item;
  const SwBlendPass *pass;
  const SwTexture *texture;
  const SwRows *rows;
  const SwPixel *palette; /* weighed */
  SwLay lay;
  gboolean needs_weighing; /* true-colour samples are not yet what the pass lays down */
  gboolean skips_clear;    /* the texture's clear texels change nothing */
  gboolean hides_behind;   /* its solid ones hide what lies behind */
} SwSampler;

/* Holds the weighed palettes that the samplers of one picture share. */
GHashTable *sw_palette_cache_new (void);

/* FALSE if the sprite is damaged. */
gboolean sw_sampler_init (SwSampler *sampler, const SwDrawItem *item, const SwBlendPass *pass,
                          const SwRows *rows, GHashTable *palettes);

/* The weighed pixels of `span` from column `left` on. They lie in `scratch` or in the texture. */
const SwPixel *sw_sampler_sample (const SwSampler *sampler, const SwSpan *span, int left, int count,
                                  SwScratch *scratch);

/* One such pixel, without the cost of making a sampler. */
SwPixel sw_sampler_sample_alone (const SwDrawItem *item, const SwBlendPass *pass,
                                 const SwSpan *span, int x);

/* The rows of the texture that a level span reads, and the weight of the second. */
guint sw_texture_find_rows (const SwTexture *texture, double v, int rows[2]);
