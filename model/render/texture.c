#include "model/render/texture.h"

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
  return (Builder){ g_array_new (FALSE, FALSE, sizeof (SwRun)), g_new0 (guint32, height + 1) };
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
find_inked (Builder *builder, const guint8 *alphas, int width)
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
find_runs (SwTexture *texture)
{
  g_autofree guint8 *alphas = g_malloc (texture->width);
  Builder inked = builder_new (texture->height), solid = builder_new (texture->height);

  for (int y = 0; y < texture->height; y++)
    {
      gsize row = (gsize)y * texture->width;

      for (int x = 0; texture->indices && x < texture->width; x++)
        alphas[x] = texture->indices[row + x] != 0 ? G_MAXUINT8 : 0;
      for (int x = 0; texture->pixels && x < texture->width; x++)
        alphas[x] = sw_pixel_alpha (texture->pixels[row + x]);
      find_inked (&inked, alphas, texture->width);
      find_solid (&solid, alphas, texture->width);
      inked.row_starts[y + 1] = inked.runs->len;
      solid.row_starts[y + 1] = solid.runs->len;
    }
  texture->inked = builder_end (&inked);
  texture->solid = builder_end (&solid);
}

static void
take_colours (SwTexture *texture, gpointer colours)
{
  texture->pixels = colours;
  for (gsize i = 0; i < (gsize)texture->width * texture->height; i++)
    {
      SwColour colour;

      memcpy (&colour, &texture->pixels[i], sizeof colour);
      texture->pixels[i] = sw_pixel_from_colour (colour);
      texture->has_alpha |= colour.alpha != G_MAXUINT8;
    }
}

static gpointer
texture_new (const SwBitmap *bitmap)
{
  SwTexture *texture = g_new0 (SwTexture, 1);
  gboolean fits = MIN (bitmap->width, bitmap->height) > 0 && bitmap->width <= G_MAXUINT16;
  guint8 *decoded = fits ? sw_bitmap_dup_pixels (bitmap, NULL) : NULL;

  if (!decoded)
    return texture;

  texture->width = bitmap->width;
  texture->height = bitmap->height;
  if (bitmap->format == SW_PIXELS_INDEXED)
    texture->indices = decoded;
  else
    take_colours (texture, decoded);
  find_runs (texture);
  return texture;
}

static void
texture_free (gpointer data)
{
  SwTexture *texture = data;

  g_free (texture->indices);
  g_free (texture->pixels);
  g_free (texture->inked.runs);
  g_free (texture->inked.row_starts);
  g_free (texture->solid.runs);
  g_free (texture->solid.row_starts);
  g_free (texture);
}

const SwTexture *
sw_texture_get (const SwBitmap *bitmap)
{
  return sw_bitmap_get_prepared (bitmap, texture_new, texture_free);
}
