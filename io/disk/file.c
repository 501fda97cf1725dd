#include "io/disk/file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

void
sw_file_prefix_error (GError **error, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", shown);
}

gboolean
sw_file_fail (GError **error, const char *path, GIOErrorEnum code, const char *cause)
{
  g_set_error_literal (error, G_IO_ERROR, code, cause);
  sw_file_prefix_error (error, path);
  return FALSE;
}

GBytes *
sw_file_read (const char *path, goffset max_size, GError **error)
{
  GStatBuf status;
  char *contents = NULL;
  gsize length = 0;

  if (g_stat (path, &status) != 0)
    sw_file_fail (error, path, g_io_error_from_errno (errno), g_strerror (errno));
  else if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    sw_file_fail (error, path, G_IO_ERROR_NOT_REGULAR_FILE, _("This is not a file"));
  else if (status.st_size > max_size)
    {
      g_autofree char *limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);
      g_autofree char *cause = g_strdup_printf (_("The file is over the limit of %s"), limit);

      sw_file_fail (error, path, G_IO_ERROR_MESSAGE_TOO_LARGE, cause);
    }
  else if (g_file_get_contents (path, &contents, &length, error))
    return g_bytes_new_take (contents, length);
  else
    sw_file_prefix_error (error, path);
  return NULL;
}

SwFileStamp
sw_file_get_stamp (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (
      file,
      G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ID_FILE "," G_FILE_ATTRIBUTE_TIME_MODIFIED
                                     "," G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC,
      G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (!info)
    return (SwFileStamp){ FALSE };

  const char *id = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE);
  guint64 seconds = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);

  return (SwFileStamp){
    .exists = TRUE,
    .id = id ? g_str_hash (id) : 0,
    .size = g_file_info_get_size (info),
    .time = (gint64)seconds * G_USEC_PER_SEC
            + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
  };
}

gboolean
sw_file_stamp_equal (SwFileStamp a, SwFileStamp b)
{
  return a.exists == b.exists && a.id == b.id && a.size == b.size && a.time == b.time;
}
