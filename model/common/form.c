#include "model/common/form.h"

#include <glib/gi18n.h>

#include "model/text/edit-entries.h"
#include "model/text/end-mark.h"

typedef struct
{
  SwDocument *document;
  const SwSchema *schema;
  const SwReading *reading;
  guint n_targets;
  char *title;
} SwFormPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SwForm, sw_form, G_TYPE_OBJECT)

#define PRIVATE(self) ((SwFormPrivate *)sw_form_get_instance_private (self))

static const SwSection *
find_section (SwForm *self, guint target, const char *key)
{
  return SW_FORM_GET_CLASS (self)->find_section (self, target, key);
}

static SwSectionId
real_ensure_section (SwForm *self, guint target, const char *key)
{
  const SwSection *section = find_section (self, target, key);

  return section ? section->id : SW_NO_SECTION;
}

static SwValue
real_read (SwForm *self, guint target, const SwKey *key, SwOrigin *origin)
{
  const SwText *text = sw_document_get_text (PRIVATE (self)->document);
  const SwSection *section = find_section (self, target, key->name);
  g_autoptr (SwSection) live = section && section == sw_text_lookup (text, section->id)
                                   ? sw_text_dup_live_section (text, section->id)
                                   : NULL;
  const SwLine *entry
      = sw_reading_get_entry (sw_form_get_reading (self), live ? live : section, key->name);

  *origin = entry && entry->has_separator ? SW_ORIGIN_OWN : SW_ORIGIN_DEFAULT;
  return sw_key_parse (key, PRIVATE (self)->reading, entry);
}

static gboolean
real_shows (SwForm *self, const SwKey *key)
{
  SwFormPrivate *priv = PRIVATE (self);

  for (guint i = 0; key->types && i < priv->n_targets; i++)
    if (!sw_key_suits_type (key, sw_schema_read_type (priv->schema, priv->reading,
                                                      find_section (self, i, key->name))))
      return FALSE;
  return sw_key_is_obeyed (key, priv->reading) || sw_form_read (self, key).origin == SW_ORIGIN_OWN;
}

static void
real_write_numbers (SwForm *self, guint target, const SwKey *key, const double *items)
{
  SwSectionId id = SW_FORM_GET_CLASS (self)->ensure_section (self, target, key->name);

  if (id != SW_NO_SECTION)
    sw_edit_set_numbers (PRIVATE (self)->document, id, key, PRIVATE (self)->reading, items);
}

static gboolean
real_write_text (SwForm *self, guint target, const SwKey *key, const char *utf8, GError **error)
{
  SwSectionId id = SW_FORM_GET_CLASS (self)->ensure_section (self, target, key->name);

  return id == SW_NO_SECTION
         || sw_edit_set_value (PRIVATE (self)->document, id, key->name, utf8, error);
}

static void
real_reset (SwForm *self, guint target, const char *key)
{
  const SwSection *section;

  /* Where sections merge, removing one duplicate uncovers the next. */
  while ((section = find_section (self, target, key))
         && sw_edit_unset (PRIVATE (self)->document, section->id, key))
    continue;
}

static void
sw_form_finalize (GObject *object)
{
  g_clear_object (&PRIVATE (SW_FORM (object))->document);
  g_free (PRIVATE (SW_FORM (object))->title);
  G_OBJECT_CLASS (sw_form_parent_class)->finalize (object);
}

static void
sw_form_class_init (SwFormClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_form_finalize;
  class->ensure_section = real_ensure_section;
  class->read = real_read;
  class->shows = real_shows;
  class->write_numbers = real_write_numbers;
  class->write_text = real_write_text;
  class->reset = real_reset;
}

static void
sw_form_init (SwForm *self)
{
}

void
sw_form_setup (SwForm *self, SwDocument *document, const SwSchema *schema, const SwReading *reading,
               guint n_targets, const char *title)
{
  *PRIVATE (self)
      = (SwFormPrivate){ g_object_ref (document), schema, reading, n_targets, g_strdup (title) };
}

SwDocument *
sw_form_get_document (SwForm *self)
{
  return PRIVATE (self)->document;
}

const SwSchema *
sw_form_get_schema (SwForm *self)
{
  return PRIVATE (self)->schema;
}

const SwReading *
sw_form_get_reading (SwForm *self)
{
  return PRIVATE (self)->reading;
}

const char *
sw_form_get_title (SwForm *self)
{
  return PRIVATE (self)->title;
}

const char *
sw_form_get_caveat (SwForm *self, const SwKey *key)
{
  SwFormClass *class = SW_FORM_GET_CLASS (self);

  return class->get_caveat ? class->get_caveat (self, key) : NULL;
}

GArray *
sw_form_list_named (SwForm *self, const SwKey *key)
{
  return SW_FORM_GET_CLASS (self)->list_named (self, key);
}

char *
sw_form_dup_name (SwForm *self, const SwKey *key, int number, gboolean is_short)
{
  return SW_FORM_GET_CLASS (self)->dup_name (self, key, number, is_short);
}

gboolean
sw_form_shows (SwForm *self, const SwKey *key)
{
  return SW_FORM_GET_CLASS (self)->shows (self, key);
}

SwFormValue
sw_form_read (SwForm *self, const SwKey *key)
{
  SwFormClass *class = SW_FORM_GET_CLASS (self);
  SwFormValue common = { 0 };

  common.value = class->read (self, 0, key, &common.origin);
  for (guint target = 1; target < PRIVATE (self)->n_targets; target++)
    {
      SwOrigin origin;
      SwValue value = class->read (self, target, key, &origin);

      common.origin = MAX (common.origin, origin);
      for (guint i = 0; i < SW_MAX_ITEMS; i++)
        common.mixed[i] |= key->shape.n_items > 0
                               ? !sw_number_same (value.items[i], common.value.items[i])
                               : !sw_slice_equal (value.typed, common.value.typed);
    }
  return common;
}

char *
sw_form_dup_text (SwForm *self, const SwKey *key)
{
  SwSlice typed = sw_form_read (self, key).value.typed;

  return sw_text_decode (sw_document_get_text (PRIVATE (self)->document),
                         key->shape.kind == SW_KIND_QUOTED ? sw_slice_unquote (typed) : typed);
}

GPtrArray *
sw_form_list_other_entries (SwForm *self)
{
  SwFormPrivate *priv = PRIVATE (self);
  const SwSection *section = priv->n_targets == 1 ? find_section (self, 0, "") : NULL;
  int type = sw_schema_read_type (priv->schema, priv->reading, section);
  GPtrArray *entries = g_ptr_array_new ();

  for (guint i = 0; section && i < section->n_lines; i++)
    {
      const SwLine *line = section->lines[i];

      if (!line->has_separator || line->name.length == 0)
        continue;

      const SwKey *key = sw_schema_find_slice (priv->schema, line->name, type);
      g_autofree char *name = sw_slice_dup (line->name);

      if ((!key || !sw_form_shows (self, key)) && sw_section_get_entry (section, name) == line)
        g_ptr_array_add (entries, (gpointer)line);
    }
  return entries;
}

static const char *
label_of (const SwKey *key)
{
  return key->label ? _(key->label) : key->name;
}

static void
begin_change (SwForm *self, const SwKey *key)
{
  /* Translators: an undo step; %s is the name of a value, such as “Delta”. */
  g_autofree char *label = g_strdup_printf (_("Change “%s”"), label_of (key));
  g_autofree char *merge_key = g_strdup_printf ("%p %s", (void *)self, key->name);
  gboolean is_typed = key->shape.kind != SW_KIND_FLAG && key->shape.kind != SW_KIND_CHOICE;

  sw_document_begin_merging (PRIVATE (self)->document, label, is_typed ? merge_key : NULL);
}

void
sw_form_set_numbers (SwForm *self, const SwKey *key, const double *items)
{
  begin_change (self, key);
  for (guint target = 0; target < PRIVATE (self)->n_targets; target++)
    SW_FORM_GET_CLASS (self)->write_numbers (self, target, key, items);
  sw_document_commit (PRIVATE (self)->document);
}

void
sw_form_set_item (SwForm *self, const SwKey *key, guint item, double number)
{
  double items[SW_MAX_ITEMS] = { SW_ABSENT, SW_ABSENT, SW_ABSENT, SW_ABSENT };

  items[item] = number;
  sw_form_set_numbers (self, key, items);
}

void
sw_form_shift_item (SwForm *self, const SwKey *key, guint item, double amount)
{
  begin_change (self, key);
  for (guint target = 0; target < PRIVATE (self)->n_targets; target++)
    {
      double items[SW_MAX_ITEMS] = { SW_ABSENT, SW_ABSENT, SW_ABSENT, SW_ABSENT };
      SwOrigin origin;
      double number = SW_FORM_GET_CLASS (self)->read (self, target, key, &origin).items[item];

      if (!sw_is_given (number))
        continue;
      items[item] = sw_number_round (sw_number_tidy (number) + amount, 6);
      if (key->min < key->max)
        items[item] = CLAMP (items[item], MIN (key->min, number), MAX (key->max, number));
      SW_FORM_GET_CLASS (self)->write_numbers (self, target, key, items);
    }
  sw_document_commit (PRIVATE (self)->document);
}

static void
drop_item (SwForm *self, guint target, const SwKey *key, guint item)
{
  SwOrigin origin;
  SwValue value = SW_FORM_GET_CLASS (self)->read (self, target, key, &origin);
  SwSlice rest = value.typed, last_kept = { 0 };

  if (origin != SW_ORIGIN_OWN || value.count != item + 1)
    return;
  for (guint i = 0; i < item; i++)
    sw_slice_split (&rest, ',', &last_kept);

  g_autofree char *kept
      = sw_text_decode (sw_document_get_text (PRIVATE (self)->document),
                        sw_slice_between (value.typed.start, sw_slice_end (last_kept)));
  SW_FORM_GET_CLASS (self)->write_text (self, target, key, kept, NULL);
}

void
sw_form_drop_item (SwForm *self, const SwKey *key, guint item)
{
  if (item == 0 || key->needs_all_items
      || sw_is_given (sw_key_get_shape (key, PRIVATE (self)->reading)->fallback[item]))
    return;

  begin_change (self, key);
  for (guint target = 0; target < PRIVATE (self)->n_targets; target++)
    drop_item (self, target, key, item);
  sw_document_commit (PRIVATE (self)->document);
}

gboolean
sw_form_set_text (SwForm *self, const SwKey *key, const char *utf8, GError **error)
{
  const char *quote = key->shape.kind == SW_KIND_QUOTED ? "\"" : "";
  g_autofree char *typed = g_strconcat (quote, utf8, quote, NULL);
  gboolean succeeded = TRUE;

  begin_change (self, key);
  for (guint target = 0; succeeded && target < PRIVATE (self)->n_targets; target++)
    succeeded = SW_FORM_GET_CLASS (self)->write_text (self, target, key, typed, error);
  return sw_document_finish (PRIVATE (self)->document, succeeded);
}

void
sw_form_reset (SwForm *self, const SwKey *key)
{
  SwDocument *document = PRIVATE (self)->document;
  /* Translators: an undo step; %s is the name of a value, such as “Delta”. */
  g_autofree char *label = g_strdup_printf (_("Reset “%s”"), label_of (key));
  g_autofree char *name
      = sw_encoding_from_utf8 (sw_text_get_encoding (sw_document_get_text (document)), key->name);

  sw_document_begin (document, label);
  for (guint target = 0; name && target < PRIVATE (self)->n_targets; target++)
    SW_FORM_GET_CLASS (self)->reset (self, target, name);
  sw_document_commit (document);
}
