#include "model/render/texture.h"

#include "model/sprites/limits.h"

G_STATIC_ASSERT (SW_MAX_SPRITE_SIDE <= G_MAXUINT16);

/* Shorter gaps and opaque stretches are not worth the look-up. */
#define MIN_GAP 48
#define MIN_RUN 16

typedef struct
{
  GArray *runs;
  guint32 *row_starts;
} Builder;

static Builder
builder_new (int height)
{
  return (Builder){ g_array_sized_new (FALSE, FALSE, sizeof (SwRun), 1),
                    g_new0 (guint32, height + 1) };
}

static SwRuns
builder_end (Builder *builder)
{
  return (SwRuns){ (SwRun *)(gpointer)g_array_free (builder->runs, FALSE), builder->row_starts };
}

static void
add_run (Builder *builder, int start, int end)
{
  g_array_append_vals (builder->runs, &(SwRun){ start, end }, 1);
}

/* The first column from `x` on that has another alpha, or `width`. */
static inline int
skip_alpha (const guint8 *alphas, int x, int width, guint8 alpha)
{
  guint64 eight;

  for (; x + (int)sizeof eight <= width; x += sizeof eight)
    {
      memcpy (&eight, alphas + x, sizeof eight);
      if (eight != alpha * (G_MAXUINT64 / G_MAXUINT8))
        break;
    }
  while (x < width && alphas[x] == alpha)
    x++;
  return x;
}

static inline int
find_alpha (const guint8 *alphas, int x, int width, guint8 alpha)
{
  const guint8 *found = memchr (alphas + x, alpha, width - x);

  return found ? (int)(found - alphas) : width;
}

static void
find_visible (Builder *builder, const guint8 *alphas, int width)
{
  for (int x = skip_alpha (alphas, 0, width, 0); x < width;)
    {
      int start = x, end;

      do
        {
          end = find_alpha (alphas, x, width, 0);
          x = skip_alpha (alphas, end, width, 0);
        }
      while (x < width && x < end + MIN_GAP);
      add_run (builder, start, end);
    }
}

static void
find_solid (Builder *builder, const guint8 *alphas, int width)
{
  for (int x = 0; x < width;)
    {
      int start = find_alpha (alphas, x, width, G_MAXUINT8);

      x = skip_alpha (alphas, start, width, G_MAXUINT8);
      if (x - start >= MIN (MIN_RUN, width))
        add_run (builder, start, x);
    }
}

static void
sort_indices (SwTexture *texture, const SwPalette *palette, guint8 alphas[SW_PALETTE_SIZE])
{
  guint8 is_used[SW_PALETTE_SIZE] = { 0 };

  for (gsize i = 0; i < (gsize)texture->width * texture->height; i++)
    is_used[texture->indices[i]] = TRUE;
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    {
      alphas[i] = palette && i > 0 ? palette->colours[i].alpha : 0;
      if (is_used[i])
        sw_index_set_add (&texture->used, i);
      if (is_used[i] && (alphas[i] == 0 || alphas[i] == G_MAXUINT8))
        sw_index_set_add (alphas[i] == 0 ? &texture->clear : &texture->opaque, i);
    }
}

/* Turns a row of SwColour into SwPixel where it lies, and gives its alphas. The compiler makes
 * vector code of these loops. FALSE if the row is opaque. */
static gboolean
convert_row (SwPixel *restrict row, guint8 *restrict alphas, guint width, gboolean multiplies)
{
  SwPixel common = SW_OPAQUE;

  for (guint x = 0; x < width; x++)
    {
      row[x] = sw_pixel_from_bytes (row[x]);
      common &= row[x];
    }
  if (common == SW_OPAQUE)
    {
      memset (alphas, G_MAXUINT8, width);
      return FALSE;
    }

  for (guint x = 0; multiplies && x < width; x++)
    row[x] = sw_pixel_multiply (row[x]);
  for (guint x = 0; x < width; x++)
    alphas[x] = sw_pixel_alpha (row[x]) | (row[x] != 0 && row[x] < 1 << 24);
  return TRUE;
}

/* Does all its work on one row before the next, while the row is in the processor's cache. */
static void
prepare_rows (SwTexture *texture, const SwPalette *palette, gboolean multiplies)
{
  int width = texture->width;
  g_autofree guint8 *alphas = g_malloc0 (width);
  guint8 by_index[SW_PALETTE_SIZE] = { 0 };
  Builder visible = builder_new (texture->height), solid = builder_new (texture->height);
  const guint8 *indices = texture->indices;

  if (indices)
    sort_indices (texture, palette, by_index);
  for (int y = 0; y < texture->height; y++)
    {
      gsize row = (gsize)y * width;

      for (int x = 0; indices && x < width; x++)
        alphas[x] = by_index[indices[row + x]];
      if (!indices)
        texture->has_alpha |= convert_row (texture->pixels + row, alphas, width, multiplies);
      find_visible (&visible, alphas, width);
      find_solid (&solid, alphas, width);
      visible.row_starts[y + 1] = visible.runs->len;
      solid.row_starts[y + 1] = solid.runs->len;
    }
  texture->visible = builder_end (&visible);
  texture->solid = builder_end (&solid);
}

static SwTexture *
texture_new (const SwSprite *sprite, gboolean multiplies)
{
  const SwBitmap *bitmap = sprite->bitmap;
  SwTexture *texture = g_new0 (SwTexture, 1);
  guint8 *decoded = sw_bitmap_dup_pixels (bitmap, NULL);

  if (!decoded)
    return texture;

  texture->width = bitmap->width;
  texture->height = bitmap->height;
  if (bitmap->format == SW_PIXELS_INDEXED)
    texture->indices = decoded;
  else
    texture->pixels = (gpointer)decoded;
  prepare_rows (texture, sprite->palette, multiplies);
  return texture;
}

static void
free_contents (SwTexture *texture)
{
  g_free (texture->indices);
  g_free (texture->pixels);
  g_free (texture->visible.runs);
  g_free (texture->visible.row_starts);
  g_free (texture->solid.runs);
  g_free (texture->solid.row_starts);
}

static void
texture_free (gpointer data)
{
  SwTexture *texture = data;

  if (texture->as_stored)
    free_contents (texture->as_stored);
  free_contents (texture);
  g_free (texture->as_stored);
  g_free (texture);
}

static gsize
measure_runs (const SwRuns *runs, int height)
{
  return runs->row_starts[height] * sizeof (SwRun) + height * sizeof *runs->row_starts;
}

static gsize
measure (const SwTexture *texture, const SwBitmap *bitmap)
{
  if (!texture || texture->width == 0)
    return 0;
  return sizeof *texture + sw_bitmap_get_size (bitmap)
         + measure_runs (&texture->visible, texture->height)
         + measure_runs (&texture->solid, texture->height);
}

/* A failure is not kept, as the sprite's file may be readable again later. */
static gpointer
make_texture (gconstpointer data)
{
  const SwSprite *sprite = data;
  SwTexture *texture = texture_new (sprite, TRUE);

  if (texture->has_alpha && sw_bitmap_get_quirk (sprite->bitmap) == SW_CODEC_RAW_32)
    texture->as_stored = texture_new (sprite, FALSE);
  if (texture->width > 0 && (!texture->as_stored || texture->as_stored->width > 0))
    return sw_cached_init (
        texture, measure (texture, sprite->bitmap) + measure (texture->as_stored, sprite->bitmap),
        texture_free);
  texture_free (texture);
  return NULL;
}

static SwTexture *
make_empty (void)
{
  return sw_cached_init (g_new0 (SwTexture, 1), 0, g_free);
}

SwTexture *
sw_texture_get (const SwSprite *sprite)
{
  SwTexture *texture
      = sw_bitmap_ensure_form (sprite->bitmap, SW_FORM_TEXTURE, make_texture, sprite);

  return texture ? texture : make_empty ();
}

SwTexture *
sw_texture_find (const SwSprite *sprite)
{
  return sw_bitmap_get_damage (sprite->bitmap)
             ? make_empty ()
             : sw_bitmap_find_form (sprite->bitmap, SW_FORM_TEXTURE);
}
