#include "io/pictures/png-pixels.h"

#include <libdeflate.h>

#include "io/pictures/png-filters.h"

/* A chunk is its length, its type, its data and a checksum of the last two. */
#define FIELD_SIZE ((gsize)4)
#define MAX_PIXEL_SIZE ((gsize)8)
#define MAX_WINDOW_SIZE 32768

typedef struct libdeflate_decompressor Inflater;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Inflater, libdeflate_free_decompressor)

/* The pixels that are stored together: all of them, or a seventh part of an interlaced picture. */
typedef struct
{
  int x, y, x_step, y_step;
  int width, height;
  gsize row_size;
} Pass;

#define MAX_PASSES 7

static guint
list_passes (const SwPngLayout *layout, const SwBitmap *bitmap, Pass passes[MAX_PASSES])
{
  static const Pass whole = { 0, 0, 1, 1 };
  static const Pass adam7[MAX_PASSES]
      = { { 0, 0, 8, 8 }, { 4, 0, 8, 8 }, { 0, 4, 4, 8 }, { 2, 0, 4, 4 },
          { 0, 2, 2, 4 }, { 1, 0, 2, 2 }, { 0, 1, 1, 2 } };
  guint count = 0;

  for (int i = 0; i < (layout->is_interlaced ? MAX_PASSES : 1); i++)
    {
      Pass pass = layout->is_interlaced ? adam7[i] : whole;

      pass.width = (bitmap->width - pass.x + pass.x_step - 1) / pass.x_step;
      pass.height = (bitmap->height - pass.y + pass.y_step - 1) / pass.y_step;
      pass.row_size = ((gsize)pass.width * layout->n_channels * layout->bits + 7) / 8;
      if (pass.width > 0 && pass.height > 0)
        passes[count++] = pass;
    }
  return count;
}

static guint32
read_field (const guint8 *bytes)
{
  guint32 field;

  memcpy (&field, bytes, sizeof field);
  return GUINT32_FROM_BE (field);
}

/* The data of the IDAT chunks in one piece. NULL if one is cut short or fails its checksum. */
static GBytes *
join_chunks (GBytes *chunks)
{
  gsize size, at = 0;
  const guint8 *bytes = g_bytes_get_data (chunks, &size);
  g_autoptr (GByteArray) joined = g_byte_array_sized_new (size);

  while (size - at >= 3 * FIELD_SIZE && memcmp (bytes + at + FIELD_SIZE, "IDAT", FIELD_SIZE) == 0)
    {
      gsize length = read_field (bytes + at);
      const guint8 *data = bytes + at + 2 * FIELD_SIZE;

      if (length > size - at - 3 * FIELD_SIZE
          || libdeflate_crc32 (0, data - FIELD_SIZE, FIELD_SIZE + length)
                 != read_field (data + length))
        return NULL;
      g_byte_array_append (joined, data, length);
      at += 3 * FIELD_SIZE + length;
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&joined));
}

static gboolean
inflate_chunks (GBytes *chunks, guint8 *out, gsize out_size)
{
  g_autoptr (GBytes) joined = join_chunks (chunks);
  g_autoptr (Inflater) inflater = libdeflate_alloc_decompressor ();
  gsize size = 0;
  const guint8 *stream = joined ? g_bytes_get_data (joined, &size) : NULL;

  /* libdeflate does not notice when a stream reaches back further than its first byte allows. */
  return size > 0 && inflater && (gsize)256 << (stream[0] >> 4) >= MIN (out_size, MAX_WINDOW_SIZE)
         && libdeflate_zlib_decompress (inflater, stream, size, out, out_size, NULL)
                == LIBDEFLATE_SUCCESS;
}

static inline guint
read_sample (const guint8 *row, gsize index, int bits)
{
  if (bits == 16)
    return row[2 * index] << 8 | row[2 * index + 1];
  return row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1 << bits) - 1);
}

static inline guint8
to_level (guint sample, int bits)
{
  guint most = (1 << bits) - 1;

  return (sample * G_MAXUINT8 + most / 2) / most;
}

static SwColour
read_colour (const SwPngLayout *layout, const guint8 *row, gsize x)
{
  int n_channels = layout->n_channels, bits = layout->bits;
  gboolean is_key = layout->has_key;
  guint8 levels[3], alpha = G_MAXUINT8;

  if (layout->palette)
    return layout->palette->colours[read_sample (row, x, bits)];
  for (int i = 0; i < 3; i++)
    {
      guint sample = read_sample (row, x * n_channels + (n_channels < 3 ? 0 : i), bits);

      is_key = is_key && sample == (layout->key[i] & ((1 << bits) - 1));
      levels[i] = to_level (sample, bits);
    }
  if (n_channels % 2 == 0)
    alpha = to_level (read_sample (row, (x + 1) * n_channels - 1, bits), bits);
  return (SwColour){ levels[0], levels[1], levels[2], is_key ? 0 : alpha };
}

static void
put_indices (const SwPngLayout *layout, const Pass *pass, const guint8 *row, guint8 *out)
{
  if (layout->bits == 8 && pass->x_step == 1)
    memcpy (out, row, pass->width);
  else
    for (gsize x = 0; x < (gsize)pass->width; x++)
      {
        guint sample = read_sample (row, x, layout->bits);

        out[x * pass->x_step] = layout->bits > 8 ? to_level (sample, layout->bits) : sample;
      }
}

static void
put_colours (const SwPngLayout *layout, const Pass *pass, const guint8 *row, SwColour *out,
             gboolean keeps_alpha)
{
  gboolean is_usual = layout->bits == 8 && layout->n_channels >= 3 && !layout->has_key;

  for (gsize x = 0; x < (gsize)pass->width; x++, out += pass->x_step)
    {
      const guint8 *levels = row + (is_usual ? x * layout->n_channels : 0);

      *out = is_usual ? (SwColour){ levels[0], levels[1], levels[2],
                                    layout->n_channels > 3 ? levels[3] : G_MAXUINT8 }
                      : read_colour (layout, row, x);
      if (!keeps_alpha)
        out->alpha = G_MAXUINT8;
    }
}

static gboolean
read_pass (const SwPngLayout *layout, const Pass *pass, const guint8 *stored,
           const SwBitmap *bitmap, guint8 *pixels)
{
  gsize stride = MAX_PIXEL_SIZE + pass->row_size;
  gsize step = MAX (layout->n_channels * layout->bits / 8, 1);
  g_autofree guint8 *two_rows = g_malloc0 (2 * stride);

  for (int y = 0; y < pass->height; y++, stored += 1 + pass->row_size)
    {
      guint8 *row = two_rows + MAX_PIXEL_SIZE + y % 2 * stride;
      const guint8 *above = two_rows + MAX_PIXEL_SIZE + (y + 1) % 2 * stride;
      gsize first = (gsize)(pass->y + y * pass->y_step) * bitmap->width + pass->x;

      if (!sw_png_unfilter_row (row, above, stored, pass->row_size, step))
        return FALSE;
      if (bitmap->format == SW_PIXELS_INDEXED)
        put_indices (layout, pass, row, pixels + first);
      else
        put_colours (layout, pass, row, (SwColour *)pixels + first,
                     bitmap->format == SW_PIXELS_RGBA);
    }
  return TRUE;
}

gboolean
sw_png_read_pixels (const SwPngLayout *layout, GBytes *chunks, const SwBitmap *bitmap,
                    guint8 *pixels, gboolean uses_vectors)
{
  Pass passes[MAX_PASSES];
  guint n_passes = list_passes (layout, bitmap, passes);
  gsize size = 0, room = sw_bitmap_get_room (bitmap);

  if (bitmap->format == SW_PIXELS_INDEXED && layout->n_channels > 1)
    return FALSE;
  for (guint i = 0; i < n_passes; i++)
    size += (1 + passes[i].row_size) * passes[i].height;

  /* Inflated into the end of the pixels' own memory, each row is read before it is written over. */
  gboolean is_in_place = !layout->is_interlaced && size <= room;
  g_autofree guint8 *apart = is_in_place ? NULL : g_try_malloc (size);
  guint8 *stored = is_in_place ? pixels + room - size : apart;
  if (!stored || !inflate_chunks (chunks, stored, size))
    return FALSE;

#ifdef __SSE2__
  if (uses_vectors && layout->bits == 8 && layout->n_channels >= 3 && !layout->has_key
      && !layout->is_interlaced)
    return sw_png_unfilter_colours (pixels, stored, bitmap->width, bitmap->height,
                                    layout->n_channels, bitmap->format == SW_PIXELS_RGBA);
#endif
  for (guint i = 0; i < n_passes; i++)
    {
      if (!read_pass (layout, &passes[i], stored, bitmap, pixels))
        return FALSE;
      stored += (1 + passes[i].row_size) * passes[i].height;
    }
  return TRUE;
}
