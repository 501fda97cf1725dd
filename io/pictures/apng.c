/* libpng knows no animation, so each frame is wrapped as a PNG of its own and then read. */

#include "io/pictures/apng.h"

#include <libdeflate.h>

#include "io/pictures/png.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"
#include "model/sprites/picture.h"

#define SIGNATURE_SIZE 8
#define TYPE_SIZE 4
#define NUMBER_SIZE 4
#define HEADER_SIZE 13
#define SIDES_SIZE 8 /* a width and a height */

/* In an fcTL chunk. */
enum
{
  AT_WIDTH = 4,
  AT_HEIGHT = 8,
  AT_LEFT = 12,
  AT_TOP = 16,
  AT_DELAY = 20,
  AT_DISPOSAL = 24,
  AT_BLENDS = 25,
  CONTROL_SIZE,
};

enum
{
  DISPOSAL_CLEARS = 1,
  DISPOSAL_RESTORES,
};

typedef struct
{
  const guint8 *type, *data;
  gsize size;
} Chunk;

typedef struct
{
  const guint8 *signature, *header;
  const guint8 *control; /* of the frame that is being read */
  GByteArray *colours;   /* the PLTE and tRNS chunks, which all frames share */
  GByteArray *data;
  gsize width, height;
  SwColour *screen;
} Reader;

static void
reader_clear (Reader *reader)
{
  g_byte_array_unref (reader->colours);
  g_byte_array_unref (reader->data);
  g_free (reader->screen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static guint32
get_number (const guint8 *at)
{
  return (guint32)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

static gboolean
next_chunk (GBytes *png, gsize *offset, Chunk *chunk)
{
  const guint8 *head = g_bytes_get_region (png, 1, *offset, NUMBER_SIZE + TYPE_SIZE);

  if (!head || !g_bytes_get_region (png, 1, *offset + NUMBER_SIZE + TYPE_SIZE, get_number (head)))
    return FALSE;
  *chunk = (Chunk){ head + NUMBER_SIZE, head + NUMBER_SIZE + TYPE_SIZE, get_number (head) };
  *offset += NUMBER_SIZE + TYPE_SIZE + chunk->size + NUMBER_SIZE;
  return TRUE;
}

static gboolean
is (Chunk chunk, const char *type)
{
  return memcmp (chunk.type, type, TYPE_SIZE) == 0;
}

static void
append_chunk (GByteArray *out, gconstpointer type, const guint8 *data, gsize size)
{
  guint32 number = GUINT32_TO_BE (size);

  g_byte_array_append (out, (guint8 *)&number, NUMBER_SIZE);
  g_byte_array_append (out, type, TYPE_SIZE);
  g_byte_array_append (out, data, size);
  number = libdeflate_crc32 (0, out->data + out->len - size - TYPE_SIZE, size + TYPE_SIZE);
  number = GUINT32_TO_BE (number);
  g_byte_array_append (out, (guint8 *)&number, NUMBER_SIZE);
}

static GBytes *
wrap_frame (const Reader *reader)
{
  GByteArray *out = g_byte_array_new ();
  guint8 header[HEADER_SIZE];

  memcpy (header, reader->header, HEADER_SIZE);
  memcpy (header, reader->control + AT_WIDTH, SIDES_SIZE);
  g_byte_array_append (out, reader->signature, SIGNATURE_SIZE);
  append_chunk (out, "IHDR", header, HEADER_SIZE);
  g_byte_array_append (out, reader->colours->data, reader->colours->len);
  append_chunk (out, "IDAT", reader->data->data, reader->data->len);
  append_chunk (out, "IEND", NULL, 0);
  return g_byte_array_free_to_bytes (out);
}

static SwColour
lay_over (SwColour front, SwColour back)
{
  int near = front.alpha * 255, far = back.alpha * (255 - front.alpha), both = near + far;

  if (both == 0)
    return back;
  return (SwColour){ (front.red * near + back.red * far + both / 2) / both,
                     (front.green * near + back.green * far + both / 2) / both,
                     (front.blue * near + back.blue * far + both / 2) / both, (both + 127) / 255 };
}

static double
get_seconds (const guint8 *control)
{
  guint32 delay = get_number (control + AT_DELAY);
  guint parts = delay & G_MAXUINT16;

  return (double)(delay >> 16) / (parts > 0 ? parts : 100);
}

static gboolean
add_frame (Reader *reader, SwArtwork *artwork, GError **error)
{
  const guint8 *control = reader->control;
  guint64 left = get_number (control + AT_LEFT), top = get_number (control + AT_TOP);
  gsize n_pixels = reader->width * reader->height;
  g_autoptr (GBytes) png = wrap_frame (reader);
  g_auto (SwSprite) part = { 0 };

  if (left + get_number (control + AT_WIDTH) > reader->width
      || top + get_number (control + AT_HEIGHT) > reader->height)
    return sw_sprite_fail_damaged (error);
  if (!sw_animation_size_check (n_pixels, artwork->frames->len + 1, error)
      || !sw_png_parse (png, &part, error))
    return FALSE;

  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (part.bitmap, error);
  if (!pixels)
    return FALSE;

  g_autofree SwColour *shown = g_memdup2 (reader->screen, n_pixels * sizeof (SwColour));
  for (int y = 0; y < part.bitmap->height; y++)
    for (int x = 0; x < part.bitmap->width; x++)
      {
        gsize at = (top + y) * reader->width + left + x;
        SwColour colour = sw_sprite_get_colour (&part, pixels, x, y);

        shown[at] = control[AT_BLENDS] ? lay_over (colour, shown[at]) : colour;
        if (control[AT_DISPOSAL] != DISPOSAL_RESTORES)
          reader->screen[at]
              = control[AT_DISPOSAL] == DISPOSAL_CLEARS ? (SwColour){ 0 } : shown[at];
      }

  g_auto (SwSprite) frame = { .bitmap = sw_bitmap_new ((int)reader->width, (int)reader->height,
                                                       SW_PIXELS_RGBA, (guint8 *)shown) };
  if (part.palette)
    sw_picture_make_indexed (&frame);
  sw_artwork_add_frame (artwork, &frame, get_seconds (control));
  return TRUE;
}

gboolean
sw_apng_is_animated (GBytes *png)
{
  gsize offset = SIGNATURE_SIZE;

  for (Chunk chunk; next_chunk (png, &offset, &chunk) && !is (chunk, "IDAT");)
    if (is (chunk, "acTL"))
      return TRUE;
  return FALSE;
}

gboolean
sw_apng_parse (GBytes *png, SwArtwork *artwork, GError **error)
{
  g_auto (Reader) reader = { .signature = g_bytes_get_data (png, NULL),
                             .colours = g_byte_array_new (),
                             .data = g_byte_array_new () };
  gsize offset = SIGNATURE_SIZE;
  Chunk chunk;

  if (!next_chunk (png, &offset, &chunk) || !is (chunk, "IHDR") || chunk.size != HEADER_SIZE)
    return sw_sprite_fail_damaged (error);
  reader.header = chunk.data;
  reader.width = get_number (chunk.data);
  reader.height = get_number (chunk.data + NUMBER_SIZE);
  if (!sw_sprite_size_check ((gint64)reader.width, (gint64)reader.height, error))
    return FALSE;
  reader.screen = g_new0 (SwColour, reader.width * reader.height);

  while (next_chunk (png, &offset, &chunk))
    if (is (chunk, "PLTE") || is (chunk, "tRNS"))
      append_chunk (reader.colours, chunk.type, chunk.data, chunk.size);
    else if (is (chunk, "IDAT"))
      g_byte_array_append (reader.data, chunk.data, chunk.size);
    else if (is (chunk, "fdAT") && chunk.size >= NUMBER_SIZE)
      g_byte_array_append (reader.data, chunk.data + NUMBER_SIZE, chunk.size - NUMBER_SIZE);
    else if (is (chunk, "IEND") || (is (chunk, "fcTL") && chunk.size == CONTROL_SIZE))
      {
        /* A picture before the first fcTL is only for viewers that cannot animate. */
        if (reader.control && !add_frame (&reader, artwork, error))
          return FALSE;
        if (is (chunk, "IEND"))
          return artwork->frames->len > 0 || sw_sprite_fail_damaged (error);
        reader.control = chunk.data;
        g_byte_array_set_size (reader.data, 0);
      }
  return sw_sprite_fail_damaged (error);
}
