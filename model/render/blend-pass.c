#include "model/render/blend-pass.h"

#define N_CHANNELS 3
#define FULL_WEIGHT 256

static guint16
to_weight (float share, float most)
{
  return (guint16)(CLAMP (share * FULL_WEIGHT, 0, most) + 0.5f);
}

static SwWeights
get_weights (const SwBlendPass *pass, gboolean is_masked)
{
  return (SwWeights){
    to_weight (pass->strength, G_MAXINT16),
    to_weight (pass->dimming, FULL_WEIGHT),
    is_masked ? 0 : G_MAXUINT8,
    pass->dims_flat,
  };
}

/* Keeps the brightest and darkest levels, as HSV does. */
static void
turn_hue (float rgb[N_CHANNELS], float turns)
{
  float most = fmaxf (rgb[0], fmaxf (rgb[1], rgb[2]));
  float range = most - fminf (rgb[0], fminf (rgb[1], rgb[2]));
  int top = rgb[0] == most ? 0 : rgb[1] == most ? 1 : 2;

  if (range == 0)
    return;

  float sixths = 2 * (float)top
                 + (rgb[(top + 1) % N_CHANNELS] - rgb[(top + 2) % N_CHANNELS]) / range + 6 * turns;
  for (int i = 0; i < N_CHANNELS; i++)
    {
      float away = fabsf (remainderf (sixths - 2 * (float)i, 6));

      rgb[i] = most - range * CLAMP (away - 1, 0, 1);
    }
}

static SwPixel
recolour (SwPixel pixel, const SwColourEffect *effect, gboolean is_grey)
{
  float alpha = (float)sw_pixel_alpha (pixel), rgb[N_CHANNELS];
  SwPixel result = pixel & SW_OPAQUE;

  for (int i = 0; i < N_CHANNELS; i++)
    rgb[i] = (float)(pixel >> (16 - 8 * i) & 0xff);
  if (effect->hue != 0)
    turn_hue (rgb, effect->hue);

  float mean = (rgb[0] + rgb[1] + rgb[2]) / N_CHANNELS;
  for (int i = 0; effect->is_on && i < N_CHANNELS; i++)
    {
      float level = mean + (rgb[i] - mean) * effect->saturation;

      level = ((effect->invert ? alpha - level : level) + effect->add[i] * alpha / G_MAXUINT8)
              * effect->mul[i];
      rgb[i] = level > 0 ? MIN (level, G_MAXUINT8) : 0;
    }

  mean = (rgb[0] + rgb[1] + rgb[2]) / N_CHANNELS;
  for (int i = 0; i < N_CHANNELS; i++)
    result |= (guint)((is_grey ? mean : rgb[i]) + 0.5f) << (16 - 8 * i);
  return result;
}

void
sw_blend_pass_weigh_pixels (SwPixel *out, const SwPixel *in, int count, const SwDrawItem *item,
                            const SwBlendPass *pass, const SwRows *rows)
{
  if (item->effect.is_on || pass->is_grey)
    {
      for (int i = 0; i < count; i++)
        out[i]
            = recolour (item->is_masked ? in[i] : in[i] | SW_OPAQUE, &item->effect, pass->is_grey);
      in = out;
    }
  rows->weigh (out, in, get_weights (pass, item->is_masked), count);
}

void
sw_blend_pass_weigh_palette (SwPixel *out, guint first, guint count, const SwDrawItem *item,
                             const SwBlendPass *pass)
{
  for (guint i = 0; i < count; i++)
    {
      SwColour colour = item->palette->colours[first + i];

      if (!item->is_masked)
        colour.alpha = G_MAXUINT8;
      else if (first + i == 0 && item->raster->hides_colour_zero)
        colour.alpha = 0;

      SwPixel alpha = (SwPixel)colour.alpha << 24;
      if (pass->alpha_gain != 0)
        colour.alpha = (guint8)fminf ((float)colour.alpha * pass->alpha_gain, G_MAXUINT8);
      out[i] = (sw_pixel_from_colour (colour) & ~SW_OPAQUE) | alpha;
    }
  sw_blend_pass_weigh_pixels (out, out, (int)count, item, pass, sw_get_fastest_rows ());
}
