#include "model/render/sampler.h"

/* Filtering is about a texel's centre; the second term rounds the weight. */
#define FILTER_OFFSET (0.5 / SW_FULL_WEIGHT - 0.5)

/* All that an weighed palette depends on. It is compared as bytes. */
typedef struct
{
  const SwPalette *palette;
  SwBlendPass pass;
  SwColourEffect effect;
  gboolean is_masked;
} PaletteKey;

typedef struct
{
  SwPixel pixels[SW_PALETTE_SIZE];
  SwIndexSet clear, opaque;
} WeighedPalette;

GHashTable *
sw_palette_cache_new (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
}

static const WeighedPalette *
ensure_palette (GHashTable *palettes, const SwDrawItem *item, const SwBlendPass *pass)
{
  PaletteKey *key = g_new0 (PaletteKey, 1);

  key->palette = item->palette;
  key->pass = *pass;
  key->effect = item->effect;
  key->is_masked = item->is_masked;

  g_autoptr (GBytes) bytes = g_bytes_new_take (key, sizeof *key);
  WeighedPalette *weighed = g_hash_table_lookup (palettes, bytes);
  if (weighed)
    return weighed;

  weighed = g_new0 (WeighedPalette, 1);
  sw_blend_pass_weigh_palette (weighed->pixels, 0, SW_PALETTE_SIZE, item, pass);
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    {
      if (weighed->pixels[i] == 0)
        sw_index_set_add (&weighed->clear, i);
      else if (weighed->pixels[i] >= SW_OPAQUE)
        sw_index_set_add (&weighed->opaque, i);
    }
  g_hash_table_insert (palettes, g_steal_pointer (&bytes), weighed);
  return weighed;
}

/* NULL if there is nothing to draw with. */
static const SwTexture *
get_texture (const SwDrawItem *item)
{
  const SwTexture *texture = sw_draw_item_get_texture (item);

  if (texture->as_stored && item->raster->takes_raw_as_multiplied)
    return texture->as_stored;
  return texture->pixels || (texture->indices && item->palette) ? texture : NULL;
}

static void
load_palette (SwSampler *sampler, GHashTable *palettes)
{
  const WeighedPalette *weighed = ensure_palette (palettes, sampler->item, sampler->pass);
  const SwTexture *texture = sampler->texture;
  const SwIndexSet none = { 0 };

  sampler->palette = weighed->pixels;
  sampler->hides_behind = sw_index_set_is_within (&texture->opaque, &weighed->opaque, &none);
  sampler->skips_clear = sw_index_set_is_within (&texture->clear, &weighed->clear, &none);
  if (sw_index_set_is_within (&texture->used, &weighed->opaque, &none))
    sampler->lay = SW_LAY_COPY;
  else if (sw_index_set_is_within (&texture->used, &weighed->opaque, &weighed->clear))
    sampler->lay = SW_LAY_MASKED;
}

static void
load_pixels (SwSampler *sampler)
{
  const SwDrawItem *item = sampler->item;
  const SwBlendPass *pass = sampler->pass;
  gboolean has_alpha = sampler->texture->has_alpha;
  gboolean keeps_alpha
      = pass->dimming == 1 && (!has_alpha || (item->is_masked && !pass->dims_flat));

  sampler->needs_weighing = item->effect.is_on || pass->is_grey || pass->strength != 1
                            || !(keeps_alpha || (sampler->lay == SW_LAY_ADD && !pass->subtracts));
  sampler->skips_clear = item->is_masked && has_alpha;
  sampler->hides_behind = pass->dimming >= 1;
  if (sampler->hides_behind && !sampler->skips_clear)
    sampler->lay = SW_LAY_COPY;
}

gboolean
sw_sampler_init (SwSampler *sampler, const SwDrawItem *item, const SwBlendPass *pass,
                 const SwRows *rows, GHashTable *palettes)
{
  *sampler = (SwSampler){ item, pass, get_texture (item), rows,
                          .lay = pass->dimming <= 0 ? SW_LAY_ADD : SW_LAY_OVER };
  if (!sampler->texture)
    return FALSE;

  if (sampler->texture->indices)
    load_palette (sampler, palettes);
  else
    load_pixels (sampler);
  if (pass->subtracts)
    {
      sampler->lay = SW_LAY_SUBTRACT;
      sampler->hides_behind = FALSE;
    }
  return TRUE;
}

/* Edges snap, so a span can reach a little past its sprite. Not a number gives 0. */
static inline gint64
to_fixed (double place, int size)
{
  return (gint64)((place > -1 ? MIN (place, size + 1) : -1) * SW_FIXED_ONE);
}

static inline int
find_column (const SwDrawItem *item, const SwTexture *texture, int column)
{
  if (item->wraps && texture->pixels && (column < 0 || column >= texture->width))
    return column < 0 ? texture->width - 1 : 0;
  return CLAMP (column, 0, texture->width - 1);
}

guint
sw_texture_find_rows (const SwTexture *texture, double v, int rows[2])
{
  gint64 index = to_fixed (texture->pixels ? v + FILTER_OFFSET : v, texture->height);
  int row = (int)(index >> SW_FIXED_BITS);
  guint weight = texture->pixels ? sw_fixed_get_weight (index) : 0;

  rows[0] = CLAMP (row, 0, texture->height - 1);
  rows[1] = CLAMP (row + (weight > 0), 0, texture->height - 1);
  return rows[0] == rows[1] ? 0 : weight;
}

/* Gives an index from an indexed texture. */
static inline SwPixel
sample_texel (const SwDrawItem *item, const SwTexture *texture, const SwSpan *span, int x)
{
  int along = x - span->left, rows[2];
  double q = 1 / (span->q + along * span->dq), u = (span->u + along * span->du) * q;
  guint weight = sw_texture_find_rows (texture, (span->v + along * span->dv) * q, rows);
  gint64 index = to_fixed (texture->pixels ? u + FILTER_OFFSET : u, texture->width);
  gsize upper = (gsize)rows[0] * texture->width, lower = (gsize)rows[1] * texture->width;
  int left = find_column (item, texture, (int)(index >> SW_FIXED_BITS));

  if (!texture->pixels)
    return texture->indices[upper + left];

  const SwPixel *pixels = texture->pixels;
  int right = find_column (item, texture, (int)(index >> SW_FIXED_BITS) + 1);
  return sw_pixel_mix (sw_pixel_mix (pixels[upper + left], pixels[lower + left], weight),
                       sw_pixel_mix (pixels[upper + right], pixels[lower + right], weight),
                       sw_fixed_get_weight (index));
}

SwPixel
sw_sampler_sample_alone (const SwDrawItem *item, const SwBlendPass *pass, const SwSpan *span, int x)
{
  const SwTexture *texture = get_texture (item);

  if (!texture)
    return 0;

  SwPixel pixel = sample_texel (item, texture, span, x);
  if (texture->indices)
    sw_blend_pass_weigh_palette (&pixel, pixel, 1, item, pass);
  else
    sw_blend_pass_weigh_pixels (&pixel, &pixel, 1, item, pass, &sw_plain_rows);
  return pixel;
}

static const SwPixel *
sample_singly (const SwSampler *sampler, const SwSpan *span, int left, int count, SwPixel *out)
{
  for (int i = 0; i < count; i++)
    {
      SwPixel texel = sample_texel (sampler->item, sampler->texture, span, left + i);

      out[i] = sampler->palette ? sampler->palette[texel] : texel;
    }
  return out;
}

/* The texels `first` to `last` at the height `v`. */
static const SwPixel *
fetch_line (const SwSampler *sampler, double v, int first, int last, SwPixel *line)
{
  const SwTexture *texture = sampler->texture;
  int rows[2];
  guint weight = sw_texture_find_rows (texture, v, rows);
  gsize upper = (gsize)rows[0] * texture->width, lower = (gsize)rows[1] * texture->width;
  int start = MAX (first, 0), end = MIN (last + 1, texture->width);

  if (texture->pixels && weight == 0 && first >= 0 && last < texture->width
      && upper + last + SW_ROW_SLACK < (gsize)texture->width * texture->height)
    return texture->pixels + upper + first;

  if (start < end && !texture->pixels)
    sampler->rows->look_up (line + start - first, texture->indices + upper + start,
                            sampler->palette, end - start);
  else if (start < end)
    sampler->rows->mix (line + start - first, texture->pixels + upper + start,
                        texture->pixels + lower + start, weight, end - start);

  for (int i = first; i <= last; i++)
    {
      if (i >= start && i < end)
        {
          i = end - 1;
          continue;
        }

      int column = find_column (sampler->item, texture, i);
      line[i - first] = !texture->pixels ? sampler->palette[texture->indices[upper + column]]
                                         : sw_pixel_mix (texture->pixels[upper + column],
                                                         texture->pixels[lower + column], weight);
    }
  return line;
}

static const SwPixel *
sample_level (const SwSampler *sampler, const SwSpan *span, int left, int count, SwScratch *scratch)
{
  gboolean is_filtered = sampler->texture->pixels != NULL;
  gint64 step = (gint64)(span->du * SW_FIXED_ONE);
  gint64 from = to_fixed (is_filtered ? span->u + FILTER_OFFSET : span->u, sampler->texture->width)
                + (left - span->left) * step;
  gint64 to = from + (count - 1) * step;
  int first = (int)(MIN (from, to) >> SW_FIXED_BITS), last = (int)(MAX (from, to) >> SW_FIXED_BITS);

  /* At its own size, a sprite needs no stretching, and has one filter weight for the whole row. */
  gboolean is_life_size
      = from <= to && step <= SW_FIXED_ONE && step > 0 && last - first == count - 1
        && (!is_filtered || (sw_fixed_get_weight (from) == sw_fixed_get_weight (to)));
  guint weight = is_filtered ? sw_fixed_get_weight (from) : 0;

  if (is_life_size && weight == 0)
    return fetch_line (sampler, span->v, first, last, scratch->line);

  const SwPixel *line = fetch_line (sampler, span->v, first, last + is_filtered, scratch->line);
  if (is_life_size)
    sampler->rows->mix (scratch->samples, line, line + 1, weight, count);
  else
    (is_filtered ? sampler->rows->stretch_linear : sampler->rows->stretch_nearest) (
        scratch->samples, line, from - first * SW_FIXED_ONE, step, count);
  return scratch->samples;
}

const SwPixel *
sw_sampler_sample (const SwSampler *sampler, const SwSpan *span, int left, int count,
                   SwScratch *scratch)
{
  const SwPixel *samples = sampler->item->is_turned || fabs (span->du) > SW_MAX_TEXEL_STEP
                               ? sample_singly (sampler, span, left, count, scratch->samples)
                               : sample_level (sampler, span, left, count, scratch);

  if (!sampler->needs_weighing)
    return samples;
  sw_blend_pass_weigh_pixels (scratch->samples, samples, count, sampler->item, sampler->pass,
                              sampler->rows);
  return scratch->samples;
}
