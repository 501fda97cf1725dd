#include "model/text/edit-lines.h"

#include "model/text/end-mark.h"

static void
set_line (GPtrArray *lines, guint index, SwLine *line)
{
  sw_line_unref (g_ptr_array_index (lines, index));
  lines->pdata[index] = line;
}

void
sw_edit_insert_lines (SwDocument *document, guint number, SwSlice bytes)
{
  const SwText *text = sw_document_get_text (document);
  const SwDialect *dialect = sw_text_get_dialect (text);
  const char *end = sw_text_get_line_end (text, number);
  g_autoptr (GPtrArray) lines = sw_lines_parse (dialect, bytes);

  for (guint i = 0; i < lines->len; i++)
    {
      const SwLine *line = g_ptr_array_index (lines, i);

      set_line (lines, i, sw_line_new (dialect, line->bytes, end, line->section_id));
    }
  sw_edit_splice (document, number, 0, lines);
}

void
sw_edit_remove_lines (SwDocument *document, guint first, guint count)
{
  sw_edit_splice (document, first, count, NULL);
}

void
sw_edit_replace_part (SwDocument *document, guint number, SwSlice part, SwSlice bytes)
{
  const SwText *text = sw_document_get_text (document);
  const SwLine *line = sw_text_get_line (text, number);

  if (sw_slice_equal (part, bytes))
    return;

  g_autoptr (GString) changed
      = g_string_new_len (line->bytes.start, part.start - line->bytes.start);
  g_autoptr (GPtrArray) lines = sw_lines_new ();

  g_string_append_len (changed, bytes.start, (gssize)bytes.length);
  g_string_append_len (changed, sw_slice_end (part),
                       sw_slice_end (line->bytes) - sw_slice_end (part));
  g_ptr_array_add (lines,
                   sw_line_new (sw_text_get_dialect (text), (SwSlice){ changed->str, changed->len },
                                line->end, line->section_id));
  sw_document_splice (document, number, 1, lines);
}

/* Maps each title to a queue of the ids that bear it, in file order. */
static GHashTable *
collect_headers (const SwText *text, guint first, guint count)
{
  GHashTable *ids
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);

  for (guint i = first; i < first + count; i++)
    {
      const SwLine *line = sw_text_get_line (text, i);

      if (!sw_line_starts_section (line))
        continue;

      g_autofree char *title = sw_slice_dup (line->name);
      if (!g_hash_table_contains (ids, title))
        g_hash_table_insert (ids, g_strdup (title), g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (ids, title), GUINT_TO_POINTER (line->section_id));
    }
  return ids;
}

static SwSectionId
take_id (GHashTable *ids, const SwLine *header)
{
  g_autofree char *title = sw_slice_dup (header->name);
  GQueue *queue = g_hash_table_lookup (ids, title);

  return queue ? GPOINTER_TO_UINT (g_queue_pop_head (queue)) : SW_NO_SECTION;
}

void
sw_edit_replace_lines (SwDocument *document, guint first, guint count, GPtrArray *lines)
{
  const SwText *text = sw_document_get_text (document);
  g_autoptr (GHashTable) ids = collect_headers (text, first, count);
  g_autoptr (GPtrArray) heirs = sw_lines_new ();

  for (guint i = 0; i < lines->len; i++)
    {
      const SwLine *line = g_ptr_array_index (lines, i);

      if (!sw_line_starts_section (line))
        {
          g_ptr_array_add (heirs, sw_line_ref (line));
          continue;
        }

      /* One line for one is a header being retyped. */
      SwSectionId id = count == 1 && lines->len == 1 ? sw_text_get_line (text, first)->section_id
                                                     : take_id (ids, line);
      g_ptr_array_add (heirs, sw_line_new (sw_text_get_dialect (text), line->bytes, line->end, id));
    }
  sw_document_splice (document, first, count, heirs);
}

void
sw_edit_replace_text (SwDocument *document, const SwText *text)
{
  const SwText *old = sw_document_get_text (document);
  guint old_end = sw_text_count_lines (old);
  guint new_end = sw_text_count_lines (text);
  guint first = 0;
  g_autoptr (GPtrArray) lines = sw_lines_new ();

  while (first < MIN (old_end, new_end)
         && sw_line_equal (sw_text_get_line (old, first), sw_text_get_line (text, first)))
    first++;
  while (
      first < MIN (old_end, new_end)
      && sw_line_equal (sw_text_get_line (old, old_end - 1), sw_text_get_line (text, new_end - 1)))
    {
      old_end--;
      new_end--;
    }

  for (guint i = first; i < new_end; i++)
    g_ptr_array_add (lines, sw_line_ref (sw_text_get_line (text, i)));
  sw_edit_replace_lines (document, first, old_end - first, lines);
  sw_document_set_encoding (document, sw_text_get_encoding (text));
}
