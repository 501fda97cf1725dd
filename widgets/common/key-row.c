#include "widgets/common/key-row.h"

#include <glib/gi18n.h>

#include "widgets/common/controls.h"
#include "widgets/common/encoding-dialog.h"
#include "widgets/common/notices.h"
#include "widgets/common/number-entry.h"

#define LABEL_WIDTH 104

typedef struct
{
  void (*build) (SwKeyRow *self, SwForm *form);
  void (*load) (SwKeyRow *self, const SwFormValue *value);
} Editor;

struct _SwKeyRow
{
  GtkBox parent_instance;

  const SwKey *key;
  SwKey unknown_key;
  const Editor *editor;
  SwForm *form;
  gboolean is_loading, is_typing;

  GtkWidget *label, *remark, *fields, *reset;
  GtkWidget *items[SW_MAX_ITEMS];
  guint n_items;
};

G_DEFINE_FINAL_TYPE (SwKeyRow, sw_key_row, GTK_TYPE_BOX)

static const char *
get_label (SwKeyRow *self)
{
  return self->key->label ? _(self->key->label) : self->key->name;
}

static gboolean
stop_merging_cb (SwKeyRow *self)
{
  if (self->form)
    sw_document_stop_merging (sw_form_get_document (self->form));
  return GDK_EVENT_PROPAGATE;
}

static void
add_item (SwKeyRow *self, GtkWidget *item, const char *signal, GCallback callback)
{
  self->items[self->n_items++] = item;
  atk_object_set_name (gtk_widget_get_accessible (item), get_label (self));
  g_signal_connect_swapped (item, signal, callback, self);
  g_signal_connect_swapped (item, "focus-out-event", G_CALLBACK (stop_merging_cb), self);
  gtk_widget_show (item);
  gtk_container_add (GTK_CONTAINER (self->fields), item);
}

static void
write_numbers (SwKeyRow *self, const double *items)
{
  if (!self->is_loading)
    sw_form_set_numbers (self->form, self->key, items);
}

static void
write_text (SwKeyRow *self, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (self->is_loading || !text)
    return;
  self->is_typing = TRUE;
  if (sw_form_set_text (self->form, self->key, text, &error))
    sw_notice_withdraw (GTK_WIDGET (self), "error");
  else
    sw_notice_post_error (GTK_WIDGET (self), error);
  self->is_typing = FALSE;
  sw_widget_set_class (self->items[0], GTK_STYLE_CLASS_ERROR, error != NULL);
}

static const char *
placeholder_for (gboolean mixed)
{
  /* Translators: shown in a narrow field when the selected things have different values. */
  return mixed ? _("mixed") : "";
}

static void
number_typed_cb (SwKeyRow *self, double number, GtkWidget *entry)
{
  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i] == entry)
      sw_form_set_item (self->form, self->key, i, number);
}

static void
emptied_cb (SwKeyRow *self, GtkWidget *entry)
{
  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i] == entry)
      sw_form_drop_item (self->form, self->key, i);
}

static void
build_numbers (SwKeyRow *self, SwForm *form)
{
  const SwKey *key = self->key;
  const SwShape *shape = sw_key_get_shape (key, sw_form_get_reading (form));

  for (guint i = 0; i < shape->n_items; i++)
    {
      GtkWidget *entry
          = sw_number_entry_new (shape->kind != SW_KIND_REAL, key->step, key->min, key->max);

      add_item (self, entry, "number-typed", G_CALLBACK (number_typed_cb));
      g_signal_connect_swapped (entry, "emptied", G_CALLBACK (emptied_cb), self);
      if (key->item_labels && shape->n_items > 1)
        {
          g_autofree char *name
              = g_strdup_printf ("%s: %s", get_label (self), _(key->item_labels[i]));

          sw_widget_describe (entry, name, NULL);
        }
    }
}

static void
load_numbers (SwKeyRow *self, const SwFormValue *value)
{
  for (guint i = 0; i < self->n_items; i++)
    {
      sw_number_entry_show (SW_NUMBER_ENTRY (self->items[i]),
                            value->mixed[i] ? SW_ABSENT : value->value.items[i]);
      gtk_entry_set_placeholder_text (GTK_ENTRY (self->items[i]),
                                      placeholder_for (value->mixed[i]));
    }
}

static void
toggled_cb (SwKeyRow *self, GtkToggleButton *button)
{
  write_numbers (self, (double[SW_MAX_ITEMS]){ gtk_toggle_button_get_active (button) });
}

static void
build_flag (SwKeyRow *self, SwForm *form)
{
  add_item (self, gtk_check_button_new (), "toggled", G_CALLBACK (toggled_cb));
}

static void
load_flag (SwKeyRow *self, const SwFormValue *value)
{
  double flag = value->value.items[0];
  GtkToggleButton *button = GTK_TOGGLE_BUTTON (self->items[0]);

  gtk_toggle_button_set_inconsistent (button, value->mixed[0] || !sw_is_given (flag));
  gtk_toggle_button_set_active (button, sw_is_given (flag) && flag != 0);
}

static void
colour_set_cb (SwKeyRow *self, GtkColorChooser *chooser)
{
  GdkRGBA colour;

  gtk_color_chooser_get_rgba (chooser, &colour);
  write_numbers (self,
                 (double[SW_MAX_ITEMS]){ colour.red * 255, colour.green * 255, colour.blue * 255 });
}

static void
build_colour (SwKeyRow *self, SwForm *form)
{
  add_item (self, gtk_color_button_new (), "color-set", G_CALLBACK (colour_set_cb));
}

static void
load_colour (SwKeyRow *self, const SwFormValue *value)
{
  const double *items = value->value.items;

  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->items[0]),
                              &(GdkRGBA){ items[0] / 255, items[1] / 255, items[2] / 255, 1 });
}

static void
chosen_cb (SwKeyRow *self, GtkComboBox *combo)
{
  write_text (self, gtk_combo_box_get_active_id (combo));
}

static void
build_choice (SwKeyRow *self, SwForm *form)
{
  GtkWidget *combo = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  for (const SwChoice *choice = self->key->choices; choice->word; choice++)
    if (choice->engines == 0 || (choice->engines & sw_form_get_reading (form)->engine_bit))
      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), choice->word, _(choice->label));
  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_object_set (combo, "hexpand", TRUE, "popup-fixed-width", FALSE, NULL);
  sw_widget_ignore_scroll (combo);
  add_item (self, combo, "changed", G_CALLBACK (chosen_cb));
}

static void
load_choice (SwKeyRow *self, const SwFormValue *value)
{
  double choice = value->value.items[0];

  gtk_combo_box_set_active_id (
      GTK_COMBO_BOX (self->items[0]),
      choice >= 0 && !value->mixed[0] ? self->key->choices[(int)choice].word : NULL);
}

static void
text_changed_cb (SwKeyRow *self, GtkEntry *entry)
{
  if (self->is_loading || self->is_typing)
    return;

  g_autoptr (SwKeyRow) kept = g_object_ref (self);
  g_autoptr (SwForm) form = g_object_ref (self->form);
  g_autofree char *shown = sw_form_dup_text (form, self->key);

  self->is_typing = TRUE;
  g_autofree char *text = sw_encoding_ask_for_entry (entry, sw_form_get_document (form), shown);
  self->is_typing = FALSE;
  if (gtk_widget_get_parent (GTK_WIDGET (kept)))
    write_text (self, text);
}

static void
build_text (SwKeyRow *self, SwForm *form)
{
  add_item (
      self,
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 2, "max-width-chars", 2, "hexpand", TRUE, NULL),
      "changed", G_CALLBACK (text_changed_cb));
}

static void
load_text (SwKeyRow *self, const SwFormValue *value)
{
  g_autofree char *text = sw_form_dup_text (self->form, self->key);

  if (self->is_typing)
    return;
  gtk_entry_set_text (GTK_ENTRY (self->items[0]), value->mixed[0] ? "" : text);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->items[0]), placeholder_for (value->mixed[0]));
  sw_widget_set_class (self->items[0], GTK_STYLE_CLASS_ERROR, FALSE);
}

static const Editor editors[] = {
  [SW_KIND_INTEGER] = { build_numbers, load_numbers },
  [SW_KIND_REAL] = { build_numbers, load_numbers },
  [SW_KIND_FLAG] = { build_flag, load_flag },
  [SW_KIND_COLOUR] = { build_colour, load_colour },
  [SW_KIND_CHOICE] = { build_choice, load_choice },
  [SW_KIND_TEXT] = { build_text, load_text },
  [SW_KIND_QUOTED] = { build_text, load_text },
  [SW_KIND_PATH] = { build_text, load_text },
  [SW_KIND_LIST] = { build_text, load_text },
};

static void
reset_cb (SwKeyRow *self)
{
  /* Resetting an unknown key removes its row. */
  g_autoptr (SwKeyRow) alive = g_object_ref (self);

  sw_form_reset (alive->form, alive->key);
}

static void
sw_key_row_finalize (GObject *object)
{
  SwKeyRow *self = SW_KEY_ROW (object);

  g_clear_object (&self->form);
  g_free ((char *)self->unknown_key.name);
  G_OBJECT_CLASS (sw_key_row_parent_class)->finalize (object);
}

static void
sw_key_row_class_init (SwKeyRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_key_row_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "keyrow");
}

static void
sw_key_row_init (SwKeyRow *self)
{
  GtkWidget *head = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 2, NULL);

  self->label = sw_label_new ("", NULL);
  g_object_set (self->label, "max-width-chars", 1, "wrap", TRUE, "lines", 2, NULL);
  self->remark = gtk_image_new_from_icon_name ("dialog-warning-symbolic", GTK_ICON_SIZE_MENU);
  self->fields = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, GTK_STYLE_CLASS_LINKED);
  self->reset = sw_icon_button_new ("edit-clear-symbolic", _("Reset, removing its line"));
  g_signal_connect_swapped (self->reset, "clicked", G_CALLBACK (reset_cb), self);

  gtk_widget_set_size_request (head, LABEL_WIDTH, -1);
  gtk_widget_set_valign (self->fields, GTK_ALIGN_CENTER);
  gtk_widget_set_valign (self->reset, GTK_ALIGN_CENTER);
  gtk_box_pack_start (GTK_BOX (head), self->label, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (head), self->remark, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (self), head, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (self), self->fields, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (self), self->reset, FALSE, FALSE, 0);
  g_object_set (self, "spacing", 2, "visible", TRUE, NULL);
}

static SwKeyRow *
build (SwKeyRow *self, SwForm *form, const SwKey *key, const char *caveat)
{
  g_autoptr (GString) help = g_string_new (key->name);

  if (key->unit)
    g_string_append_printf (help, " (%s)", _(key->unit));
  g_string_append_printf (help, "\n%s", _(key->help));
  if (caveat)
    g_string_append_printf (help, "\n%s", caveat);
  if (key->caveat)
    g_string_append_printf (help, "\n%s", _(key->caveat));

  self->key = key;
  self->editor = &editors[key->shape.kind];
  self->editor->build (self, form);
  gtk_label_set_text (GTK_LABEL (self->label), get_label (self));
  sw_widget_set_class (self->label, "caveat", caveat != NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), help->str);
  return self;
}

SwKeyRow *
sw_key_row_new (SwForm *form, const SwKey *key)
{
  return build (g_object_new (SW_TYPE_KEY_ROW, NULL), form, key, sw_form_get_caveat (form, key));
}

SwKeyRow *
sw_key_row_new_unknown (const char *name)
{
  SwKeyRow *self = g_object_new (SW_TYPE_KEY_ROW, NULL);

  self->unknown_key = (SwKey){
    .name = g_strdup (name),
    .help = N_("This key has no known effect here. It is kept as it is."),
    .shape = { SW_KIND_TEXT },
  };
  return build (self, NULL, &self->unknown_key, NULL);
}

const SwKey *
sw_key_row_get_key (SwKeyRow *self)
{
  return self->key;
}

void
sw_key_row_load (SwKeyRow *self, SwForm *form)
{
  SwFormValue value = sw_form_read (form, self->key);

  g_set_object (&self->form, form);
  self->is_loading = TRUE;
  self->editor->load (self, &value);
  self->is_loading = FALSE;

  sw_widget_set_class (GTK_WIDGET (self), "default", value.origin == SW_ORIGIN_DEFAULT);
  sw_widget_set_class (GTK_WIDGET (self), "inherited", value.origin == SW_ORIGIN_INHERITED);
  gtk_widget_set_sensitive (self->reset, value.origin == SW_ORIGIN_OWN);
}

void
sw_key_row_set_remark (SwKeyRow *self, const char *message, const char *style_class)
{
  static const char *const classes[] = { GTK_STYLE_CLASS_ERROR, GTK_STYLE_CLASS_WARNING };

  gtk_widget_set_visible (self->remark, message != NULL);
  gtk_widget_set_tooltip_text (self->remark, message);
  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    sw_widget_set_class (self->remark, classes[i], g_strcmp0 (style_class, classes[i]) == 0);
}
