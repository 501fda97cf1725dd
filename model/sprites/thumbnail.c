#include "model/sprites/thumbnail.h"

/* Along each side of a thumbnail's pixel. More would not show, and cost time on huge sprites. */
#define MAX_SAMPLES 4

static guint32
average (const SwSprite *sprite, const guint8 *pixels, int left, int top, int right, int bottom)
{
  int step_x = (right - left + MAX_SAMPLES - 1) / MAX_SAMPLES;
  int step_y = (bottom - top + MAX_SAMPLES - 1) / MAX_SAMPLES;
  guint red = 0, green = 0, blue = 0, alpha = 0, count = 0;

  for (int y = top; y < bottom; y += step_y)
    for (int x = left; x < right; x += step_x, count++)
      {
        SwColour colour = sw_sprite_get_colour (sprite, pixels, x, y);

        red += colour.red * colour.alpha;
        green += colour.green * colour.alpha;
        blue += colour.blue * colour.alpha;
        alpha += colour.alpha;
      }
  if (alpha == 0)
    return 0;
  return alpha / count << 24 | red / count / 255 << 16 | green / count / 255 << 8
         | blue / count / 255;
}

cairo_surface_t *
sw_sprite_make_thumbnail (const SwSprite *sprite, int width, int height)
{
  const SwBitmap *bitmap = sprite->bitmap;
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, NULL);
  double scale = MIN (1, MIN ((double)width / bitmap->width, (double)height / bitmap->height));

  if (!pixels)
    return NULL;
  width = MAX (1, (int)(bitmap->width * scale + 0.001));
  height = MAX (1, (int)(bitmap->height * scale + 0.001));

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  guint32 *out = (guint32 *)cairo_image_surface_get_data (surface);

  for (int y = 0; out && y < height; y++)
    for (int x = 0; x < width; x++)
      *out++ = average (sprite, pixels, x * bitmap->width / width, y * bitmap->height / height,
                        (x + 1) * bitmap->width / width, (y + 1) * bitmap->height / height);
  cairo_surface_mark_dirty (surface);
  return surface;
}
