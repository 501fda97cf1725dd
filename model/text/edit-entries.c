#include "model/text/edit-entries.h"

#include <glib/gi18n.h>

#include "model/text/edit-lines.h"
#include "model/text/end-mark.h"
#include "model/text/error.h"

/* Prose and frame lines can parse as entries too, but set no style; nor does a stray CR, which
 * could break a new line in two. */
static gboolean
is_plain_entry (const SwLine *line)
{
  return line->has_separator && line->name.length > 0
         && !memchr (line->bytes.start, '\r', line->bytes.length)
         && sw_slice_trim (sw_slice_between (sw_slice_end (line->name), line->value.start)).length
                == 1;
}

static const SwLine *
find_entry_above (const SwText *text, guint number, guint first)
{
  while (number-- > first)
    if (is_plain_entry (sw_text_get_line (text, number)))
      return sw_text_get_line (text, number);
  return NULL;
}

static gsize
separator_column (const SwLine *line)
{
  return sw_slice_trim (sw_slice_between (sw_slice_end (line->name), line->value.start)).start
         - line->name.start;
}

/* Padding before the separator lines up a column, so a new key is padded to the same one. */
static gboolean
has_aligned_separators (const SwSection *section, const SwLine *model)
{
  for (guint i = 0; i < section->n_lines; i++)
    {
      const SwLine *line = section->lines[i];

      if (is_plain_entry (line) && separator_column (line) == separator_column (model)
          && separator_column (line) > line->name.length + 1)
        return TRUE;
    }
  return FALSE;
}

static GString *
make_entry (const SwText *text, const SwSection *section, guint number, const char *key,
            const char *value)
{
  const SwLine *model = find_entry_above (text, number, 0);
  GString *entry = g_string_new (NULL);

  if (!model)
    {
      g_string_printf (entry, "%s%s%s", key, section->dialect->usual_separator, value);
      return entry;
    }

  const char *key_end = sw_slice_end (model->name);
  const char *separator = model->name.start + separator_column (model);
  SwSlice after = sw_slice_between (separator + 1, model->value.start);

  g_string_append_len (entry, model->bytes.start, model->name.start - model->bytes.start);
  g_string_append (entry, key);
  if (separator > key_end)
    g_string_append_c (entry, *key_end);
  if (*key_end == ' ' && has_aligned_separators (section, model))
    for (gsize column = strlen (key) + 1; column < separator_column (model); column++)
      g_string_append_c (entry, ' ');
  g_string_append_c (entry, *separator);
  if (after.length > 0 || (model->value.length == 0 && separator > key_end))
    g_string_append_c (entry, after.length > 0 ? after.start[0] : ' ');
  return g_string_append (entry, value);
}

void
sw_edit_set_plain (SwDocument *document, SwSectionId id, const char *key, const char *ascii)
{
  const SwText *text = sw_document_get_text (document);

  g_return_if_fail (sw_text_lookup (text, id) != NULL);

  g_autoptr (SwSection) section = sw_text_dup_live_section (text, id);
  guint first = sw_text_get_first_line (text, id);
  int index = sw_section_find_key (section, key);

  for (guint i = index + 1; index >= 0 && i < section->n_lines; i++)
    if (section->lines[i]->has_separator && sw_line_has_key (section->lines[i], key)
        && sw_section_is_disputed (section))
      sw_edit_replace_part (document, first + i, section->lines[i]->value, sw_slice (ascii));

  if (index >= 0 && section->lines[index]->has_separator)
    {
      sw_edit_replace_part (document, first + index, section->lines[index]->value,
                            sw_slice (ascii));
      return;
    }

  /* Prose that starts with the key hides later duplicates, and a Ctrl-Z all that follows, so the
   * entry goes above them. */
  guint number = first + (index >= 0 ? (guint)index : sw_section_get_content_end (section));
  if (section->end_mark > 0)
    number = MIN (number, first + section->end_mark);

  g_autoptr (GString) entry
      = make_entry (sw_document_get_text (document), section, number, key, ascii);

  sw_edit_insert_lines (document, number, (SwSlice){ entry->str, entry->len });
}

static gboolean
reads_back (const SwDialect *dialect, const char *key, const char *value)
{
  /* The comment shows up an open quote, which would swallow a real one. */
  g_autofree char *bytes = g_strconcat (key, "=", value, ";", NULL);
  g_autoptr (SwLine) line = sw_line_new (dialect, sw_slice (bytes), "", SW_NO_SECTION);

  return *key && !strpbrk (bytes, "\r\n") && line->kind == SW_LINE_ENTRY
         && sw_slice_equal (line->name, sw_slice (key))
         && sw_slice_equal (line->value, sw_slice_trim (sw_slice (value)));
}

gboolean
sw_edit_set_value (SwDocument *document, SwSectionId id, const char *key, const char *value,
                   GError **error)
{
  const SwText *text = sw_document_get_text (document);
  g_autofree char *key_bytes = sw_encoding_encode (sw_text_get_encoding (text), key, error);
  g_autofree char *value_bytes
      = key_bytes ? sw_encoding_encode (sw_text_get_encoding (text), value, error) : NULL;

  if (!value_bytes)
    return FALSE;
  if (!reads_back (sw_text_get_dialect (text), key_bytes, ""))
    {
      g_set_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE, _("“%s” cannot be a key"), key);
      return FALSE;
    }
  if (!reads_back (sw_text_get_dialect (text), key_bytes, value_bytes))
    {
      g_set_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE,
                   _("The value of “%s” must stay on one line, without “;” or an open quote"),
                   key);
      return FALSE;
    }
  sw_edit_set_plain (document, id, key_bytes, g_strstrip (value_bytes));
  return TRUE;
}

static const char *
comma_style (SwSlice typed)
{
  gsize comma = sw_slice_until (typed, ",").length;

  return comma + 1 < typed.length && !sw_is_blank (typed.start[comma + 1]) ? "," : ", ";
}

static void
append_number (GString *tuple, double number)
{
  g_autofree char *digits = sw_number_format (number);

  g_string_append (tuple, digits);
}

static GString *
write_tuple (const double *items, guint n_items, const char *comma)
{
  GString *tuple = g_string_new (NULL);

  while (n_items > 1 && !sw_is_given (items[n_items - 1]))
    n_items--;
  for (guint i = 0; i < n_items; i++)
    {
      g_string_append (tuple, i > 0 ? comma : "");
      append_number (tuple, items[i]);
    }
  return tuple;
}

/* Replaces the items that differ, and adds missing ones only as far as needed. */
static GString *
patch_tuple (const SwValue *value, const double *items, guint n_items)
{
  GString *tuple = g_string_new (NULL);
  SwSlice rest = value->typed;
  SwSlice field;
  guint i = 0;

  while (n_items > 0 && sw_number_same (items[n_items - 1], value->items[n_items - 1]))
    n_items--;

  for (; sw_slice_split (&rest, ',', &field); i++)
    {
      gboolean differs = i < n_items && !sw_number_same (items[i], value->items[i]);
      SwSlice item = sw_slice_trim (field);

      g_string_append_len (tuple, field.start,
                           differs ? item.start - field.start : (gssize)field.length);
      if (differs)
        append_number (tuple, items[i]);
      g_string_append (tuple, rest.start ? "," : "");
    }
  for (; i < n_items; i++)
    {
      g_string_append (tuple, comma_style (value->typed));
      append_number (tuple, items[i]);
    }
  return tuple;
}

static gboolean
holds_items (const SwValue *value, const double *items, guint n_items)
{
  for (guint i = 0; i < n_items; i++)
    if (sw_is_given (items[i]) && !sw_number_same (value->items[i], items[i]))
      return FALSE;
  return TRUE;
}

void
sw_edit_set_numbers (SwDocument *document, SwSectionId id, const SwKey *key,
                     const SwReading *reading, const double *items)
{
  const SwShape *shape = sw_key_get_shape (key, reading);
  double wanted[SW_MAX_ITEMS] = { 0 };

  g_return_if_fail (sw_text_lookup (sw_document_get_text (document), id) != NULL);

  /* `value` points into the section, which the first edit below would free. */
  g_autoptr (SwSection) section = sw_text_dup_live_section (sw_document_get_text (document), id);
  SwValue value = sw_key_read (key, reading, section);

  for (guint i = 0; i < shape->n_items; i++)
    {
      double item = shape->kind == SW_KIND_REAL ? items[i] : round (items[i]);

      wanted[i] = sw_is_given (item) ? item : value.items[i];
    }
  if (holds_items (&value, wanted, shape->n_items)
      && (value.given || !(key->scaling_engines & reading->engine_bit)))
    return;

  if (value.given && value.typed.length > 0)
    {
      g_autoptr (GString) patched = patch_tuple (&value, wanted, shape->n_items);

      sw_edit_set_plain (document, id, key->name, patched->str);

      SwValue now
          = sw_key_read (key, reading, sw_text_lookup (sw_document_get_text (document), id));
      if (holds_items (&now, wanted, shape->n_items))
        return;
    }

  /* There is nothing to patch, or junk in it stops the engine short of the item. */
  g_autoptr (GString) whole = write_tuple (wanted, shape->n_items, comma_style (value.typed));
  sw_edit_set_plain (document, id, key->name, whole->str);
}

gboolean
sw_edit_unset (SwDocument *document, SwSectionId id, const char *key)
{
  const SwSection *found = sw_text_lookup (sw_document_get_text (document), id);

  if (!found)
    return FALSE;

  g_autoptr (SwSection) section = sw_section_ref (found);
  guint first = sw_text_get_first_line (sw_document_get_text (document), id);
  gboolean removed = FALSE;

  for (guint i = section->n_lines; i-- > 0;)
    {
      if (section->lines[i]->has_separator && sw_line_has_key (section->lines[i], key))
        {
          sw_edit_remove_lines (document, first + i, 1);
          removed = TRUE;
        }
    }
  return removed;
}
