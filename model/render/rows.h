#pragma once

#include "model/render/pixel.h"

/* Places along a row of texels have this many bits after the point. */
#define SW_FIXED_BITS 40
#define SW_FIXED_ONE ((gint64)1 << SW_FIXED_BITS)

/* Looking up may write this many pixels past the end, and stretching may read them. */
#define SW_ROW_SLACK 64

/* A pass in whole numbers. Colour is multiplied by `strength` / 256. Alpha becomes how much of the
 * pixel behind is removed: it is first raised to `least_alpha`, and to 255 where `dims_flat` and it
 * is not 0, then multiplied by `dimming` / 256. */
typedef struct
{
  guint16 strength, dimming;
  guint8 least_alpha;
  gboolean dims_flat;
} SwWeights;

/* The factors of a pixel's four channels, as a vector's lanes want them. */
static inline gint64
sw_weights_get_factors (SwWeights weights)
{
  return (gint64)weights.dimming << 48 | weights.strength * (gint64)0x100010001;
}

/* The pixel for each index of a palette, and the same a channel at a time from blue to alpha. */
typedef struct
{
  _Alignas(64) guint8 channels[sizeof (SwPixel)][SW_PALETTE_SIZE];
  SwPixel pixels[SW_PALETTE_SIZE];
} SwPixelTable;

static inline void
sw_pixel_table_split (SwPixelTable *table)
{
  for (guint channel = 0; channel < sizeof (SwPixel); channel++)
    for (guint i = 0; i < SW_PALETTE_SIZE; i++)
      table->channels[channel][i] = table->pixels[i] >> 8 * channel;
}

typedef enum
{
  SW_LAY_COPY,     /* for opaque pixels */
  SW_LAY_MASKED,   /* for pixels that are opaque or wholly clear */
  SW_LAY_OVER,     /* dims by alpha, then adds */
  SW_LAY_ADD,      /* pays no heed to alpha */
  SW_LAY_SUBTRACT, /* dims by alpha, then subtracts */
  SW_N_LAYS,
} SwLay;

typedef void (*SwStretchFunc) (SwPixel *out, const SwPixel *line, gint64 at, gint64 step,
                               int count);

/* The inner loops of the compositor. Every set of them gives the same pixels. */
typedef struct
{
  const char *name;
  void (*look_up) (SwPixel *out, const guint8 *indices, const SwPixelTable *table, int count);
  void (*mix) (SwPixel *out, const SwPixel *a, const SwPixel *b, guint weight, int count);
  SwStretchFunc stretch_nearest, stretch_linear;
  void (*weigh) (SwPixel *out, const SwPixel *in, SwWeights weights, int count);
  void (*lay[SW_N_LAYS]) (SwPixel *picture, const SwPixel *in, int count);
} SwRows;

extern const SwRows sw_plain_rows;

/* NULL if this processor cannot run them. */
const SwRows *sw_get_avx2_rows (void);
const SwRows *sw_get_avx512_rows (void);

static inline const SwRows *
sw_get_fastest_rows (void)
{
  const SwRows *rows = sw_get_avx512_rows ();

  rows = rows ? rows : sw_get_avx2_rows ();
  return rows ? rows : &sw_plain_rows;
}

static inline guint
sw_fixed_get_weight (gint64 at)
{
  return (guint)(at >> (SW_FIXED_BITS - SW_WEIGHT_BITS)) & (SW_FULL_WEIGHT - 1);
}
