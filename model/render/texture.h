#pragma once

#include "model/render/pixel.h"
#include "model/sprites/bank.h"

/* Texels from `start` up to, but without, `end`. */
typedef struct
{
  guint16 start, end;
} SwRun;

typedef struct
{
  SwRun *runs;
  guint32 *row_starts; /* one more than there are rows */
} SwRuns;

typedef struct
{
  guint64 words[SW_PALETTE_SIZE / 64];
} SwIndexSet;

/* A bitmap in the form that drawing needs. Indexed ones stay indexed. */
typedef struct SwTexture
{
  SwCached cached;
  int width, height; /* 0 if the bitmap cannot be decoded */
  guint8 *indices;   /* either these, */
  SwPixel *pixels;   /* or these */
  gboolean has_alpha;
  SwRuns visible; /* all that is not clear, with short gaps bridged */
  SwRuns solid;   /* long opaque stretches */

  /* The runs go by the palette of the first sprite that was drawn with the bitmap. They hold for
   * any other that agrees about these, of the indices in use. */
  SwIndexSet used, clear, opaque;

  struct SwTexture *as_stored; /* of raw 32-bit pixels: not multiplied by their alpha */
} SwTexture;

/* Both give a reference, on any thread. The first decodes the sprite unless the cache has it. The
 * second gives NULL instead. */
SwTexture *sw_texture_get (const SwSprite *sprite);
SwTexture *sw_texture_find (const SwSprite *sprite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTexture, sw_cached_unref)

static inline void
sw_index_set_add (SwIndexSet *set, guint index)
{
  set->words[index / 64] |= (guint64)1 << index % 64;
}

/* Whether each index of `set` is in `a` or in `b`. */
static inline gboolean
sw_index_set_is_within (const SwIndexSet *set, const SwIndexSet *a, const SwIndexSet *b)
{
  guint64 outside = 0;

  for (guint i = 0; i < G_N_ELEMENTS (set->words); i++)
    outside |= set->words[i] & ~(a->words[i] | b->words[i]);
  return outside == 0;
}
