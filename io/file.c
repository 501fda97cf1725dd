#include "io/file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_LINK_DEPTH 40
#define MAY_WRITE 2 /* W_OK, which Windows has no name for */

void
sw_file_prefix_error (GError **error, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", shown);
}

static gboolean
fail (GError **error, const char *path, GIOErrorEnum code, const char *cause)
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
    fail (error, path, g_io_error_from_errno (errno), g_strerror (errno));
  else if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    fail (error, path, G_IO_ERROR_NOT_REGULAR_FILE, _("This is not a file"));
  else if (status.st_size > max_size)
    {
      g_autofree char *limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);
      g_autofree char *cause = g_strdup_printf (_("The file is over the limit of %s"), limit);

      fail (error, path, G_IO_ERROR_MESSAGE_TOO_LARGE, cause);
    }
  else if (g_file_get_contents (path, &contents, &length, error))
    return g_bytes_new_take (contents, length);
  else
    sw_file_prefix_error (error, path);
  return NULL;
}

char *
sw_path_follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (int depth = 0; depth < MAX_LINK_DEPTH; depth++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);

      if (!link)
        break;
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

/* GLib's own message is about the temporary file, and ends with the system's words. */
static const char *
explain_failed_write (const GError *error)
{
  const char *last_part = g_strrstr (error->message, ": ");

  switch (error->code)
    {
    case G_FILE_ERROR_NOSPC:
      return _("The file was not saved, as the disk is full");
    case G_FILE_ERROR_ACCES:
    case G_FILE_ERROR_PERM:
    case G_FILE_ERROR_ROFS:
      return _("The file was not saved, as its folder is read-only");
    case G_FILE_ERROR_NOENT:
    case G_FILE_ERROR_NOTDIR:
      return _("The file was not saved, as its folder does not exist");
    default:
      return last_part ? last_part + 2 : error->message;
    }
}

gboolean
sw_file_write_stand_in (const char *path, const char *stand_in, GBytes *bytes, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;
  int mode = exists ? (int)status.st_mode & 0777 : 0666;
  gsize length = 0;
  const char *contents = g_bytes_get_data (bytes, &length);

  if (exists && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return fail (error, path, G_IO_ERROR_NOT_REGULAR_FILE, _("This is not a file"));
  /* Renaming over a file would get round its being read-only. */
  if (exists && (!(mode & 0222) || g_access (path, MAY_WRITE) != 0))
    return fail (error, path, G_IO_ERROR_READ_ONLY, _("The file is read-only"));

  if (!g_file_set_contents_full (stand_in, contents ? contents : "", (gssize)length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                 &cause))
    return fail (error, path, G_IO_ERROR_FAILED, explain_failed_write (cause));
  if (exists)
    g_chmod (stand_in, mode);
  return TRUE;
}

gboolean
sw_file_write (const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *target = sw_path_follow_links (path);

  return sw_file_write_stand_in (path, target, bytes, error);
}

gboolean
sw_path_has_suffix (const char *path, const char *suffix)
{
  gsize length = strlen (path);

  return length >= strlen (suffix)
         && g_ascii_strcasecmp (path + length - strlen (suffix), suffix) == 0;
}

static char *
fold_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_DEFAULT);

  return g_utf8_casefold (composed, -1);
}

static char *
find_child (const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename (folder, name, NULL);

  if (g_file_test (exact, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&exact);

  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autofree char *wanted = fold_name (name);
  const char *child;

  while (listing && (child = g_dir_read_name (listing)))
    {
      g_autofree char *folded = fold_name (child);

      if (g_str_equal (folded, wanted))
        return g_build_filename (folder, child, NULL);
    }
  return NULL;
}

char *
sw_path_find (const char *folder, const char *relative)
{
  g_auto (GStrv) names = g_strsplit_set (relative, "/\\", -1);
  char *path = g_strdup (folder);

  for (char **name = names; path && *name; name++)
    {
      g_autofree char *parent = path;

      path = find_child (parent, *name);
    }
  return path;
}

char *
sw_path_get_relative (const char *folder, const char *path)
{
  g_autoptr (GFile) ancestor = g_file_new_for_path (folder);
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autoptr (GString) way = g_string_new (NULL);

  while (ancestor && !g_file_has_prefix (target, ancestor))
    {
      g_autoptr (GFile) child = ancestor;

      ancestor = g_file_get_parent (child);
      g_string_append (way, "../");
    }
  if (!ancestor)
    return g_strdup (path);

  g_autofree char *rest = g_file_get_relative_path (ancestor, target);
  return g_strconcat (way->str, g_strdelimit (rest, G_DIR_SEPARATOR_S, '/'), NULL);
}

gboolean
sw_path_is_same (const char *a, const char *b)
{
  if (!a || !b)
    return FALSE;

  g_autofree char *first_target = sw_path_follow_links (a);
  g_autofree char *second_target = sw_path_follow_links (b);
  g_autoptr (GFile) first = g_file_new_for_path (first_target);
  g_autoptr (GFile) second = g_file_new_for_path (second_target);
  g_autoptr (GFileInfo) one = g_file_query_info (first, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  g_autoptr (GFileInfo) other = g_file_query_info (second, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  const char *id = one ? g_file_info_get_attribute_string (one, G_FILE_ATTRIBUTE_ID_FILE) : NULL;

  if (!id || !other)
    return g_file_equal (first, second);
  return g_strcmp0 (id, g_file_info_get_attribute_string (other, G_FILE_ATTRIBUTE_ID_FILE)) == 0;
}
