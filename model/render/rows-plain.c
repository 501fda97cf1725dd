#include <string.h>

#include "model/render/rows.h"

static void
look_up (SwPixel *out, const guint8 *indices, const SwPixelTable *table, int count)
{
  for (int i = 0; i < count; i++)
    out[i] = table->pixels[indices[i]];
}

static void
mix (SwPixel *out, const SwPixel *a, const SwPixel *b, guint weight, int count)
{
  for (int i = 0; i < count; i++)
    out[i] = sw_pixel_mix (a[i], b[i], weight);
}

static void
stretch_nearest (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count)
{
  for (int i = 0; i < count; i++, at += step)
    out[i] = line[at >> SW_FIXED_BITS];
}

static void
stretch_linear (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count)
{
  for (int i = 0; i < count; i++, at += step)
    out[i] = sw_pixel_mix (line[at >> SW_FIXED_BITS], line[(at >> SW_FIXED_BITS) + 1],
                           sw_fixed_get_weight (at));
}

static inline guint
weigh_level (guint level, guint weight)
{
  return MIN ((level * weight + 128) >> 8, G_MAXUINT8);
}

static void
weigh (SwPixel *out, const SwPixel *in, SwWeights weights, int count)
{
  for (int i = 0; i < count; i++)
    {
      guint alpha = MAX (sw_pixel_alpha (in[i]), weights.least_alpha);
      SwPixel pixel
          = weigh_level (weights.dims_flat && alpha > 0 ? G_MAXUINT8 : alpha, weights.dimming)
            << 24;

      for (int shift = 0; shift < 24; shift += 8)
        pixel |= weigh_level (in[i] >> shift & 0xff, weights.strength) << shift;
      out[i] = pixel;
    }
}

static void
lay_copy (SwPixel *picture, const SwPixel *in, int count)
{
  memcpy (picture, in, count * sizeof *in);
}

static void
lay_masked (SwPixel *picture, const SwPixel *in, int count)
{
  for (int i = 0; i < count; i++)
    picture[i] = in[i] & SW_OPAQUE ? in[i] : picture[i];
}

static inline void
lay_signed (SwPixel *picture, const SwPixel *in, int count, int sign, gboolean dims)
{
  for (int i = 0; i < count; i++)
    {
      guint kept = G_MAXUINT8 - (dims ? sw_pixel_alpha (in[i]) : 0);
      SwPixel pixel = SW_OPAQUE;

      for (int shift = 0; shift < 24; shift += 8)
        {
          int level = (int)sw_scale_level (picture[i] >> shift & 0xff, kept)
                      + sign * (int)(in[i] >> shift & 0xff);

          pixel |= (guint)CLAMP (level, 0, G_MAXUINT8) << shift;
        }
      picture[i] = pixel;
    }
}

static void
lay_over (SwPixel *picture, const SwPixel *in, int count)
{
  lay_signed (picture, in, count, 1, TRUE);
}

static void
lay_add (SwPixel *picture, const SwPixel *in, int count)
{
  lay_signed (picture, in, count, 1, FALSE);
}

static void
lay_subtract (SwPixel *picture, const SwPixel *in, int count)
{
  lay_signed (picture, in, count, -1, TRUE);
}

const SwRows sw_plain_rows = {
  "plain",
  look_up,
  mix,
  stretch_nearest,
  stretch_linear,
  weigh,
  { lay_copy, lay_masked, lay_over, lay_add, lay_subtract },
};
