#include "model/text/edit-sections.h"

#include <glib/gi18n.h>

#include "model/text/annotations.h"
#include "model/text/edit-lines.h"
#include "model/text/end-mark.h"
#include "model/text/error.h"

static gboolean
is_kind (const SwText *text, guint number, SwLineKind kind)
{
  return sw_text_get_line (text, number)->kind == kind;
}

/* Above the empty line that stands for a final line end, and above a Ctrl-Z. */
static guint
end_of_text (const SwText *text)
{
  guint end = sw_text_count_lines (text);

  return MIN (end - (sw_text_get_line (text, end - 1)->bytes.length == 0),
              sw_text_count_live_lines (text));
}

static guint
block_start (const SwText *text, SwSectionId id)
{
  if (id == SW_NO_SECTION)
    return end_of_text (text);

  guint header = sw_text_get_first_line (text, id);
  guint start = header;

  while (start > 0 && is_kind (text, start - 1, SW_LINE_COMMENT)
         && !sw_line_ends_file (sw_text_get_line (text, start - 1))
         && !sw_line_is_annotation (sw_text_get_line (text, start - 1)))
    start--;
  /* Comments at the very top are about the file. */
  return start > 0 ? start : header;
}

/* Where a block goes that is put above `before`. */
static guint
place_above (const SwText *text, SwSectionId before)
{
  return MIN (block_start (text, before), end_of_text (text));
}

SwSectionId
sw_text_get_next_section (const SwText *text, SwSectionId id)
{
  guint next = sw_text_get_section_index (text, id) + 1;

  return next < sw_text_count_sections (text) ? sw_text_get_section (text, next)->id
                                              : SW_NO_SECTION;
}

static guint
block_end (const SwText *text, SwSectionId id)
{
  SwSectionId next = sw_text_get_next_section (text, id);

  if (!sw_text_hides_section (text, id))
    return place_above (text, next);
  return next != SW_NO_SECTION ? block_start (text, next) : sw_text_count_lines (text);
}

static guint
above_blanks (const SwText *text, guint number)
{
  while (number > 0 && is_kind (text, number - 1, SW_LINE_BLANK))
    number--;
  return number;
}

GString *
sw_text_copy_block (const SwText *text, SwSectionId id)
{
  GString *block = g_string_new (NULL);
  guint end = above_blanks (text, block_end (text, id));

  for (guint i = block_start (text, id); i < end; i++)
    {
      const SwLine *line = sw_text_get_line (text, i);
      SwSlice bytes = sw_slice_until (line->bytes, SW_END_OF_FILE_MARK);

      g_string_append_len (block, bytes.start, (gssize)bytes.length);
      g_string_append (block, i + 1 < end ? "\n" : "");
    }
  return block;
}

static gboolean
keeps_sections_apart (const SwText *text)
{
  guint n_sections = sw_text_count_sections (text);

  for (guint i = 2; i < n_sections; i++)
    if (is_kind (text, block_start (text, sw_text_get_section (text, i)->id) - 1, SW_LINE_BLANK))
      return TRUE;
  return n_sections <= 2;
}

/* Makes room for a block, with a blank line on the side that sw_edit_remove_section() takes one
 * from, and returns its line. */
static guint
open_gap (SwDocument *document, SwSectionId before)
{
  const SwText *text = sw_document_get_text (document);
  guint number = place_above (text, before);
  gboolean is_last = number == end_of_text (text);

  if (is_last)
    number = above_blanks (text, number);
  if (!keeps_sections_apart (text) || (is_last && number == 0))
    return number;
  sw_edit_insert_lines (document, number, sw_slice (""));
  return number + is_last;
}

SwSectionId
sw_edit_insert_block (SwDocument *document, SwSlice block, SwSectionId before)
{
  guint first = open_gap (document, before);

  sw_edit_insert_lines (document, first, block);

  const SwText *text = sw_document_get_text (document);
  for (guint i = first; i < MIN (first + sw_lines_count (block), sw_text_count_lines (text)); i++)
    if (is_kind (text, i, SW_LINE_HEADER))
      return sw_text_get_line (text, i)->section_id;
  return SW_NO_SECTION;
}

static char *
encode_title (SwDocument *document, const char *title, GError **error)
{
  g_autofree char *bytes
      = sw_encoding_encode (sw_text_get_encoding (sw_document_get_text (document)), title, error);

  if (!bytes)
    return NULL;
  if (!*bytes || strpbrk (title, "]") || strpbrk (bytes, ";\r\n" SW_END_OF_FILE_MARK))
    {
      g_set_error_literal (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE,
                           _("A name must be one line of text, without “]” or “;”"));
      return NULL;
    }
  /* In some encodings the second byte of a character is a bracket. */
  if (strchr (bytes, ']'))
    {
      g_set_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_CHARSET,
                   _("In this file’s encoding the game would read a “]” in “%s”"), title);
      return NULL;
    }
  return g_steal_pointer (&bytes);
}

SwSectionId
sw_edit_add_section (SwDocument *document, const char *title, SwSectionId before, GError **error)
{
  g_autofree char *bytes = encode_title (document, title, error);

  if (!bytes)
    return SW_NO_SECTION;

  g_autofree char *header = g_strconcat ("[", bytes, "]", NULL);
  return sw_edit_insert_block (document, sw_slice (header), before);
}

SwSectionId
sw_edit_ensure_section (SwDocument *document, const char *title, SwSectionId before)
{
  const SwText *text = sw_document_get_text (document);
  const SwSection *section = sw_text_find_section (text, title, 0);

  return section && !sw_text_hides_section (text, section->id)
             ? section->id
             : sw_edit_add_section (document, title, before, NULL);
}

gboolean
sw_edit_set_title (SwDocument *document, SwSectionId id, const char *title, GError **error)
{
  const SwText *text = sw_document_get_text (document);
  const SwSection *section = sw_text_lookup (text, id);

  g_return_val_if_fail (section != NULL && section->title.length > 0, FALSE);

  g_autofree char *bytes = encode_title (document, title, error);
  if (!bytes)
    return FALSE;
  sw_edit_replace_part (document, sw_text_get_first_line (text, id), section->title,
                        sw_slice (bytes));
  return TRUE;
}

static void
add_lines (GPtrArray *lines, const SwText *text, guint start, guint end)
{
  for (guint i = start; i < end; i++)
    g_ptr_array_add (lines, sw_line_ref (sw_text_get_line (text, i)));
}

void
sw_edit_remove_sections (SwDocument *document, const SwSectionId *ids, guint count)
{
  const SwText *text = sw_document_get_text (document);
  int n_sections = (int)sw_text_count_sections (text);
  int low = n_sections, high = 0, last_kept = n_sections - 1;
  g_autofree gboolean *goes = g_new0 (gboolean, n_sections);
  g_autoptr (GPtrArray) kept = sw_lines_new ();

  if (count == 0)
    return;
  for (guint i = 0; i < count; i++)
    {
      int index = sw_text_get_section_index (text, ids[i]);

      g_return_if_fail (index > 0);
      goes[index] = TRUE;
      low = MIN (low, index);
      high = MAX (high, index);
    }
  while (goes[last_kept])
    last_kept--;

  /* The last block has its gap above it, and the blank lines below it are the file's own. */
  guint start = block_start (text, sw_text_get_section (text, low)->id);
  guint end = block_end (text, sw_text_get_section (text, high)->id);

  for (int i = low; i < high; i++)
    {
      SwSectionId id = sw_text_get_section (text, i)->id;

      if (!goes[i])
        add_lines (kept, text, block_start (text, id),
                   i == last_kept ? above_blanks (text, block_end (text, id))
                                  : block_end (text, id));
    }
  if (last_kept < low)
    start = above_blanks (text, start);
  if (last_kept < high)
    end = above_blanks (text, end);
  sw_edit_splice (document, start, end - start, kept);
}

void
sw_edit_remove_section (SwDocument *document, SwSectionId id)
{
  sw_edit_remove_sections (document, &id, 1);
}

void
sw_edit_move_sections (SwDocument *document, const SwSectionId *ids, guint count,
                       SwSectionId before)
{
  const SwText *text = sw_document_get_text (document);
  const char *line_end = sw_text_get_line_end (text, place_above (text, before));
  gboolean has_gaps = keeps_sections_apart (text);
  g_autoptr (GPtrArray) lines = sw_lines_new ();

  for (guint i = 0; i < count; i++)
    {
      if (i > 0 && has_gaps)
        g_ptr_array_add (lines, sw_line_new (sw_text_get_dialect (text), sw_slice (""), line_end,
                                             SW_NO_SECTION));
      add_lines (lines, text, block_start (text, ids[i]),
                 above_blanks (text, block_end (text, ids[i])));
    }
  sw_edit_remove_sections (document, ids, count);
  sw_edit_splice (document, open_gap (document, before), 0, lines);
}

void
sw_edit_move_section (SwDocument *document, SwSectionId id, SwSectionId before)
{
  if (id != before && sw_text_get_next_section (sw_document_get_text (document), id) != before)
    sw_edit_move_sections (document, &id, 1, before);
}
