#include "model/text/typing.h"

#include "model/text/edit-lines.h"
#include "model/text/glyphs.h"

GArray *
sw_text_list_spellings (const SwText *text, SwCaret from, SwCaret to)
{
  GArray *spellings = g_array_new (FALSE, FALSE, sizeof (SwSpelling));

  for (guint line = from.line; line <= to.line; line++)
    {
      SwSlice bytes = sw_text_get_line (text, line)->bytes;

      if (line == to.line)
        bytes = sw_glyphs_take (text, bytes, to.column);
      if (line == from.line)
        bytes = sw_slice_skip (bytes, sw_glyphs_take (text, bytes, from.column).length);
      sw_glyphs_spell (text, bytes, spellings);
    }
  return spellings;
}

static gboolean
append_encoded (GString *bytes, const SwText *text, SwSlice utf8, GError **error)
{
  g_autofree char *typed = sw_slice_dup (utf8);
  g_autofree char *encoded = sw_encoding_encode (sw_text_get_encoding (text), typed, error);

  g_string_append (bytes, encoded ? encoded : "");
  return encoded != NULL;
}

static gboolean
append_typed (GString *bytes, const SwText *text, SwSlice utf8, SwSeam *seam, GError **error)
{
  const char *end = sw_slice_end (utf8);

  for (const char *at = utf8.start;
       at < end && seam->spellings && seam->n_spelt < seam->spellings->len;
       at = g_utf8_next_char (at))
    {
      const SwSpelling *next = &g_array_index (seam->spellings, SwSpelling, seam->n_spelt);

      if (g_utf8_get_char (at) != next->character)
        continue;
      if (at > utf8.start
          && !append_encoded (bytes, text, sw_slice_between (utf8.start, at), error))
        return FALSE;
      g_string_append_len (bytes, next->bytes, (gssize)next->length);
      utf8 = sw_slice_between (g_utf8_next_char (at), end);
      seam->n_spelt++;
    }
  return append_encoded (bytes, text, utf8, error);
}

/* `head`, the lines of `utf8` and `tail`, all ending in `end`. */
static GPtrArray *
make_lines (const SwText *text, SwSlice head, const char *utf8, SwSlice tail, const char *end,
            SwSeam *seam, GError **error)
{
  g_autoptr (GPtrArray) lines = sw_lines_new ();
  SwSlice rest = sw_slice (utf8);
  SwSlice piece;

  while (sw_slice_split (&rest, '\n', &piece))
    {
      g_autoptr (GString) bytes = g_string_new (NULL);

      if (!append_typed (bytes, text, piece, seam, error))
        return NULL;
      if (lines->len == 0)
        g_string_prepend_len (bytes, head.start, (gssize)head.length);
      if (!rest.start)
        g_string_append_len (bytes, tail.start, (gssize)tail.length);
      g_ptr_array_add (lines,
                       sw_line_new (sw_text_get_dialect (text), (SwSlice){ bytes->str, bytes->len },
                                    end, SW_NO_SECTION));
    }
  return g_steal_pointer (&lines);
}

static SwSlice
get_head (const SwText *text, SwCaret caret, const SwSeam *seam)
{
  SwSlice bytes = sw_text_get_line (text, caret.line)->bytes;

  if (caret.line != seam->caret.line || caret.column < seam->caret.column)
    return sw_glyphs_take (text, bytes, caret.column);

  SwSlice more
      = sw_glyphs_take (text, sw_slice_skip (bytes, seam->byte), caret.column - seam->caret.column);
  return sw_slice_between (bytes.start, sw_slice_end (more));
}

gboolean
sw_edit_type (SwDocument *document, SwCaret from, SwCaret to, const char *utf8, SwSeam *seam,
              GError **error)
{
  const SwText *text = sw_document_get_text (document);
  const SwLine *first = sw_text_get_line (text, from.line);
  const SwLine *last = sw_text_get_line (text, to.line);
  SwSlice head = get_head (text, from, seam);
  SwSlice tail = sw_slice_skip (last->bytes, get_head (text, to, seam).length);
  /* Where two lines join, the end is that of the one whose words are left. */
  const char *end = head.length > 0 && tail.length == 0 ? first->end : last->end;
  guint count = to.line - from.line + 1;

  if (!sw_text_check_line_count (
          sw_text_count_lines (text) - count + sw_lines_count (sw_slice (utf8)), error))
    return FALSE;

  g_autoptr (GPtrArray) lines = make_lines (text, head, utf8, tail, end, seam, error);
  if (!lines)
    return FALSE;

  const char *last_break = strrchr (utf8, '\n');
  seam->caret.line = from.line + lines->len - 1;
  seam->caret.column
      = (last_break ? 0 : from.column) + g_utf8_strlen (last_break ? last_break + 1 : utf8, -1);
  seam->byte = ((const SwLine *)lines->pdata[lines->len - 1])->bytes.length - tail.length;

  /* A header that has only been pushed along stays the same section, whatever its namesakes do. */
  if (to.column == 0 && sw_line_equal (lines->pdata[lines->len - 1], last))
    {
      g_ptr_array_remove_index (lines, lines->len - 1);
      count--;
    }
  if (count > 0 && lines->len > 0 && sw_line_equal (lines->pdata[0], first))
    {
      g_ptr_array_remove_index (lines, 0);
      from.line++;
      count--;
    }
  sw_edit_replace_lines (document, from.line, count, lines);
  return TRUE;
}
