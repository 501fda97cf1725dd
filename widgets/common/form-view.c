#include "widgets/common/form-view.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/common/controls.h"

#define ROW_SPACING 3

typedef struct
{
  GtkWidget *outer; /* an expander, unless the group has no heading */
  GtkWidget *rows;
  guint first, end; /* its keys */
  gboolean was_toggled;
  gboolean is_of_type; /* it holds what is special to the section's type */
} Group;

/* The widgets for one schema as one engine reads it. They are kept, and rows are made when first
 * in sight, so that choosing another layer only fills in values. */
typedef struct
{
  const SwSchema *schema;
  const SwReading *reading;
  GtkWidget *box;
  GPtrArray *groups;
  SwKeyRow **rows; /* by key */
} Sheet;

struct _SwFormView
{
  GtkBox parent_instance;

  SwForm *form;
  SwProblemList *problems;
  GSignalGroup *document_signals;
  GtkWidget *title, *sheets_box;
  GPtrArray *sheets;
  Sheet *sheet;
  Group others;
  GPtrArray *other_rows;
  gboolean is_loading;
};

G_DEFINE_FINAL_TYPE (SwFormView, sw_form_view, GTK_TYPE_BOX)

static guint loaded_signal;

static void
toggled_cb (Group *group)
{
  group->was_toggled = TRUE;
}

static void
build_group (Group *group, const char *heading, GtkWidget *parent)
{
  group->outer = group->rows = sw_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING, "rows");
  if (heading)
    {
      group->outer = gtk_expander_new (heading);
      gtk_container_add (GTK_CONTAINER (group->outer), group->rows);
      g_signal_connect_swapped (group->outer, "activate", G_CALLBACK (toggled_cb), group);
    }
  gtk_container_add (GTK_CONTAINER (parent), group->outer);
}

static void
sheet_free (gpointer data)
{
  Sheet *sheet = data;

  g_ptr_array_unref (sheet->groups);
  g_free (sheet->rows);
  g_free (sheet);
}

static void load (SwFormView *self, gboolean is_new_form);

static void
expanded_cb (SwFormView *self)
{
  if (self->form && !self->is_loading)
    load (self, FALSE);
}

static Sheet *
ensure_sheet (SwFormView *self, const SwSchema *schema, const SwReading *reading)
{
  for (guint i = 0; i < self->sheets->len; i++)
    {
      Sheet *known = g_ptr_array_index (self->sheets, i);

      if (known->schema == schema && known->reading == reading)
        return known;
    }

  Sheet *sheet = g_new (Sheet, 1);
  *sheet = (Sheet){ schema, reading, sw_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL),
                    g_ptr_array_new_with_free_func (g_free), g_new0 (SwKeyRow *, schema->n_keys) };
  for (guint i = 0; i < schema->n_keys;)
    {
      const char *heading = schema->keys[i].heading;
      Group *group = g_new0 (Group, 1);

      group->first = i++;
      while (i < schema->n_keys && !schema->keys[i].heading)
        i++;
      group->end = i;
      build_group (group, heading ? _(heading) : NULL, sheet->box);
      if (heading)
        sw_signal_follow (group->outer, "notify::expanded", expanded_cb, self);
      g_ptr_array_add (sheet->groups, group);
    }
  gtk_container_add (GTK_CONTAINER (self->sheets_box), sheet->box);
  g_ptr_array_add (self->sheets, sheet);
  return sheet;
}

static gboolean
has_values (SwFormView *self, const Group *group)
{
  const SwKey *keys = self->sheet->schema->keys;

  for (guint i = group->first; i < group->end; i++)
    if (sw_form_shows (self->form, &keys[i])
        && sw_form_read (self->form, &keys[i]).origin != SW_ORIGIN_DEFAULT)
      return TRUE;
  return FALSE;
}

/* Returns whether the group is open. One that belongs to a single type opens when that is chosen.
 */
static gboolean
update_fold (SwFormView *self, Group *group, gboolean is_new_form)
{
  const SwKey *key = &self->sheet->schema->keys[group->first];
  gboolean was_of_type = group->is_of_type;

  if (!GTK_IS_EXPANDER (group->outer))
    return TRUE;

  GtkExpander *expander = GTK_EXPANDER (group->outer);

  group->is_of_type
      = key->types != 0 && (key->types & (key->types - 1)) == 0 && sw_form_shows (self->form, key);
  if (is_new_form && !group->was_toggled)
    gtk_expander_set_expanded (expander,
                               group->first == 0 || group->is_of_type || has_values (self, group));
  else if (!is_new_form && group->is_of_type && !was_of_type)
    gtk_expander_set_expanded (expander, TRUE);
  return gtk_expander_get_expanded (expander);
}

static void
load_group (SwFormView *self, Group *group, gboolean is_new_form)
{
  const SwKey *keys = self->sheet->schema->keys;
  gboolean is_open = update_fold (self, group, is_new_form), has_rows = FALSE;
  int index = 0;

  for (guint i = group->first; i < group->end && (is_open || !has_rows); i++)
    {
      SwKeyRow **row = &self->sheet->rows[i];
      gboolean shown = sw_form_shows (self->form, &keys[i]);

      has_rows |= shown;
      if (!is_open || (!shown && !*row))
        continue;
      if (!*row)
        {
          *row = sw_key_row_new (self->form, &keys[i]);
          gtk_container_add (GTK_CONTAINER (group->rows), GTK_WIDGET (*row));
          gtk_box_reorder_child (GTK_BOX (group->rows), GTK_WIDGET (*row), index);
        }
      index++;
      gtk_widget_set_visible (GTK_WIDGET (*row), shown);
      if (shown)
        sw_key_row_load (*row, self->form);
    }
  gtk_widget_set_visible (group->outer, has_rows);
}

static void
load_others (SwFormView *self)
{
  g_autoptr (GPtrArray) entries = sw_form_list_other_entries (self->form);
  const SwText *text = sw_document_get_text (sw_form_get_document (self->form));

  for (guint i = 0; i < entries->len; i++)
    {
      const SwLine *entry = g_ptr_array_index (entries, i);
      g_autofree char *name = sw_text_decode (text, entry->name);

      if (i < self->other_rows->len
          && !g_str_equal (sw_key_row_get_key (g_ptr_array_index (self->other_rows, i))->name,
                           name))
        g_ptr_array_set_size (self->other_rows, (int)i);
      if (i == self->other_rows->len)
        {
          g_ptr_array_add (self->other_rows, sw_key_row_new_unknown (self->form, name));
          gtk_container_add (GTK_CONTAINER (self->others.rows),
                             g_ptr_array_index (self->other_rows, i));
        }
      sw_key_row_load (g_ptr_array_index (self->other_rows, i), self->form);
    }
  g_ptr_array_set_size (self->other_rows, (int)entries->len);
  gtk_widget_set_visible (self->others.outer, entries->len > 0);
}

static void
load (SwFormView *self, gboolean is_new_form)
{
  self->is_loading = TRUE;
  for (guint i = 0; i < self->sheet->groups->len; i++)
    load_group (self, g_ptr_array_index (self->sheet->groups, i), is_new_form);
  self->is_loading = FALSE;
  load_others (self);
  g_signal_emit (self, loaded_signal, 0);
}

static void
document_changed_cb (SwFormView *self)
{
  load (self, FALSE);
}

void
sw_form_view_set_form (SwFormView *self, SwForm *form)
{
  Sheet *sheet
      = form ? ensure_sheet (self, sw_form_get_schema (form), sw_form_get_reading (form)) : NULL;

  if (self->sheet && self->sheet != sheet)
    gtk_widget_hide (self->sheet->box);
  self->sheet = sheet;
  g_set_object (&self->form, form);
  g_signal_group_set_target (self->document_signals, form ? sw_form_get_document (form) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), form != NULL);
  if (!form)
    return;

  sw_document_stop_merging (sw_form_get_document (form));
  sw_label_update (GTK_LABEL (self->title), sw_form_get_title (form));
  gtk_widget_show (sheet->box);
  load (self, TRUE);
}

void
sw_form_view_hide_title (SwFormView *self)
{
  gtk_widget_hide (self->title);
}

SwForm *
sw_form_view_get_form (SwFormView *self)
{
  return self->form;
}

static GPtrArray *
list_rows (SwFormView *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; self->sheet && i < self->sheet->schema->n_keys; i++)
    if (self->sheet->rows[i] && gtk_widget_get_visible (GTK_WIDGET (self->sheet->rows[i])))
      g_ptr_array_add (rows, self->sheet->rows[i]);
  g_ptr_array_extend (rows, self->other_rows, NULL, NULL);
  return rows;
}

SwKeyRow *
sw_form_view_find_row (SwFormView *self, const char *key)
{
  g_autoptr (GPtrArray) rows = list_rows (self);

  for (guint i = 0; i < rows->len; i++)
    if (g_ascii_strcasecmp (sw_key_row_get_key (g_ptr_array_index (rows, i))->name, key) == 0)
      return g_ptr_array_index (rows, i);
  return NULL;
}

static Group *
find_group (SwFormView *self, const char *key)
{
  for (guint i = 0; self->sheet && i < self->sheet->groups->len; i++)
    {
      Group *group = g_ptr_array_index (self->sheet->groups, i);

      for (guint index = group->first; index < group->end; index++)
        if (g_ascii_strcasecmp (self->sheet->schema->keys[index].name, key) == 0)
          return group;
    }
  return NULL;
}

/* On the second frame, when the rows have been laid out. */
static gboolean
scroll_to_row (GtkWidget *row, GdkFrameClock *clock, gpointer has_waited)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (row, GTK_TYPE_VIEWPORT);
  int x, y;

  if (!*(gboolean *)has_waited)
    return *(gboolean *)has_waited = G_SOURCE_CONTINUE;
  if (viewport
      && gtk_widget_translate_coordinates (row, gtk_bin_get_child (GTK_BIN (viewport)), 0, 0, &x,
                                           &y))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), y,
                               y + gtk_widget_get_allocated_height (row));
  return G_SOURCE_REMOVE;
}

gboolean
sw_form_view_reveal (SwFormView *self, const char *key)
{
  Group *group = find_group (self, key);

  if (group && GTK_IS_EXPANDER (group->outer))
    gtk_expander_set_expanded (GTK_EXPANDER (group->outer), TRUE);

  SwKeyRow *row = sw_form_view_find_row (self, key);

  if (!row)
    return FALSE;
  sw_key_row_focus (row);
  gtk_widget_add_tick_callback (GTK_WIDGET (row), scroll_to_row, g_new0 (gboolean, 1), g_free);
  return TRUE;
}

static void
mark_problems (SwFormView *self)
{
  for (guint i = 0; self->sheet && i < self->sheet->schema->n_keys; i++)
    {
      SwKeyRow *row = self->sheet->rows[i];
      const char *key = self->sheet->schema->keys[i].name;

      if (!row)
        continue;

      const SwSection *section = SW_FORM_GET_CLASS (self->form)->find_section (self->form, 0, key);
      const SwProblem *problem
          = section ? sw_problem_list_find (self->problems, section->id, key) : NULL;

      if (problem && problem->severity != SW_SEVERITY_NOTE)
        sw_key_row_set_remark (row, problem->message, sw_severity_get_id (problem->severity));
      else
        sw_key_row_set_remark (row, NULL, NULL);
    }
}

static void
sw_form_view_dispose (GObject *object)
{
  SwFormView *self = SW_FORM_VIEW (object);

  g_clear_object (&self->document_signals);
  self->sheet = NULL;
  g_clear_object (&self->form);
  g_clear_object (&self->problems);
  g_clear_pointer (&self->other_rows, g_ptr_array_unref);
  G_OBJECT_CLASS (sw_form_view_parent_class)->dispose (object);
  g_clear_pointer (&self->sheets, g_ptr_array_unref);
}

static void
sw_form_view_class_init (SwFormViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_form_view_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "formview");
  loaded_signal = sw_signal_new (SW_TYPE_FORM_VIEW, "loaded");
}

static void
sw_form_view_init (SwFormView *self)
{
  self->sheets = g_ptr_array_new_with_free_func (sheet_free);
  self->other_rows = g_ptr_array_new_with_free_func ((GDestroyNotify)gtk_widget_destroy);
  self->document_signals = g_signal_group_new (SW_TYPE_DOCUMENT);
  /* Late, so that whatever the form reads has been derived from the new text. */
  g_signal_group_connect_object (self->document_signals, "changed",
                                 G_CALLBACK (document_changed_cb), self,
                                 G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  self->title = sw_label_new ("", "heading");
  gtk_label_set_max_width_chars (GTK_LABEL (self->title), 1);
  self->sheets_box = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL);
  gtk_container_add (GTK_CONTAINER (self), self->title);
  gtk_container_add (GTK_CONTAINER (self), self->sheets_box);
  build_group (&self->others, _("Other keys"), GTK_WIDGET (self));
  gtk_expander_set_expanded (GTK_EXPANDER (self->others.outer), TRUE);
}

SwFormView *
sw_form_view_new (SwProblemList *problems)
{
  SwFormView *self
      = g_object_new (SW_TYPE_FORM_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->problems = g_object_ref (problems);
  sw_signal_follow (problems, "changed", mark_problems, self);
  g_signal_connect (self, "loaded", G_CALLBACK (mark_problems), NULL);
  return self;
}
