#include "model/text/edit-form.h"

gboolean
sw_edit_convert_to_utf8 (SwDocument *document, GError **error)
{
  const SwText *text = sw_document_get_text (document);
  g_autoptr (GPtrArray) lines = sw_lines_new ();

  if (!sw_encoding_check_known (sw_text_get_encoding (text), error))
    return FALSE;
  for (guint i = 0; i < sw_text_count_lines (text); i++)
    {
      const SwLine *line = sw_text_get_line (text, i);
      gsize length = 0;
      g_autofree char *utf8
          = sw_encoding_to_utf8 (sw_text_get_encoding (text), line->bytes, &length);
      SwSlice bytes = utf8 ? (SwSlice){ utf8, length } : line->bytes;

      g_ptr_array_add (
          lines, sw_line_new (sw_text_get_dialect (text), bytes, line->end, line->section_id));
    }
  sw_document_splice (document, 0, lines->len, lines);
  sw_document_set_encoding (document, SW_ENCODING_UTF8);
  return TRUE;
}

void
sw_edit_set_line_ends (SwDocument *document, const char *end)
{
  const SwText *text = sw_document_get_text (document);
  g_autoptr (GPtrArray) lines = sw_lines_new ();

  for (guint i = 0; i < sw_text_count_lines (text); i++)
    {
      const SwLine *line = sw_text_get_line (text, i);

      g_ptr_array_add (lines, sw_line_new (sw_text_get_dialect (text), line->bytes,
                                           *line->end ? end : "", line->section_id));
    }
  sw_document_splice (document, 0, lines->len, lines);
}

const char *
sw_text_get_common_line_end (const SwText *text)
{
  const char *first = sw_text_get_line_end (text, 0);

  for (guint s = 0; s < sw_text_count_sections (text); s++)
    {
      const SwSection *section = sw_text_get_section (text, s);

      for (guint i = 0; i < section->n_lines; i++)
        if (*section->lines[i]->end && !g_str_equal (section->lines[i]->end, first))
          return NULL;
    }
  return first;
}
