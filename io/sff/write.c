#include <glib/gi18n.h>

#include "io/sff/sff.h"
#include "io/sff/writer.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"
#include "model/sprites/version.h"

static gboolean
check_sprite (const SwSprite *sprite, SwSffVersion version, GError **error)
{
  const SwBitmap *bitmap = sprite->bitmap;
  /* True colour has no place in an older file, but one that came with some keeps it. */
  gboolean is_kept = version == SW_SFF_1_01 ? sw_bitmap_get_quirk (bitmap) == SW_CODEC_PCX_24
                                            : !sprite->palette && sw_sff_codec_of (bitmap);

  if (!sw_sprite_axis_check (sprite->axis, error))
    return FALSE;
  if (!sw_bitmap_get_refusal (bitmap))
    return sw_sprite_size_check (bitmap->width, bitmap->height, error)
           && (is_kept || sw_sff_version_check_colours (version, sprite, error));

  /* It can be copied, but not converted to another version. */
  return (bitmap->entry
          && g_bytes_get_size (bitmap->entry)
                 == (version == SW_SFF_1_01 ? SFF1_SPRITE_SIZE : SFF2_SPRITE_SIZE))
         || sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED,
                            _("It could not be read, so it must be replaced or deleted"));
}

static gboolean
write_bank (SwSffWriter *writer, GError **error)
{
  SwSffVersion version = sw_sprite_bank_get_version (writer->bank);

  if (!sw_sprite_count_check (sw_sprite_bank_count (writer->bank), error))
    return FALSE;
  for (guint i = 0; i < sw_sprite_bank_count (writer->bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (writer->bank, i);

      if (!check_sprite (sprite, version, error))
        {
          sw_sprite_prefix_error (error, sprite->number);
          return FALSE;
        }
    }
  sw_sff_writer_start (writer);
  return (version == SW_SFF_1_01 ? sw_sff_write_version_1 : sw_sff_write_version_2) (writer, error)
         && (!writer->relocation
             || sw_relocation_finish (writer->relocation, writer->size, writer->progress, error))
         && sw_progress_update (writer->progress, 1, error);
}

GBytes *
sw_sff_encode (SwSpriteBank *bank, GError **error)
{
  g_autoptr (GByteArray) memory = g_byte_array_new ();
  g_auto (SwSffWriter) writer = { bank, memory };

  return write_bank (&writer, error) ? g_byte_array_free_to_bytes (g_steal_pointer (&memory))
                                     : NULL;
}

static gboolean
write_file (SwSpriteBank *bank, SwReplacement *out, SwRelocation *relocation,
            const SwProgress *progress, GError **error)
{
  g_auto (SwSffWriter) writer = { bank, NULL, out, relocation, progress };
  GError *cause = NULL;

  if (write_bank (&writer, &cause))
    return TRUE;

  /* The errors of reading and writing already name their file. */
  if (cause->domain == SW_SPRITE_ERROR && cause->code != SW_SPRITE_ERROR_CHANGED)
    sw_file_prefix_error (&cause, sw_replacement_get_path (out));
  g_propagate_error (error, cause);
  return FALSE;
}

gboolean
sw_sff_write (SwSpriteBank *bank, SwReplacement *out, const SwProgress *progress, GError **error)
{
  return write_file (bank, out, sw_relocation_new (out), progress, error);
}

gboolean
sw_sff_write_copy (SwSpriteBank *bank, SwReplacement *out, const SwProgress *progress,
                   GError **error)
{
  return write_file (bank, out, NULL, progress, error);
}

gboolean
sw_sff_follow_copy (SwSpriteBank *bank, const char *original, SwReplacement *out,
                    const SwProgress *progress, GError **error)
{
  SwRelocation *relocation = sw_relocation_new (out);

  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    if (sw_sprite_bank_get (bank, i)->bitmap->stored)
      sw_relocation_leave (relocation, sw_sprite_bank_get (bank, i)->bitmap->stored);
  sw_relocation_add_copied (relocation, original);
  return sw_relocation_finish (relocation, sw_file_get_stamp (original).size, progress, error);
}

gboolean
sw_sff_save (const char *path, SwSpriteBank *bank, GError **error)
{
  g_autoptr (SwReplacement) out = sw_replacement_new (path, error);

  return out && sw_sff_write (bank, out, NULL, error) && sw_replacement_commit (out, error);
}
