#include "model/text/charsets.h"

#include <glib/gi18n.h>

#include "model/text/glyphs.h"

#define SAMPLE_LINES 2
#define SAMPLE_CHARACTERS 48
#define SAMPLE_LEAD 20

/* Spelt as uchardet does, but for its SHIFT_JIS, which in iconv has no backslash. */
static const struct
{
  const char *charset, *label, *aliases[4];
} usual[] = {
  { "WINDOWS-1252", N_("Western (Windows-1252)"), { "CP1252" } },
  { "CP932", N_("Japanese (Shift-JIS)"), { "SHIFT_JIS", "SHIFT-JIS", "SJIS" } },
  { "GB18030", N_("Simplified Chinese (GBK)"), { "GBK", "CP936" } },
  { "BIG5", N_("Traditional Chinese (Big5)"), { "CP950" } },
  { "UHC", N_("Korean (CP949)"), { "CP949" } },
  { "WINDOWS-1251", N_("Cyrillic (Windows-1251)"), { "CP1251" } },
  { "WINDOWS-1250", N_("Central European (Windows-1250)"), { "CP1250" } },
  { "UTF-8", N_("Unicode (UTF-8)"), { "UTF8" } },
};

const char *
sw_charset_lookup (const char *name)
{
  static const char syntax[] = "[BG a]\r\nspr = \"a\\b/c+1.sff\" ; d";
  g_autofree char *upper = g_ascii_strup (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (g_str_equal (upper, usual[i].charset) || g_strv_contains (usual[i].aliases, upper))
      return usual[i].charset;

  /* To iconv no name is the locale's charset, and a slash starts its options. */
  SwEncoding encoding = { upper };
  g_autofree char *read = *upper && !strchr (upper, '/') && !sw_encoding_is_utf16 (encoding)
                              ? sw_encoding_to_utf8 (encoding, sw_slice (syntax), NULL)
                              : NULL;

  return g_strcmp0 (read, syntax) == 0 ? g_intern_string (upper) : NULL;
}

static gsize
count_leading_ascii (SwSlice bytes)
{
  gsize count = 0;

  while (count < bytes.length && (guchar)bytes.start[count] < 0x80)
    count++;
  return count;
}

GArray *
sw_text_list_non_ascii_lines (const SwText *text, guint most)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < sw_text_count_lines (text) && numbers->len < most; i++)
    {
      SwSlice bytes = sw_text_get_line (text, i)->bytes;

      if (count_leading_ascii (bytes) < bytes.length)
        g_array_append_val (numbers, i);
    }
  return numbers;
}

/* The part around the first character that tells charsets apart. */
static void
append_excerpt (GString *sample, const SwText *text, guint number)
{
  g_autofree char *line = g_strstrip (g_strdelimit (sw_glyphs_show (text, number, 1), "\t", ' '));
  gsize lead = count_leading_ascii (sw_slice (line));
  const char *start = line + (lead > SAMPLE_LEAD ? lead - SAMPLE_LEAD : 0);
  glong length = g_utf8_strlen (start, -1);
  g_autofree char *part = g_utf8_substring (start, 0, MIN (length, SAMPLE_CHARACTERS));

  g_string_append_printf (sample, "%s%s%s%s", sample->len > 0 ? "\n" : "", start > line ? "…" : "",
                          part, length > SAMPLE_CHARACTERS ? "…" : "");
}

static void
add_candidate (GArray *candidates, const SwText *text, const GArray *lines, const char *charset)
{
  SwEncoding encoding = { charset };
  g_autoptr (SwText) read = sw_text_with_encoding (sw_text_ref (text), encoding);
  SwCharsetCandidate candidate = { charset, charset, NULL, TRUE };
  GString *sample = g_string_new (NULL);
  guint n_shown = MIN (lines->len, SAMPLE_LINES);

  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (g_str_equal (charset, usual[i].charset))
      candidate.label = _(usual[i].label);
  for (guint i = 0; candidate.fits && i < lines->len; i++)
    {
      SwSlice bytes = sw_text_get_line (text, g_array_index (lines, guint, i))->bytes;
      g_autofree char *utf8 = sw_encoding_to_utf8 (encoding, bytes, NULL);

      candidate.fits = utf8 != NULL;
    }
  /* From all over the file, as its top may be another author's. */
  for (guint i = 0; i < n_shown; i++)
    append_excerpt (sample, read, g_array_index (lines, guint, i * lines->len / n_shown));
  candidate.sample = g_string_free (sample, FALSE);

  guint place = candidates->len;
  while (candidate.fits && place > 1
         && !g_array_index (candidates, SwCharsetCandidate, place - 1).fits)
    place--;
  g_array_insert_val (candidates, place, candidate);
}

static gboolean
read_alike (const SwText *text, const GArray *lines, const char *one, const char *other)
{
  for (guint i = 0; i < lines->len; i++)
    {
      SwSlice bytes = sw_text_get_line (text, g_array_index (lines, guint, i))->bytes;
      g_autofree char *first = sw_encoding_to_utf8 ((SwEncoding){ one }, bytes, NULL);
      g_autofree char *second = sw_encoding_to_utf8 ((SwEncoding){ other }, bytes, NULL);

      if (!first || g_strcmp0 (first, second) != 0)
        return FALSE;
    }
  return TRUE;
}

/* Nobody can tell ISO-8859-1 from Windows-1252 by lines that look the same, and the author is far
 * likelier to have used the second. */
static const char *
prefer_usual (const SwText *text, const GArray *lines, const char *charset)
{
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (g_str_equal (charset, usual[i].charset))
      return charset;
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (read_alike (text, lines, charset, usual[i].charset))
      return usual[i].charset;
  return charset;
}

static void
candidate_clear (gpointer data)
{
  g_free (((SwCharsetCandidate *)data)->sample);
}

GArray *
sw_text_list_charset_candidates (const SwText *text)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (SwCharsetCandidate));
  g_autoptr (GArray) lines = sw_text_list_non_ascii_lines (text, G_MAXUINT);
  const char *own = prefer_usual (text, lines, sw_text_get_encoding (text).charset);

  g_array_set_clear_func (candidates, candidate_clear);
  add_candidate (candidates, text, lines, own);
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (!g_str_equal (own, usual[i].charset))
      add_candidate (candidates, text, lines, usual[i].charset);
  return candidates;
}

static char *
reread (SwEncoding before, SwEncoding after, const char *start, const char *end)
{
  g_autofree char *shown = g_strndup (start, end - start);
  g_autofree char *bytes = sw_encoding_from_utf8 (before, shown);

  return bytes ? sw_encoding_decode (after, sw_slice (bytes)) : g_steal_pointer (&shown);
}

char *
sw_charset_retype (SwEncoding before, SwEncoding after, const char *shown, const char *typed)
{
  const char *start = typed, *end = typed + strlen (typed), *shown_end = shown + strlen (shown);

  for (; *shown && g_utf8_get_char (shown) == g_utf8_get_char (start);
       start = g_utf8_next_char (start))
    shown = g_utf8_next_char (shown);
  for (; shown_end > shown && end > start
         && g_utf8_get_char (g_utf8_prev_char (shown_end))
                == g_utf8_get_char (g_utf8_prev_char (end));
       end = g_utf8_prev_char (end))
    shown_end = g_utf8_prev_char (shown_end);

  g_autofree char *head = reread (before, after, typed, start);
  g_autofree char *added = g_strndup (start, end - start);
  g_autofree char *tail = reread (before, after, end, end + strlen (end));

  return g_strconcat (head, added, tail, NULL);
}
