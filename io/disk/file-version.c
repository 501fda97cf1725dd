#include "io/disk/file-version.h"

SwFileVersion *
sw_file_version_new (const char *path, SwFileStamp stamp, GBytes *bytes)
{
  SwFileVersion *version = g_atomic_rc_box_new (SwFileVersion);

  *version = (SwFileVersion){ g_strdup (path), stamp, bytes ? g_bytes_ref (bytes) : NULL };
  return version;
}

SwFileVersion *
sw_file_version_new_absent (const char *path)
{
  return sw_file_version_new (path, (SwFileStamp){ FALSE }, NULL);
}

/* The stamp comes first, so that a write in between shows at the next look. */
SwFileVersion *
sw_file_version_read (const char *path)
{
  SwFileStamp stamp = sw_file_get_stamp (path);
  g_autoptr (GBytes) bytes = sw_file_read (path, SW_FILE_MEMORY_LIMIT, NULL);

  return sw_file_version_new (path, stamp, bytes);
}

SwFileVersion *
sw_file_version_ref (const SwFileVersion *version)
{
  return g_atomic_rc_box_acquire ((SwFileVersion *)version);
}

static void
clear_version (gpointer data)
{
  SwFileVersion *version = data;

  g_free (version->path);
  g_clear_pointer (&version->bytes, g_bytes_unref);
  g_free (version->fingerprint);
}

void
sw_file_version_unref (SwFileVersion *version)
{
  g_atomic_rc_box_release_full (version, clear_version);
}

void
sw_file_version_set (SwFileVersion **pointer, const SwFileVersion *version)
{
  g_autoptr (SwFileVersion) old = *pointer;

  *pointer = version ? sw_file_version_ref (version) : NULL;
}

gboolean
sw_file_version_equal (const SwFileVersion *a, const SwFileVersion *b)
{
  return a->bytes && b->bytes ? g_bytes_equal (a->bytes, b->bytes)
                              : sw_file_stamp_equal (a->stamp, b->stamp);
}

const char *
sw_file_version_get_fingerprint (const SwFileVersion *version)
{
  char **fingerprint = &((SwFileVersion *)version)->fingerprint;

  if (g_once_init_enter (fingerprint))
    g_once_init_leave (fingerprint,
                       version->bytes
                           ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, version->bytes)
                           : g_strdup_printf ("%" G_GINT64_FORMAT "@%" G_GINT64_FORMAT,
                                              version->stamp.size, version->stamp.time));
  return *fingerprint;
}
