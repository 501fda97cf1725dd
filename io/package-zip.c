#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "io/disk/replacement.h"
#include "io/package.h"
#include "model/sprites/limits.h"

#define MAX_PACKAGE_SIZE (3U << 29)

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ArchiveEntry, archive_entry_free)

static la_ssize_t
append (Archive *archive, void *out, const void *data, size_t length)
{
  if (((GByteArray *)out)->len + length > MAX_PACKAGE_SIZE)
    {
      archive_set_error (archive, EFBIG, "%s", g_strerror (EFBIG));
      return -1;
    }
  g_byte_array_append (out, data, length);
  return (la_ssize_t)length;
}

static gboolean
fail (Archive *archive, const char *path, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", archive_error_string (archive));
  sw_file_prefix_error (error, path);
  return FALSE;
}

static void
set_name (ArchiveEntry *header, const char *name)
{
#ifdef G_OS_WIN32
  /* There libarchive takes UTF-8 through the system's code page, and crashes on what that lacks. */
  g_autofree wchar_t *wide = g_utf8_to_utf16 (name, -1, NULL, NULL, NULL);

  archive_entry_copy_pathname_w (header, wide);
#else
  archive_entry_set_pathname_utf8 (header, name);
#endif
}

static gboolean
write_entry (Archive *archive, const SwPackageEntry *entry, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = entry->bytes
                                 ? g_bytes_ref (entry->bytes)
                                 : sw_file_read (entry->source, SW_MAX_SFF_FILE_SIZE, error);
  g_autoptr (ArchiveEntry) header = archive_entry_new ();

  if (!bytes)
    return FALSE;
  set_name (header, entry->name);
  archive_entry_set_size (header, (la_int64_t)g_bytes_get_size (bytes));
  archive_entry_set_mode (header, AE_IFREG | 0644);
  archive_entry_set_mtime (header, g_get_real_time () / G_USEC_PER_SEC, 0);
  if (archive_write_header (archive, header) != ARCHIVE_OK
      || archive_write_data (archive, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) < 0)
    return fail (archive, path, error);
  return TRUE;
}

gboolean
sw_package_save (const SwPackage *package, const char *path, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (Archive) archive = archive_write_new ();

  archive_write_set_format_zip (archive);
#ifdef G_OS_WIN32
  archive_write_set_options (archive, "hdrcharset=UTF-8");
#endif
  archive_write_set_bytes_in_last_block (archive, 1);
  if (archive_write_open (archive, out, NULL, append, NULL) != ARCHIVE_OK)
    return fail (archive, path, error);
  for (guint i = 0; i < package->entries->len; i++)
    if (!write_entry (archive, &g_array_index (package->entries, SwPackageEntry, i), path, error)
        || g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  if (archive_write_close (archive) != ARCHIVE_OK)
    return fail (archive, path, error);

  g_autoptr (GBytes) bytes = g_bytes_new_static (out->data, out->len);
  return sw_file_write (path, bytes, error);
}
