#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "io/disk/replacement.h"
#include "io/package.h"
#include "io/sff/sff.h"

#define CHUNK_SIZE (1 << 20)

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ArchiveEntry, archive_entry_free)

typedef struct
{
  SwReplacement *out;
  Archive *archive;
  GError *failure; /* why `out` could not be written */
  const SwProgress *progress;
  goffset n_done, n_bytes;
} Zip;

static la_ssize_t
append (Archive *archive, void *data, const void *bytes, size_t length)
{
  Zip *zip = data;

  return !zip->failure && sw_replacement_write (zip->out, bytes, length, &zip->failure)
             ? (la_ssize_t)length
             : -1;
}

static gboolean
fail (const Zip *zip, GError **error)
{
  if (!zip->failure)
    return sw_file_fail (error, sw_replacement_get_path (zip->out), G_IO_ERROR_FAILED,
                         archive_error_string (zip->archive));
  g_propagate_error (error, g_error_copy (zip->failure));
  return FALSE;
}

static gboolean
write_header (Zip *zip, const SwPackageEntry *entry, goffset size, GError **error)
{
  g_autoptr (ArchiveEntry) header = archive_entry_new ();

  /* Compressing such a file again takes long, and gains nothing. */
  if (entry->is_compressed && size > SW_FILE_MEMORY_LIMIT)
    archive_write_zip_set_compression_store (zip->archive);
  else
    archive_write_zip_set_compression_deflate (zip->archive);
  archive_entry_set_pathname (header, entry->name);
  archive_entry_set_size (header, size);
  archive_entry_set_mode (header, AE_IFREG | 0644);
  archive_entry_set_mtime (header, g_get_real_time () / G_USEC_PER_SEC, 0);
  return archive_write_header (zip->archive, header) == ARCHIVE_OK || fail (zip, error);
}

static gboolean
write_data (Zip *zip, gconstpointer data, gsize size, GError **error)
{
  if (archive_write_data (zip->archive, data, size) < 0)
    return fail (zip, error);
  zip->n_done += (goffset)size;
  return sw_progress_update (zip->progress,
                             MIN (1, (double)zip->n_done / (double)MAX (zip->n_bytes, 1)), error);
}

static gboolean
write_file (Zip *zip, const SwPackageEntry *entry, const char *path, SwFileStamp stamp,
            GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) in = g_file_read (file, NULL, error);
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);
  gssize count = 0;

  if (!in || !write_header (zip, entry, stamp.size, error))
    return FALSE;
  while ((count = g_input_stream_read (G_INPUT_STREAM (in), chunk, CHUNK_SIZE, NULL, error)) > 0)
    if (!write_data (zip, chunk, count, error))
      return FALSE;
  return count == 0
         && (sw_file_stamp_equal (stamp, sw_file_get_stamp (path))
             || sw_file_fail (error, path, G_IO_ERROR_WRONG_ETAG,
                              _("The file has been changed or removed by another program")));
}

/* An SFF's table is filled in last, so it is written beside the zip first, and never committed. */
static gboolean
write_sprites (Zip *zip, const SwPackageEntry *entry, GError **error)
{
  g_autoptr (SwReplacement) sff = sw_replacement_new (sw_replacement_get_path (zip->out), error);
  SwProgress stoppable = { zip->progress ? zip->progress->cancellable : NULL };

  if (!sff || !sw_sff_write_copy (entry->sprites, sff, &stoppable, error))
    return FALSE;

  const char *path = sw_replacement_get_staged_path (sff);
  SwFileStamp stamp = sw_file_get_stamp (path);

  zip->n_bytes += stamp.size;
  return write_file (zip, entry, path, stamp, error);
}

static gboolean
write_entry (Zip *zip, const SwPackageEntry *entry, GError **error)
{
  if (entry->sprites)
    return write_sprites (zip, entry, error);
  if (entry->source)
    return write_file (zip, entry, entry->source, entry->stamp, error);

  gsize size = 0;
  gconstpointer data = g_bytes_get_data (entry->bytes, &size);
  return write_header (zip, entry, (goffset)size, error) && write_data (zip, data, size, error);
}

static gboolean
write_entries (Zip *zip, GArray *entries, GError **error)
{
  for (guint i = 0; i < entries->len; i++)
    zip->n_bytes += g_array_index (entries, SwPackageEntry, i).stamp.size;

  archive_write_set_format_zip (zip->archive);
  archive_write_set_options (zip->archive, "hdrcharset=UTF-8");
  archive_write_set_bytes_in_last_block (zip->archive, 1);
  archive_write_set_bytes_per_block (zip->archive, CHUNK_SIZE);
  if (archive_write_open (zip->archive, zip, NULL, append, NULL) != ARCHIVE_OK)
    return fail (zip, error);
  for (guint i = 0; i < entries->len; i++)
    if (!write_entry (zip, &g_array_index (entries, SwPackageEntry, i), error))
      return FALSE;
  return archive_write_close (zip->archive) == ARCHIVE_OK || fail (zip, error);
}

gboolean
sw_package_save (const SwPackage *package, const char *path, const SwProgress *progress,
                 GError **error)
{
  g_autoptr (SwReplacement) out = sw_replacement_new (path, error);

  if (!out)
    return FALSE;

  Zip zip = { out, archive_write_new (), .progress = progress };
  gboolean is_written = write_entries (&zip, package->entries, error);

  archive_write_free (zip.archive);
  g_clear_error (&zip.failure);
  return is_written && sw_replacement_commit (out, error);
}
