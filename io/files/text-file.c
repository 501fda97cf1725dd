#include "io/files/text-file.h"

#include <uchardet.h>

#include "io/disk/path.h"
#include "io/disk/replacement.h"

const SwDialect *
sw_path_get_dialect (const char *path)
{
  return sw_path_has_suffix (path, ".ini") ? &sw_dialect_ini : &sw_dialect_def;
}

static const char *
name_charset (SwSlice bytes)
{
  uchardet_t detector = uchardet_new ();

  uchardet_handle_data (detector, bytes.start, bytes.length);
  uchardet_data_end (detector);

  const char *name = g_intern_string (uchardet_get_charset (detector));
  uchardet_delete (detector);

  /* Names that iconv takes otherwise than we need: its SHIFT_JIS has no backslash, and its UTF-16
   * would not write the same byte order back. */
  if (g_str_equal (name, "SHIFT_JIS"))
    return "CP932";
  if (g_str_equal (name, "UTF-16"))
    return bytes.start[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
  return !*name || g_str_equal (name, "ASCII") ? "UTF-8" : name;
}

SwText *
sw_text_file_parse (const SwDialect *dialect, GBytes *bytes, GError **error)
{
  SwSlice contents = sw_slice ("");

  if (g_bytes_get_size (bytes) > 0)
    contents.start = g_bytes_get_data (bytes, &contents.length);
  return sw_text_new (dialect, contents, name_charset (contents), error);
}

SwText *
sw_text_file_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = sw_file_read (path, SW_MAX_TEXT_FILE_SIZE, error);

  if (!bytes)
    return NULL;

  SwText *text = sw_text_file_parse (sw_path_get_dialect (path), bytes, error);
  if (!text)
    sw_file_prefix_error (error, path);
  return text;
}

gboolean
sw_text_file_save (const char *path, const SwText *text, GError **error)
{
  g_autoptr (GBytes) bytes = sw_text_to_bytes (text);

  return sw_file_write (path, bytes, error);
}
