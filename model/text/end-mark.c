#include "model/text/end-mark.h"

static SwSlice
get_head (const SwLine *line)
{
  return sw_slice_until (line->bytes, SW_END_OF_FILE_MARK);
}

static SwSlice
get_tail (const SwLine *line)
{
  return sw_slice_skip (line->bytes, get_head (line).length);
}

static gboolean
hides_something (const SwText *text, guint mark)
{
  SwSlice tail = get_tail (sw_text_get_line (text, mark));

  for (gsize i = 0; i < tail.length && tail.start[i] != ';'; i++)
    if (g_ascii_isgraph (tail.start[i]))
      return TRUE;
  for (guint i = mark + 1; i < sw_text_count_lines (text); i++)
    if (sw_text_get_line (text, i)->content.length > 0)
      return TRUE;
  return FALSE;
}

static gboolean
ends_at (const SwText *text, int mark)
{
  return mark >= 0 && (sw_text_obeys_end_mark (text) || !hides_something (text, mark));
}

guint
sw_text_count_live_lines (const SwText *text)
{
  int mark = sw_text_find_end_mark (text);

  return ends_at (text, mark) ? (guint)mark + (get_head (sw_text_get_line (text, mark)).length > 0)
                              : sw_text_count_lines (text);
}

gboolean
sw_text_hides_section (const SwText *text, SwSectionId id)
{
  return id != SW_PREAMBLE
         && sw_text_get_first_line (text, id) >= (int)sw_text_count_live_lines (text);
}

SwSection *
sw_text_dup_live_section (const SwText *text, SwSectionId id)
{
  const SwSection *section = sw_text_lookup (text, id);
  int mark = sw_text_get_first_line (text, id) + section->end_mark;

  if (section->end_mark < 0 || mark != sw_text_find_end_mark (text) || !ends_at (text, mark))
    return sw_section_ref (section);
  return sw_section_new (section->dialect, section->lines, section->end_mark + 1);
}

/* What stands before the mark, if anything does. */
static void
add_head (GPtrArray *lines, const SwLine *line, const char *end)
{
  if (get_head (line).length > 0)
    g_ptr_array_add (lines, sw_line_new (&sw_dialect_def, get_head (line),
                                         *line->end ? line->end : end, line->section_id));
}

void
sw_edit_splice (SwDocument *document, guint first, guint n_removed, GPtrArray *lines)
{
  const SwText *text = sw_document_get_text (document);

  if (sw_text_get_dialect (text) != &sw_dialect_def)
    {
      sw_document_splice (document, first, n_removed, lines);
      return;
    }

  int mark = sw_text_find_end_mark (text);
  const SwLine *marked = mark >= 0 ? sw_text_get_line (text, mark) : NULL;
  const char *end = sw_text_get_line_end (text, first);
  gboolean is_removed = marked && (guint)mark >= first && (guint)mark < first + n_removed;
  g_autoptr (GPtrArray) added = sw_lines_new ();

  if (marked && n_removed == 0 && first == mark + 1u && ends_at (text, mark))
    {
      add_head (added, marked, end);
      first = mark;
      n_removed = 1;
      is_removed = TRUE;
    }
  for (guint i = 0; lines && i < lines->len; i++)
    {
      const SwLine *line = lines->pdata[i];
      gboolean is_kept = is_removed && line == marked;

      if (is_kept || !sw_line_ends_file (line))
        g_ptr_array_add (added, sw_line_ref (line));
      else
        add_head (added, line, end);
      is_removed &= !is_kept;
    }
  if (is_removed)
    g_ptr_array_add (added,
                     sw_line_new (&sw_dialect_def, get_tail (marked), marked->end, SW_NO_SECTION));
  sw_document_splice (document, first, n_removed, added);
}

void
sw_edit_uncover_typed (SwDocument *document, const SwText *before)
{
  int mark = sw_text_find_end_mark (before);

  if (mark < 0 || hides_something (before, mark))
    return;

  /* Some editors pad a file with several. */
  while ((mark = sw_text_find_end_mark (sw_document_get_text (document))) >= 0
         && hides_something (sw_document_get_text (document), mark))
    {
      const SwLine *line = sw_text_get_line (sw_document_get_text (document), mark);
      g_autoptr (GString) bytes = g_string_new (NULL);
      g_autoptr (GPtrArray) lines = sw_lines_new ();

      for (gsize i = 0; i < line->bytes.length; i++)
        if (line->bytes.start[i] != SW_END_OF_FILE_MARK[0])
          g_string_append_c (bytes, line->bytes.start[i]);
      g_ptr_array_add (lines, sw_line_new (&sw_dialect_def, (SwSlice){ bytes->str, bytes->len },
                                           line->end, line->section_id));
      sw_document_splice (document, mark, 1, lines);
    }
}
