#include "io/pictures/png.h"

#include <glib/gi18n.h>
#include <png.h>

#include "io/disk/replacement.h"
#include "io/pictures/png-pixels.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"

#define CHUNK_HEADER_SIZE 8

static cairo_status_t
append_from_cairo (void *out, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (out, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
sw_png_encode_surface (cairo_surface_t *surface, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  cairo_status_t status = cairo_surface_write_to_png_stream (surface, append_from_cairo, out);

  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&out));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string (status));
  return NULL;
}

gboolean
sw_png_save_surface (const char *path, cairo_surface_t *surface, GError **error)
{
  g_autoptr (GBytes) bytes = sw_png_encode_surface (surface, error);

  if (!bytes)
    sw_file_prefix_error (error, path);
  return bytes && sw_file_write (path, bytes, error);
}

/* libpng leaves by longjmp, so the functions that call setjmp own nothing. */
static void
give_up (png_structp png, const char *message)
{
  png_longjmp (png, 1);
}

static void
ignore_warning (png_structp png, const char *message)
{
}

typedef struct
{
  png_structp png;
  png_infop info;
  GBytes *bytes;
  gsize offset;
} Reader;

static void
reader_clear (Reader *reader)
{
  png_destroy_read_struct (&reader->png, &reader->info, NULL);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static void
read_bytes (png_structp png, png_bytep out, size_t length)
{
  Reader *reader = png_get_io_ptr (png);
  const guint8 *data = g_bytes_get_region (reader->bytes, 1, reader->offset, length);

  if (!data)
    png_error (png, "cut short");
  memcpy (out, data, length);
  reader->offset += length;
}

static gboolean
read_header (Reader *reader, GError **error)
{
  reader->png = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning);
  reader->info = png_create_info_struct (reader->png);
  if (setjmp (png_jmpbuf (reader->png)))
    return sw_sprite_fail_damaged (error);
  png_set_read_fn (reader->png, reader, read_bytes);
  png_set_keep_unknown_chunks (reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_user_limits (reader->png, G_MAXINT32, G_MAXINT32);
  png_read_info (reader->png, reader->info);
  return TRUE;
}

static gboolean
read_pixels (Reader *reader, const SwBitmap *bitmap, guint8 *pixels, GError **error)
{
  png_structp png = reader->png;

  if (setjmp (png_jmpbuf (png)))
    return sw_sprite_fail_damaged (error);
  png_set_packing (png);
  png_set_scale_16 (png);
  if (bitmap->format != SW_PIXELS_INDEXED)
    {
      png_set_expand (png);
      png_set_gray_to_rgb (png);
      if (bitmap->format == SW_PIXELS_RGB)
        png_set_strip_alpha (png);
      png_set_filler (png, 255, PNG_FILLER_AFTER);
    }

  int n_passes = png_set_interlace_handling (png);
  gsize stride = sw_bitmap_get_size (bitmap) / bitmap->height;

  png_read_update_info (png, reader->info);
  if (png_get_rowbytes (png, reader->info) != stride)
    return sw_sprite_fail_damaged (error);
  for (int pass = 0; pass < n_passes; pass++)
    for (int y = 0; y < bitmap->height; y++)
      png_read_row (png, pixels + y * stride, NULL);
  return TRUE;
}

static SwPalette *
read_palette (const Reader *reader)
{
  SwPalette *palette = sw_palette_new ();
  png_colorp colours = NULL;
  png_bytep alphas = NULL;
  int n_colours = 0, n_alphas = 0;

  png_get_PLTE (reader->png, reader->info, &colours, &n_colours);
  png_get_tRNS (reader->png, reader->info, &alphas, &n_alphas, NULL);
  palette->n_colours = n_colours;
  for (int i = 0; i < n_colours; i++)
    palette->colours[i] = (SwColour){ colours[i].red, colours[i].green, colours[i].blue,
                                      i < n_alphas ? alphas[i] : 255 };
  return palette;
}

/* libpng has read up to the data of the first IDAT chunk. */
static gboolean
read_pixels_ourselves (const Reader *reader, const SwBitmap *bitmap, guint8 *pixels,
                       gboolean uses_vectors, GError **error)
{
  gsize start = reader->offset - CHUNK_HEADER_SIZE;
  g_autoptr (GBytes) chunks
      = g_bytes_new_from_bytes (reader->bytes, start, g_bytes_get_size (reader->bytes) - start);
  g_autoptr (SwPalette) palette = NULL;
  png_color_16p key = NULL;
  SwPngLayout layout = {
    .n_channels = png_get_channels (reader->png, reader->info),
    .bits = png_get_bit_depth (reader->png, reader->info),
    .is_interlaced = png_get_interlace_type (reader->png, reader->info) != PNG_INTERLACE_NONE,
  };

  if (png_get_color_type (reader->png, reader->info) == PNG_COLOR_TYPE_PALETTE)
    {
      layout.palette = palette = read_palette (reader);
      for (guint i = palette->n_colours; i < SW_PALETTE_SIZE; i++)
        palette->colours[i].alpha = G_MAXUINT8;
    }
  else if (png_get_tRNS (reader->png, reader->info, NULL, NULL, &key))
    {
      layout.has_key = TRUE;
      layout.key[0] = layout.n_channels == 1 ? key->gray : key->red;
      layout.key[1] = layout.n_channels == 1 ? key->gray : key->green;
      layout.key[2] = layout.n_channels == 1 ? key->gray : key->blue;
    }
  return sw_png_read_pixels (&layout, chunks, bitmap, pixels, uses_vectors)
         || sw_sprite_fail_damaged (error);
}

gboolean
sw_png_decode_with (SwPngDecoder decoder, const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels,
                    GError **error)
{
  g_auto (Reader) reader = { .bytes = encoded };

  if (!read_header (&reader, error))
    return FALSE;
  if (png_get_image_width (reader.png, reader.info) != (guint)bitmap->width
      || png_get_image_height (reader.png, reader.info) != (guint)bitmap->height)
    return sw_sprite_fail_damaged (error);
  return decoder == SW_PNG_LIBPNG
             ? read_pixels (&reader, bitmap, pixels, error)
             : read_pixels_ourselves (&reader, bitmap, pixels, decoder == SW_PNG_VECTOR, error);
}

/* libpng forgives some faults, such as data after the last row, so it has the last word. */
gboolean
sw_png_decode (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  return sw_png_decode_with (SW_PNG_VECTOR, bitmap, encoded, pixels, NULL)
         || sw_png_decode_with (SW_PNG_LIBPNG, bitmap, encoded, pixels, error);
}

gboolean
sw_png_parse (GBytes *bytes, SwSprite *sprite, GError **error)
{
  static const SwCodec codec = { "PNG", sw_png_decode };
  g_auto (Reader) reader = { .bytes = bytes };

  if (!read_header (&reader, error))
    return FALSE;

  int width = (int)png_get_image_width (reader.png, reader.info);
  int height = (int)png_get_image_height (reader.png, reader.info);
  int type = png_get_color_type (reader.png, reader.info);
  SwPixelFormat format = SW_PIXELS_RGB;

  if (!sw_sprite_size_check (width, height, error))
    return FALSE;
  if (type == PNG_COLOR_TYPE_PALETTE)
    {
      format = SW_PIXELS_INDEXED;
      sprite->palette = read_palette (&reader);
    }
  else if (type & PNG_COLOR_MASK_ALPHA || png_get_valid (reader.png, reader.info, PNG_INFO_tRNS))
    format = SW_PIXELS_RGBA;
  sprite->bitmap = sw_bitmap_new_encoded (width, height, format, &codec, bytes);
  return TRUE;
}

static void
append_from_libpng (png_structp png, png_bytep data, size_t length)
{
  g_byte_array_append (png_get_io_ptr (png), data, length);
}

static void
flush_nothing (png_structp png)
{
}

static void
write_palette (png_structp png, png_infop info, const SwPalette *palette)
{
  png_color colours[SW_PALETTE_SIZE];
  png_byte alphas[SW_PALETTE_SIZE];
  int n_alphas = 0;

  for (int i = 0; i < SW_PALETTE_SIZE; i++)
    {
      SwColour colour = palette->colours[i];

      colours[i] = (png_color){ colour.red, colour.green, colour.blue };
      alphas[i] = colour.alpha;
      if (colour.alpha != 255)
        n_alphas = i + 1;
    }
  png_set_PLTE (png, info, colours, SW_PALETTE_SIZE);
  if (n_alphas > 0)
    png_set_tRNS (png, info, alphas, n_alphas, NULL);
}

static gboolean
write_picture (png_structp png, png_infop info, const SwBitmap *bitmap, const guint8 *pixels,
               const SwPalette *palette)
{
  static const int types[] = { [SW_PIXELS_INDEXED] = PNG_COLOR_TYPE_PALETTE,
                               [SW_PIXELS_RGB] = PNG_COLOR_TYPE_RGB,
                               [SW_PIXELS_RGBA] = PNG_COLOR_TYPE_RGBA };

  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_IHDR (png, info, bitmap->width, bitmap->height, 8, types[bitmap->format],
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (bitmap->format == SW_PIXELS_INDEXED)
    write_palette (png, info, palette);
  png_write_info (png, info);
  if (bitmap->format == SW_PIXELS_RGB)
    png_set_filler (png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < bitmap->height; y++)
    png_write_row (png, pixels + y * (sw_bitmap_get_size (bitmap) / bitmap->height));
  png_write_end (png, NULL);
  return TRUE;
}

GBytes *
sw_png_encode (const SwBitmap *bitmap, const SwPalette *palette, GError **error)
{
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, error);

  if (!pixels)
    return NULL;

  g_autoptr (GByteArray) out = g_byte_array_new ();
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning);
  png_infop info = png_create_info_struct (png);

  png_set_write_fn (png, out, append_from_libpng, flush_nothing);
  gboolean written = write_picture (png, info, bitmap, pixels, palette);
  png_destroy_write_struct (&png, &info);
  if (written)
    return g_byte_array_free_to_bytes (g_steal_pointer (&out));
  sw_sprite_fail (error, SW_SPRITE_ERROR_TOO_LARGE, _("There is not enough memory"));
  return NULL;
}
