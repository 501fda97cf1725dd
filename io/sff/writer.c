#include "io/sff/writer.h"

#include <glib/gi18n.h>

#include "io/pictures/little-endian.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"

void
sw_sff_put_number (guint8 *at, SwSpriteNumber number)
{
  sw_put_u16 (at, number.group);
  sw_put_u16 (at + 2, number.index);
}

void
sw_sff_put_axis (guint8 *at, const SwSprite *sprite)
{
  sw_put_u16 (at, sprite->axis[SW_X]);
  sw_put_u16 (at + 2, sprite->axis[SW_Y]);
}

static goffset
measure_work (const SwBitmap *bitmap)
{
  return 1
         + (goffset)(bitmap->stored ? sw_range_get_size (bitmap->stored)
                                    : sw_bitmap_get_size (bitmap));
}

void
sw_sff_writer_start (SwSffWriter *writer)
{
  writer->offsets = g_new0 (goffset, sw_sprite_bank_count (writer->bank));
  writer->by_identity = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  writer->by_checksum = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < sw_sprite_bank_count (writer->bank); i++)
    writer->work += measure_work (sw_sprite_bank_get (writer->bank, i)->bitmap);
}

void
sw_sff_writer_clear (SwSffWriter *writer)
{
  g_free (writer->offsets);
  g_clear_pointer (&writer->by_identity, g_hash_table_unref);
  g_clear_pointer (&writer->by_checksum, g_hash_table_unref);
}

static gboolean
write_out (SwSffWriter *writer, gconstpointer data, gsize size, GError **error)
{
  writer->size += (goffset)size;
  if (writer->size > SW_MAX_SFF_FILE_SIZE)
    {
      g_autofree char *limit = g_format_size_full (SW_MAX_SFF_FILE_SIZE, G_FORMAT_SIZE_IEC_UNITS);

      return sw_sprite_fail (error, SW_SPRITE_ERROR_TOO_LARGE,
                             _("The file is over the limit of %s"), limit);
    }
  if (!writer->memory)
    return sw_replacement_write (writer->out, data, size, error);
  g_byte_array_append (writer->memory, data, size);
  return TRUE;
}

static void
note_table (SwSffWriter *writer, goffset offset, gconstpointer data, gsize size)
{
  if (writer->relocation)
    sw_sff_source_note_table (sw_relocation_get_target (writer->relocation), offset, data, size);
}

gboolean
sw_sff_writer_append (SwSffWriter *writer, gconstpointer data, gsize size, GError **error)
{
  note_table (writer, writer->size, data, size);
  return write_out (writer, data, size, error);
}

gboolean
sw_sff_writer_keep_room (SwSffWriter *writer, gsize size, GError **error)
{
  g_autofree guint8 *zeros = g_malloc0 (size);

  return write_out (writer, zeros, size, error);
}

gboolean
sw_sff_writer_fill (SwSffWriter *writer, goffset offset, gconstpointer data, gsize size,
                    GError **error)
{
  note_table (writer, offset, data, size);
  if (!writer->memory)
    return sw_replacement_rewrite (writer->out, offset, data, size, error);
  if (size > 0)
    memcpy (writer->memory->data + offset, data, size);
  return TRUE;
}

void
sw_sff_picture_clear (SwSffPicture *picture)
{
  g_clear_pointer (&picture->bitmap, sw_bitmap_unref);
  g_clear_pointer (&picture->data, g_bytes_unref);
}

static gboolean
load (SwSffWriter *writer, SwSffConvertFunc convert, SwSffPicture *picture, GError **error)
{
  const SwBitmap *bitmap = sw_sprite_bank_get (writer->bank, picture->index)->bitmap;

  picture->bitmap = sw_bitmap_get_refusal (bitmap)
                        ? sw_bitmap_ref (bitmap)
                        : convert (bitmap, sw_sprite_bank_get_version (writer->bank), error);
  if (!picture->bitmap || !picture->bitmap->stored)
    return picture->bitmap != NULL;
  if (!(picture->data = sw_range_read (picture->bitmap->stored, error)))
    return FALSE;
  picture->checksum
      = sw_sff_checksum (g_bytes_get_data (picture->data, NULL), g_bytes_get_size (picture->data));
  return TRUE;
}

/* A link of version 1 has its source's palette too, so the same pixels are not enough. */
static char *
describe_colours (SwSffWriter *writer, const SwSprite *sprite)
{
  if (!sprite->palette || sw_sprite_bank_get_version (writer->bank) != SW_SFF_1_01)
    return g_strdup ("");
  return g_compute_checksum_for_data (G_CHECKSUM_SHA1, (const guchar *)sprite->palette->colours,
                                      sizeof sprite->palette->colours);
}

/* The index that `key` already has, or else `index`, which it then gets. It takes the key. */
static guint
claim (GHashTable *indices, char *key, guint index)
{
  gpointer found = NULL;

  if (!g_hash_table_lookup_extended (indices, key, NULL, &found))
    found = GUINT_TO_POINTER (index);
  g_hash_table_insert (indices, key, found);
  return GPOINTER_TO_UINT (found);
}

/* Only a picture with the checksum of an earlier one is worth reading that one again. */
static gboolean
find_original (SwSffWriter *writer, SwSffConvertFunc convert, const char *colours,
               SwSffPicture *picture, GError **error)
{
  const SwBitmap *bitmap = picture->bitmap;
  char *key = g_strdup_printf ("%d %d %s %x %s", bitmap->width, bitmap->height, bitmap->codec->name,
                               picture->checksum, colours);
  g_auto (SwSffPicture) earlier = { claim (writer->by_checksum, key, picture->index) };

  if (earlier.index == picture->index)
    return TRUE;
  if (!load (writer, convert, &earlier, error))
    return FALSE;
  if (g_bytes_equal (earlier.data, picture->data))
    picture->original = earlier.index;
  return TRUE;
}

static void
relocate (SwSffWriter *writer, const SwSffPicture *picture, goffset offset)
{
  const SwBitmap *own = sw_sprite_bank_get (writer->bank, picture->index)->bitmap;

  writer->offsets[picture->index] = offset;
  if (writer->relocation && own == picture->bitmap)
    sw_relocation_add (writer->relocation, own->stored, offset);
  else if (writer->relocation && own->stored)
    sw_relocation_leave (writer->relocation, own->stored);
}

gboolean
sw_sff_writer_fetch (SwSffWriter *writer, guint index, SwSffConvertFunc convert,
                     SwSffPicture *picture, GError **error)
{
  const SwSprite *sprite = sw_sprite_bank_get (writer->bank, index);
  const SwBitmap *bitmap = sprite->bitmap;
  g_autofree char *colours = describe_colours (writer, sprite);
  g_autofree char *identity = g_strdup_printf (
      "%p %s", bitmap->stored ? (void *)bitmap->stored : (void *)bitmap, colours);

  *picture = (SwSffPicture){ index, claim (writer->by_identity, g_strdup (identity), index) };
  if (!sw_progress_update (writer->progress, (double)writer->work_done / (double)writer->work,
                           error))
    return FALSE;
  writer->work_done += measure_work (bitmap);
  if (picture->original < index)
    return TRUE;

  if (!load (writer, convert, picture, error)
      || (picture->bitmap->codec && !find_original (writer, convert, colours, picture, error)))
    {
      sw_sprite_prefix_error (error, sprite->number);
      return FALSE;
    }
  if (picture->original == index)
    return TRUE;
  g_hash_table_insert (writer->by_identity, g_steal_pointer (&identity),
                       GUINT_TO_POINTER (picture->original));
  relocate (writer, picture, writer->offsets[picture->original]);
  g_clear_pointer (&picture->data, g_bytes_unref);
  return TRUE;
}

gboolean
sw_sff_writer_put (SwSffWriter *writer, const SwSffPicture *picture, GError **error)
{
  gsize size = 0;

  if (!picture->data)
    return TRUE;

  gconstpointer data = g_bytes_get_data (picture->data, &size);
  relocate (writer, picture, writer->size);
  if (writer->relocation)
    sw_sff_source_note_sprite (sw_relocation_get_target (writer->relocation), writer->size, size,
                               picture->checksum);
  return write_out (writer, data, size, error);
}
