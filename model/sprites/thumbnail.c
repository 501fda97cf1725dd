#include "model/sprites/thumbnail.h"

#include <math.h>

/* Along each side of a thumbnail's pixel. More would not show, and cost time on huge sprites. */
#define MAX_SAMPLES 4

/* An icon takes more, so as not to miss thin lines such as rain. */
#define ICON_SAMPLES 32
#define FAINTEST 8
#define MAX_GAIN 48
#define THINNEST_SHARE 0.6 /* of the icon's side, for a strip */
#define PLATE 0.5

static guint32
average (const SwSprite *sprite, const guint8 *pixels, int left, int top, int right, int bottom,
         int samples)
{
  int step_x = (right - left + samples - 1) / samples;
  int step_y = (bottom - top + samples - 1) / samples;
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
                        (x + 1) * bitmap->width / width, (y + 1) * bitmap->height / height,
                        MAX_SAMPLES);
  cairo_surface_mark_dirty (surface);
  return surface;
}

/* How much a premultiplied pixel shows: by its brightest channel for light, else by its alpha. */
static guint
get_strength (guint32 pixel, gboolean is_light)
{
  return is_light ? MAX (MAX (pixel >> 16 & 0xff, pixel >> 8 & 0xff), pixel & 0xff) : pixel >> 24;
}

/* Where the art lies along one axis. Half of it is on each side of `middle`. */
typedef struct
{
  int start, length, middle;
} Extent;

static Extent
find_extent (const guint *counts, int size)
{
  int start = 0, end = size, middle = 0;
  guint64 total = 0, passed = 0;

  for (int i = 0; i < size; i++)
    total += counts[i];
  if (total == 0)
    return (Extent){ 0, size, size / 2 };
  while (counts[start] == 0)
    start++;
  while (counts[end - 1] == 0)
    end--;
  while ((passed += counts[middle]) * 2 < total)
    middle++;
  return (Extent){ start, end - start, middle };
}

static void
find_art (const SwSprite *sprite, const guint8 *pixels, gboolean is_light, Extent *across,
          Extent *down)
{
  int width = sprite->bitmap->width, height = sprite->bitmap->height;
  g_autofree guint *columns = g_new0 (guint, width), *rows = g_new0 (guint, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        SwColour colour = sw_sprite_get_colour (sprite, pixels, x, y);
        gboolean shows = colour.alpha >= FAINTEST
                         && (!is_light || (colour.red | colour.green | colour.blue) >= FAINTEST);

        columns[x] += shows;
        rows[y] += shows;
      }
  *across = find_extent (columns, width);
  *down = find_extent (rows, height);
}

/* Cuts it to what fits `room` at this scale, and returns how many of the icon's pixels it takes. */
static int
cut_extent (Extent *extent, double scale, int room)
{
  int length = CLAMP ((int)round (room / scale), 1, extent->length);

  extent->start
      = CLAMP (extent->middle - length / 2, extent->start, extent->start + extent->length - length);
  extent->length = length;
  return CLAMP ((int)round (length * scale), 1, room);
}

static guint32
put_on_plate (guint32 pixel, double gain, gboolean is_light)
{
  double plate = is_light ? 0 : PLATE * (255 - (pixel >> 24) * gain);
  guint32 opaque = 0xffu << 24;

  for (int shift = 0; shift < 24; shift += 8)
    opaque |= (guint32)CLAMP (round ((pixel >> shift & 0xff) * gain + plate), 0, 255) << shift;
  return opaque;
}

cairo_surface_t *
sw_sprite_make_icon (const SwSprite *sprite, int width, int height, gboolean is_light)
{
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (sprite->bitmap, NULL);
  Extent across, down;

  if (!pixels)
    return NULL;
  find_art (sprite, pixels, is_light, &across, &down);

  double to_width = (double)width / across.length, to_height = (double)height / down.length;
  double scale = MAX (MIN (to_width, to_height), MAX (to_width, to_height) * THINNEST_SHARE);
  int columns = cut_extent (&across, scale, width), rows = cut_extent (&down, scale, height);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  guint32 *out = (guint32 *)cairo_image_surface_get_data (surface);
  guint peak = 255 / MAX_GAIN;

  for (int y = 0; out && y < rows; y++)
    for (int x = 0; x < columns; x++)
      {
        int left = across.start + x * across.length / columns;
        int top = down.start + y * down.length / rows;
        guint32 pixel
            = average (sprite, pixels, left, top,
                       MAX (across.start + (x + 1) * across.length / columns, left + 1),
                       MAX (down.start + (y + 1) * down.length / rows, top + 1), ICON_SAMPLES);

        out[(y + (height - rows) / 2) * width + x + (width - columns) / 2] = pixel;
        peak = MAX (peak, get_strength (pixel, is_light));
      }
  for (int i = 0; out && i < width * height; i++)
    out[i] = put_on_plate (out[i], 255.0 / peak, is_light);
  cairo_surface_mark_dirty (surface);
  return surface;
}
