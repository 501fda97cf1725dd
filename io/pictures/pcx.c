#include "io/pictures/pcx.h"

#include <glib/gi18n.h>

#include "io/pictures/little-endian.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"

enum
{
  AT_ENCODING = 2,
  AT_BITS = 3,
  AT_X_MIN = 4,
  AT_Y_MIN = 6,
  AT_X_MAX = 8,
  AT_Y_MAX = 10,
  AT_PLANES = 65,
  AT_ROW_BYTES = 66,
  AT_PALETTE_KIND = 68,
};

#define RUN_MARK 0xC0
#define MAX_RUN 0x3F

typedef struct
{
  const guint8 *at, *end;
  gboolean has_runs;
  guint8 value;
  gsize left; /* of the current run, which may cross a row's end */
} Runs;

/* What the data lacks becomes 0. */
static void
read_row (Runs *runs, guint8 *row, gsize length)
{
  gsize filled = 0;

  while (filled < length && (runs->left > 0 || runs->at < runs->end))
    {
      if (runs->left > 0)
        {
          gsize count = MIN (runs->left, length - filled);

          memset (row + filled, runs->value, count);
          filled += count;
          runs->left -= count;
        }
      else if (*runs->at < RUN_MARK || !runs->has_runs)
        row[filled++] = *runs->at++;
      else
        {
          runs->left = *runs->at++ & MAX_RUN;
          runs->value = runs->at < runs->end ? *runs->at++ : 0;
        }
    }
  memset (row + filled, 0, length - filled);
}

static gboolean
decode (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (encoded, &size);
  Runs runs = { data + SW_PCX_HEADER_SIZE, data + size, data[AT_ENCODING] != 0 };
  gsize width = bitmap->width, row_bytes = sw_get_u16 (data + AT_ROW_BYTES);
  g_autofree guint8 *row = g_malloc0 (3 * row_bytes + width);

  for (gsize y = 0; y < (gsize)bitmap->height; y++)
    {
      read_row (&runs, row, row_bytes * data[AT_PLANES]);
      if (bitmap->format == SW_PIXELS_INDEXED)
        memcpy (pixels + y * width, row, width);
      else
        for (gsize x = 0; x < width; x++)
          ((SwColour *)pixels)[y * width + x]
              = (SwColour){ row[x], row[row_bytes + x], row[2 * row_bytes + x], 255 };
    }
  return TRUE;
}

static const SwCodec indexed_codec = { "PCX", decode };
static const SwCodec planar_codec = { "PCX24", decode, SW_CODEC_PCX_24 };

SwBitmap *
sw_pcx_parse_header (GBytes *head, SwRange *stored, GError **error)
{
  const guint8 *header = g_bytes_get_region (head, 1, 0, SW_PCX_HEADER_SIZE);

  if (!header)
    {
      sw_sprite_fail_damaged (error);
      return NULL;
    }

  int width = sw_get_u16 (header + AT_X_MAX) - sw_get_u16 (header + AT_X_MIN) + 1;
  int height = sw_get_u16 (header + AT_Y_MAX) - sw_get_u16 (header + AT_Y_MIN) + 1;
  gboolean is_planar = header[AT_PLANES] == 3;

  if (header[AT_BITS] != 8 || (header[AT_PLANES] != 1 && !is_planar))
    sw_sprite_fail (error, SW_SPRITE_ERROR_KIND,
                    _("A PCX picture must have 256 colours or 24-bit colour"));
  else if (sw_sprite_size_check (width, height, error))
    return sw_bitmap_new_stored (width, height, is_planar ? SW_PIXELS_RGB : SW_PIXELS_INDEXED,
                                 is_planar ? &planar_codec : &indexed_codec, stored);
  return NULL;
}

SwBitmap *
sw_pcx_parse_bitmap (GBytes *bytes, GError **error)
{
  g_autoptr (SwRange) stored = sw_range_new_in_memory (bytes);

  return sw_pcx_parse_header (bytes, stored, error);
}

gboolean
sw_pcx_is_codec_of (const SwBitmap *bitmap)
{
  return bitmap->codec == &indexed_codec || bitmap->codec == &planar_codec;
}

gsize
sw_pcx_measure (GBytes *bytes)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (size < SW_PCX_HEADER_SIZE)
    return size;

  Runs runs = { data + SW_PCX_HEADER_SIZE, data + size, data[AT_ENCODING] != 0 };
  gsize row_bytes = sw_get_u16 (data + AT_ROW_BYTES);
  g_autofree guint8 *row = g_malloc (row_bytes + 1);

  for (int y = sw_get_u16 (data + AT_Y_MIN);
       y <= sw_get_u16 (data + AT_Y_MAX) && runs.at < runs.end; y++)
    read_row (&runs, row, row_bytes);
  while (runs.at < runs.end && *runs.at == 0)
    runs.at++;
  return runs.end - runs.at > SW_PCX_PALETTE_BYTES && *runs.at == SW_PCX_PALETTE_MARK
             ? (gsize)(runs.at - data) + 1 + SW_PCX_PALETTE_BYTES
             : size;
}

SwPalette *
sw_pcx_parse_palette (GBytes *bytes)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (size < SW_PCX_HEADER_SIZE + SW_PCX_PALETTE_BYTES)
    return NULL;

  SwPalette *palette = sw_palette_new ();
  const guint8 *at = data + size - SW_PCX_PALETTE_BYTES;

  palette->n_colours = SW_PALETTE_SIZE;
  for (guint i = 0; i < SW_PALETTE_SIZE; i++, at += 3)
    palette->colours[i] = (SwColour){ at[0], at[1], at[2], i == 0 ? 0 : 255 };
  return palette;
}

gboolean
sw_pcx_marks_palette (GBytes *bytes)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  return size > SW_PCX_PALETTE_BYTES
         && data[size - SW_PCX_PALETTE_BYTES - 1] == SW_PCX_PALETTE_MARK;
}

static void
append_row (GByteArray *out, const guint8 *row, int width)
{
  for (int x = 0, count; x < width; x += count)
    {
      for (count = 1; count < MAX_RUN && x + count < width && row[x + count] == row[x];)
        count++;
      if (count > 1 || row[x] >= RUN_MARK)
        g_byte_array_append (out, &(guint8){ RUN_MARK | count }, 1);
      g_byte_array_append (out, row + x, 1);
    }
  if (width % 2)
    g_byte_array_append (out, &(guint8){ 0 }, 1);
}

void
sw_pcx_append_palette (GByteArray *out, const SwPalette *palette)
{
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    g_byte_array_append (out, (const guint8 *)&palette->colours[i], 3);
}

void
sw_pcx_append (GByteArray *out, int width, int height, const guint8 *pixels,
               const SwPalette *palette)
{
  guint8 header[SW_PCX_HEADER_SIZE]
      = { 10, 5, [AT_ENCODING] = 1, [AT_BITS] = 8, [AT_PLANES] = 1, [AT_PALETTE_KIND] = 1 };

  sw_put_u16 (header + AT_X_MAX, width - 1);
  sw_put_u16 (header + AT_Y_MAX, height - 1);
  sw_put_u16 (header + AT_ROW_BYTES, width + width % 2);
  g_byte_array_append (out, header, sizeof header);
  for (gsize y = 0; y < (gsize)height; y++)
    append_row (out, pixels + y * width, width);
  g_byte_array_append (out, &(guint8){ SW_PCX_PALETTE_MARK }, 1);
  if (palette)
    sw_pcx_append_palette (out, palette);
}
