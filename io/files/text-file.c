#include "io/files/text-file.h"

#include <uchardet.h>

#include "io/disk/path.h"
#include "io/disk/replacement.h"
#include "io/files/choices.h"
#include "model/text/charsets.h"

#define ENCODING_KEY "encoding"
#define MAX_WITNESSES 16
#define WITNESS_DIGITS 16

static const char *given_charset;

const SwDialect *
sw_path_get_dialect (const char *path)
{
  return sw_path_has_suffix (path, ".ini") ? &sw_dialect_ini : &sw_dialect_def;
}

static const char *
guess_charset (SwSlice bytes)
{
  uchardet_t detector = uchardet_new ();

  uchardet_handle_data (detector, bytes.start, bytes.length);
  uchardet_data_end (detector);

  const char *name = g_intern_string (uchardet_get_charset (detector));
  uchardet_delete (detector);

  /* iconv's UTF-16 would not write the same byte order back. */
  if (g_str_equal (name, "UTF-16"))
    return bytes.start[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";

  const char *charset = g_str_equal (name, "ASCII") ? NULL : sw_charset_lookup (name);
  return charset ? charset : "UTF-8";
}

static SwSlice
get_contents (GBytes *bytes)
{
  SwSlice contents = sw_slice ("");

  if (g_bytes_get_size (bytes) > 0)
    contents.start = g_bytes_get_data (bytes, &contents.length);
  return contents;
}

static gboolean
is_utf8 (SwSlice bytes)
{
  return g_utf8_validate (bytes.start, (gssize)bytes.length, NULL);
}

static SwText *
read_as (SwText *text, const char *charset, gboolean is_guess)
{
  return sw_text_with_encoding (text, (SwEncoding){ charset, FALSE, is_guess });
}

SwText *
sw_text_file_parse (const SwDialect *dialect, GBytes *bytes, GError **error)
{
  SwSlice contents = get_contents (bytes);

  if (is_utf8 (contents))
    return sw_text_new (dialect, contents, "UTF-8", error);

  const char *charset = guess_charset (contents);
  SwText *text = sw_text_new (dialect, contents, charset, error);

  return !text || sw_text_get_encoding (text).has_bom ? text : read_as (text, charset, TRUE);
}

/* An answer is kept with the checksums of some lines that it was given for: its witnesses. */
static char *
make_witness (const SwText *text, const GArray *lines, guint index)
{
  SwSlice bytes = sw_text_get_line (text, g_array_index (lines, guint, index))->bytes;
  char *checksum
      = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *)bytes.start, bytes.length);

  checksum[WITNESS_DIGITS] = '\0';
  return checksum;
}

void
sw_text_file_remember_encoding (const char *path, const SwText *text)
{
  SwEncoding encoding = sw_text_get_encoding (text);
  g_autoptr (GBytes) bytes = encoding.is_guess || encoding.has_bom ? NULL : sw_text_to_bytes (text);

  if (!bytes || is_utf8 (get_contents (bytes)))
    {
      sw_choices_set (path, ENCODING_KEY, NULL);
      return;
    }

  g_autoptr (GArray) lines = sw_text_list_non_ascii_lines (text, G_MAXUINT);
  g_autoptr (GString) answer = g_string_new (encoding.charset);
  guint count = MIN (lines->len, MAX_WITNESSES);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *witness = make_witness (text, lines, i * lines->len / count);

      g_string_append_printf (answer, " %s", witness);
    }
  sw_choices_set (path, ENCODING_KEY, answer->str);
}

/* Saving in another encoding changes every witness, and so does another file of the same name. */
static const char *
recall_charset (const char *path, const SwText *text)
{
  g_autofree char *answer = sw_choices_get (path, ENCODING_KEY);
  g_auto (GStrv) words = g_strsplit (answer ? answer : "", " ", -1);

  if (!words[0])
    return NULL;

  g_autoptr (GArray) lines = sw_text_list_non_ascii_lines (text, G_MAXUINT);
  g_autoptr (GHashTable) present = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_witnesses = g_strv_length (words) - 1, n_present = 0;

  for (guint i = 0; i < lines->len; i++)
    g_hash_table_add (present, make_witness (text, lines, i));
  for (guint i = 1; i <= n_witnesses; i++)
    n_present += g_hash_table_contains (present, words[i]);
  return n_present * 2 > n_witnesses ? sw_charset_lookup (words[0]) : NULL;
}

void
sw_text_file_give_charset (const char *charset)
{
  given_charset = charset;
}

static gboolean
is_plain_ascii (const SwText *text)
{
  g_autoptr (GArray) lines = sw_text_list_non_ascii_lines (text, 1);

  return lines->len == 0 && !sw_text_get_encoding (text).has_bom;
}

SwText *
sw_text_file_recall_encoding (const char *path, SwText *text)
{
  gboolean is_guess = sw_text_get_encoding (text).is_guess;

  if (given_charset && (is_guess || is_plain_ascii (text)))
    return read_as (text, given_charset, FALSE);

  const char *charset = is_guess ? recall_charset (path, text) : NULL;
  return charset ? read_as (text, charset, FALSE) : text;
}

SwText *
sw_text_file_parse_draft (const SwDialect *dialect, GBytes *bytes, const char *charset,
                          const char *path)
{
  SwText *text = sw_text_file_parse (dialect, bytes, NULL);
  const char *named = sw_charset_lookup (charset);

  if (text && named && sw_text_get_encoding (text).is_guess)
    text = read_as (text, named, TRUE);
  return text && path ? sw_text_file_recall_encoding (path, text) : text;
}

SwText *
sw_text_file_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = sw_file_read (path, SW_MAX_TEXT_FILE_SIZE, error);

  if (!bytes)
    return NULL;

  SwText *text = sw_text_file_parse (sw_path_get_dialect (path), bytes, error);
  if (text)
    return sw_text_file_recall_encoding (path, text);
  sw_file_prefix_error (error, path);
  return NULL;
}

gboolean
sw_text_file_save (const char *path, const SwText *text, GError **error)
{
  g_autoptr (GBytes) bytes = sw_text_to_bytes (text);

  if (!sw_file_write (path, bytes, error))
    return FALSE;
  sw_text_file_remember_encoding (path, text);
  return TRUE;
}
