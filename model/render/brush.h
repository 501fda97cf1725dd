#pragma once

#include "model/render/ink.h"
#include "model/render/spans.h"
#include "model/render/texture.h"

/* The most pixels that are sampled at once. */
#define SW_BRUSH_WIDTH 1536

/* A sprite reduced by more than this is sampled pixel by pixel. */
#define SW_MAX_TEXEL_STEP 4

typedef struct
{
  SwPixel line[SW_BRUSH_WIDTH * SW_MAX_TEXEL_STEP + 2 * SW_ROW_SLACK];
  SwPixel samples[SW_BRUSH_WIDTH + SW_ROW_SLACK];
} SwScratch;

/* One pass of an item, made ready to draw. */
typedef struct
{
  const SwDrawItem *item;
  const SwInk *ink;
  const SwTexture *texture;
  const SwRows *rows;
  const SwPixel *palette; /* inked */
  SwLay lay;
  gboolean needs_inking; /* true-colour samples are not yet what the pass lays down */
  gboolean skips_clear;  /* the texture's clear texels change nothing */
  gboolean hides_behind; /* its solid ones hide what lies behind */
} SwBrush;

/* Holds the inked palettes that the brushes of one picture share. */
GHashTable *sw_palette_cache_new (void);

/* FALSE if the sprite is damaged. */
gboolean sw_brush_init (SwBrush *brush, const SwDrawItem *item, const SwInk *ink,
                        const SwRows *rows, GHashTable *palettes);

/* The inked pixels of `span` from column `left` on. They lie in `scratch` or in the texture. */
const SwPixel *sw_brush_sample (const SwBrush *brush, const SwSpan *span, int left, int count,
                                SwScratch *scratch);

/* One such pixel, without the cost of making a brush. */
SwPixel sw_brush_sample_alone (const SwDrawItem *item, const SwInk *ink, const SwSpan *span, int x);

/* The rows of the texture that a level span reads, and the weight of the second. */
guint sw_texture_find_rows (const SwTexture *texture, double v, int rows[2]);
