#include "model/render/texture.h"

#include "model/sprites/limits.h"

G_STATIC_ASSERT (SW_MAX_SPRITE_SIDE <= G_MAXUINT16);

/* Shorter gaps and opaque stretches are not worth the look-up. */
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

static void
find_visible (Builder *builder, const guint8 *alphas, int width)
{
  for (int x = 0; x < width; x++)
    {
      int start = x, end = x + 1;

      if (alphas[x] == 0)
        continue;
      for (; x < width && x < end + MIN_RUN; x++)
        end = alphas[x] != 0 ? x + 1 : end;
      add_run (builder, start, end);
      x--;
    }
}

static void
find_solid (Builder *builder, const guint8 *alphas, int width)
{
  for (int x = 0; x < width; x++)
    {
      int start = x;

      while (x < width && alphas[x] == G_MAXUINT8)
        x++;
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

static void
find_runs (SwTexture *texture, const SwPalette *palette)
{
  int width = texture->width;
  g_autofree guint8 *alphas = g_malloc0 (width);
  guint8 by_index[SW_PALETTE_SIZE] = { 0 };
  Builder visible = builder_new (texture->height), solid = builder_new (texture->height);
  const guint8 *indices = texture->indices;
  const SwPixel *pixels = texture->pixels;

  if (indices)
    sort_indices (texture, palette, by_index);
  for (int y = 0; y < texture->height; y++)
    {
      gsize row = (gsize)y * width;

      for (int x = 0; indices && x < width; x++)
        alphas[x] = by_index[indices[row + x]];
      for (int x = 0; pixels && x < width; x++)
        alphas[x] = MAX (sw_pixel_alpha (pixels[row + x]), (guint)(pixels[row + x] != 0));
      find_visible (&visible, alphas, width);
      find_solid (&solid, alphas, width);
      visible.row_starts[y + 1] = visible.runs->len;
      solid.row_starts[y + 1] = solid.runs->len;
    }
  texture->visible = builder_end (&visible);
  texture->solid = builder_end (&solid);
}

static void
take_colours (SwTexture *texture, gpointer colours, gboolean multiplies)
{
  texture->pixels = colours;
  for (gsize i = 0; i < (gsize)texture->width * texture->height; i++)
    {
      SwColour colour;

      memcpy (&colour, &texture->pixels[i], sizeof colour);
      texture->pixels[i] = multiplies ? sw_pixel_from_colour (colour) : sw_pixel_pack (colour);
      texture->has_alpha |= colour.alpha != G_MAXUINT8;
    }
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
    take_colours (texture, decoded, multiplies);
  find_runs (texture, sprite->palette);
  return texture;
}

static gpointer
prepare (gconstpointer data)
{
  const SwSprite *sprite = data;
  SwTexture *texture = texture_new (sprite, TRUE);

  if (texture->has_alpha && sw_bitmap_get_quirk (sprite->bitmap) == SW_CODEC_RAW_32)
    texture->as_stored = texture_new (sprite, FALSE);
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

const SwTexture *
sw_texture_get (const SwSprite *sprite)
{
  return sw_bitmap_get_prepared (sprite->bitmap, prepare, sprite, texture_free);
}
