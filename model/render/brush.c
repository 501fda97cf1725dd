#include "model/render/brush.h"

/* Filtering is about a texel's centre; the second term rounds the weight. */
#define FILTER_OFFSET (0.5 / SW_FULL_WEIGHT - 0.5)

/* All that an inked palette depends on. It is compared as bytes. */
typedef struct
{
  const SwPalette *palette;
  SwInk ink;
  SwColourEffect effect;
  gboolean is_masked;
} PaletteKey;

typedef struct
{
  SwPixel pixels[SW_PALETTE_SIZE];
  SwIndexSet clear, opaque;
} InkedPalette;

GHashTable *
sw_palette_cache_new (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
}

static const InkedPalette *
ensure_palette (GHashTable *palettes, const SwDrawItem *item, const SwInk *ink)
{
  PaletteKey *key = g_new0 (PaletteKey, 1);

  key->palette = item->palette;
  key->ink = *ink;
  key->effect = item->effect;
  key->is_masked = item->is_masked;

  g_autoptr (GBytes) bytes = g_bytes_new_take (key, sizeof *key);
  InkedPalette *inked = g_hash_table_lookup (palettes, bytes);
  if (inked)
    return inked;

  inked = g_new0 (InkedPalette, 1);
  sw_ink_palette (inked->pixels, 0, SW_PALETTE_SIZE, item, ink);
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    {
      if (inked->pixels[i] == 0)
        sw_index_set_add (&inked->clear, i);
      else if (inked->pixels[i] >= SW_OPAQUE)
        sw_index_set_add (&inked->opaque, i);
    }
  g_hash_table_insert (palettes, g_steal_pointer (&bytes), inked);
  return inked;
}

/* NULL if there is nothing to draw with. */
static const SwTexture *
get_texture (const SwDrawItem *item)
{
  const SwTexture *texture = sw_texture_get (item->sprite);

  if (texture->as_stored && item->raster->takes_raw_as_multiplied)
    return texture->as_stored;
  return texture->pixels || (texture->indices && item->palette) ? texture : NULL;
}

static void
load_palette (SwBrush *brush, GHashTable *palettes)
{
  const InkedPalette *inked = ensure_palette (palettes, brush->item, brush->ink);
  const SwTexture *texture = brush->texture;
  const SwIndexSet none = { 0 };

  brush->palette = inked->pixels;
  brush->hides_behind = sw_index_set_is_within (&texture->opaque, &inked->opaque, &none);
  brush->skips_clear = sw_index_set_is_within (&texture->clear, &inked->clear, &none);
  if (sw_index_set_is_within (&texture->used, &inked->opaque, &none))
    brush->lay = SW_LAY_COPY;
  else if (sw_index_set_is_within (&texture->used, &inked->opaque, &inked->clear))
    brush->lay = SW_LAY_MASKED;
}

static void
load_pixels (SwBrush *brush)
{
  const SwDrawItem *item = brush->item;
  const SwInk *ink = brush->ink;
  gboolean has_alpha = brush->texture->has_alpha;
  gboolean keeps_alpha = ink->dimming == 1 && (!has_alpha || (item->is_masked && !ink->dims_flat));

  brush->needs_inking = item->effect.is_on || ink->is_grey || ink->strength != 1
                        || !(keeps_alpha || (brush->lay == SW_LAY_ADD && !ink->subtracts));
  brush->skips_clear = item->is_masked && has_alpha;
  brush->hides_behind = ink->dimming >= 1;
  if (brush->hides_behind && !brush->skips_clear)
    brush->lay = SW_LAY_COPY;
}

gboolean
sw_brush_init (SwBrush *brush, const SwDrawItem *item, const SwInk *ink, const SwRows *rows,
               GHashTable *palettes)
{
  *brush = (SwBrush){ item, ink, get_texture (item), rows,
                      .lay = ink->dimming <= 0 ? SW_LAY_ADD : SW_LAY_OVER };
  if (!brush->texture)
    return FALSE;

  if (brush->texture->indices)
    load_palette (brush, palettes);
  else
    load_pixels (brush);
  if (ink->subtracts)
    {
      brush->lay = SW_LAY_SUBTRACT;
      brush->hides_behind = FALSE;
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
  gint64 place = to_fixed (texture->pixels ? v + FILTER_OFFSET : v, texture->height);
  int row = (int)(place >> SW_FIXED_BITS);
  guint weight = texture->pixels ? sw_fixed_get_weight (place) : 0;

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
  gint64 place = to_fixed (texture->pixels ? u + FILTER_OFFSET : u, texture->width);
  gsize upper = (gsize)rows[0] * texture->width, lower = (gsize)rows[1] * texture->width;
  int left = find_column (item, texture, (int)(place >> SW_FIXED_BITS));

  if (!texture->pixels)
    return texture->indices[upper + left];

  const SwPixel *pixels = texture->pixels;
  int right = find_column (item, texture, (int)(place >> SW_FIXED_BITS) + 1);
  return sw_pixel_mix (sw_pixel_mix (pixels[upper + left], pixels[lower + left], weight),
                       sw_pixel_mix (pixels[upper + right], pixels[lower + right], weight),
                       sw_fixed_get_weight (place));
}

SwPixel
sw_brush_sample_alone (const SwDrawItem *item, const SwInk *ink, const SwSpan *span, int x)
{
  const SwTexture *texture = get_texture (item);

  if (!texture)
    return 0;

  SwPixel pixel = sample_texel (item, texture, span, x);
  if (texture->indices)
    sw_ink_palette (&pixel, pixel, 1, item, ink);
  else
    sw_ink_pixels (&pixel, &pixel, 1, item, ink, &sw_plain_rows);
  return pixel;
}

static const SwPixel *
sample_singly (const SwBrush *brush, const SwSpan *span, int left, int count, SwPixel *out)
{
  for (int i = 0; i < count; i++)
    {
      SwPixel texel = sample_texel (brush->item, brush->texture, span, left + i);

      out[i] = brush->palette ? brush->palette[texel] : texel;
    }
  return out;
}

/* The texels `first` to `last` at the height `v`. */
static const SwPixel *
fetch_line (const SwBrush *brush, double v, int first, int last, SwPixel *line)
{
  const SwTexture *texture = brush->texture;
  int rows[2];
  guint weight = sw_texture_find_rows (texture, v, rows);
  gsize upper = (gsize)rows[0] * texture->width, lower = (gsize)rows[1] * texture->width;
  int start = MAX (first, 0), end = MIN (last + 1, texture->width);

  if (texture->pixels && weight == 0 && first >= 0 && last < texture->width
      && upper + last + SW_ROW_SLACK < (gsize)texture->width * texture->height)
    return texture->pixels + upper + first;

  if (start < end && !texture->pixels)
    brush->rows->look_up (line + start - first, texture->indices + upper + start, brush->palette,
                          end - start);
  else if (start < end)
    brush->rows->mix (line + start - first, texture->pixels + upper + start,
                      texture->pixels + lower + start, weight, end - start);

  for (int i = first; i <= last; i++)
    {
      if (i >= start && i < end)
        {
          i = end - 1;
          continue;
        }

      int column = find_column (brush->item, texture, i);
      line[i - first] = !texture->pixels ? brush->palette[texture->indices[upper + column]]
                                         : sw_pixel_mix (texture->pixels[upper + column],
                                                         texture->pixels[lower + column], weight);
    }
  return line;
}

static const SwPixel *
sample_level (const SwBrush *brush, const SwSpan *span, int left, int count, SwScratch *scratch)
{
  gboolean is_filtered = brush->texture->pixels != NULL;
  gint64 step = (gint64)(span->du * SW_FIXED_ONE);
  gint64 from = to_fixed (is_filtered ? span->u + FILTER_OFFSET : span->u, brush->texture->width)
                + (left - span->left) * step;
  gint64 to = from + (count - 1) * step;
  int first = (int)(MIN (from, to) >> SW_FIXED_BITS), last = (int)(MAX (from, to) >> SW_FIXED_BITS);

  /* At its own size, a sprite needs no stretching, and has one filter weight for the whole row. */
  gboolean is_life_size
      = from <= to && step <= SW_FIXED_ONE && step > 0 && last - first == count - 1
        && (!is_filtered || (sw_fixed_get_weight (from) == sw_fixed_get_weight (to)));
  guint weight = is_filtered ? sw_fixed_get_weight (from) : 0;

  if (is_life_size && weight == 0)
    return fetch_line (brush, span->v, first, last, scratch->line);

  const SwPixel *line = fetch_line (brush, span->v, first, last + is_filtered, scratch->line);
  if (is_life_size)
    brush->rows->mix (scratch->samples, line, line + 1, weight, count);
  else
    (is_filtered ? brush->rows->stretch_linear : brush->rows->stretch_nearest) (
        scratch->samples, line, from - first * SW_FIXED_ONE, step, count);
  return scratch->samples;
}

const SwPixel *
sw_brush_sample (const SwBrush *brush, const SwSpan *span, int left, int count, SwScratch *scratch)
{
  const SwPixel *samples = brush->item->is_turned || fabs (span->du) > SW_MAX_TEXEL_STEP
                               ? sample_singly (brush, span, left, count, scratch->samples)
                               : sample_level (brush, span, left, count, scratch);

  if (!brush->needs_inking)
    return samples;
  sw_ink_pixels (scratch->samples, samples, count, brush->item, brush->ink, brush->rows);
  return scratch->samples;
}
