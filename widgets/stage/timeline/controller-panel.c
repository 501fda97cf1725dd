/* The inspector's panel for a controller's or group's name and layers. */

#include <glib/gi18n.h>

#include "model/stage-editor/outline.h"
#include "model/stage-edits/controllers.h"
#include "widgets/common/controls.h"
#include "widgets/common/encoding-dialog.h"
#include "widgets/stage/timeline/parts.h"

enum
{
  COLUMN_ID,
  COLUMN_TITLE,
  COLUMN_IS_TARGET,
};

#define SW_TYPE_CONTROLLER_PANEL (sw_controller_panel_get_type ())
G_DECLARE_FINAL_TYPE (SwControllerPanel, sw_controller_panel, SW, CONTROLLER_PANEL, GtkBox)

struct _SwControllerPanel
{
  GtkBox parent_instance;

  SwTimelineParts *parts;
  GtkWidget *name, *summary, *list;
  gboolean is_busy; /* loading, or writing what is typed */
};

G_DEFINE_FINAL_TYPE (SwControllerPanel, sw_controller_panel, GTK_TYPE_BOX)

static void
sw_controller_panel_class_init (SwControllerPanelClass *class)
{
}

static void
sw_controller_panel_init (SwControllerPanel *self)
{
}

static SwSectionId
get_id (SwControllerPanel *self)
{
  return sw_selection_get_current (self->parts->selection);
}

static const SwTargets *
get_targets (SwControllerPanel *self)
{
  return sw_find_targets (sw_parts_get_stage (self->parts), get_id (self));
}

static char *
describe_targets (SwControllerPanel *self)
{
  const SwStage *stage = sw_parts_get_stage (self->parts);
  g_autoptr (GArray) layers = sw_list_target_layers (stage, get_id (self));

  if (get_targets (self)->kind == SW_TARGETS_ALL)
    return g_strdup (_("All layers"));
  if (layers->len == 1)
    return sw_outline_dup_title (stage, SW_SECTION_LAYER, sw_ids_get (layers, 0));
  return g_strdup_printf (ngettext ("%u layer", "%u layers", layers->len), layers->len);
}

static gboolean
tick_row (GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer data)
{
  SwControllerPanel *self = data;
  const SwTargets *targets = get_targets (self);
  SwSectionId id;

  gtk_tree_model_get (model, iter, COLUMN_ID, &id, -1);

  const SwLayer *layer = sw_stage_lookup_layer (sw_parts_get_stage (self->parts), id);

  gtk_list_store_set (
      GTK_LIST_STORE (model), iter, COLUMN_IS_TARGET,
      layer && targets->kind == SW_TARGETS_LISTED && sw_targets_include (targets, layer->id), -1);
  return FALSE;
}

static char *
dup_name (SwControllerPanel *self)
{
  const SwText *text = sw_parts_get_stage (self->parts)->text;

  return sw_text_decode (text, sw_section_get_name (sw_text_lookup (text, get_id (self))));
}

static void
load (SwControllerPanel *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), sw_parts_has_one_controller (self->parts));
  if (!sw_parts_has_one_controller (self->parts) || self->is_busy)
    return;

  g_autofree char *name = dup_name (self);
  g_autofree char *summary = describe_targets (self);

  self->is_busy = TRUE;
  gtk_entry_set_text (GTK_ENTRY (self->name), name);
  self->is_busy = FALSE;
  sw_label_update (GTK_LABEL (self->summary), summary);
  if (gtk_widget_get_mapped (self->list))
    gtk_tree_model_foreach (gtk_tree_view_get_model (GTK_TREE_VIEW (self->list)), tick_row, self);
}

static void
name_typed_cb (SwControllerPanel *self)
{
  SwDocument *document = self->parts->document;
  g_autoptr (GError) error = NULL;

  if (self->is_busy)
    return;
  self->is_busy = TRUE;

  g_autofree char *shown = dup_name (self);
  g_autofree char *name = sw_encoding_ask_for_entry (GTK_ENTRY (self->name), document, shown);

  sw_document_begin_merging (document, _("Rename Controller"), "rename-controller");
  sw_document_finish (document, sw_controller_rename (document, get_id (self), name, &error));
  self->is_busy = FALSE;
  sw_parts_report (self->parts, error);
}

/* From front to back, as in the layer list. */
static void
fill_list (SwControllerPanel *self)
{
  const SwStage *stage = sw_parts_get_stage (self->parts);
  g_autoptr (GtkListStore) store
      = gtk_list_store_new (3, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_BOOLEAN);

  for (guint i = stage->n_layers; i-- > 0;)
    {
      SwSectionId id = stage->layers[i].section->id;
      g_autofree char *title = sw_outline_dup_title (stage, SW_SECTION_LAYER, id);

      gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_ID, id, COLUMN_TITLE, title, -1);
    }
  gtk_tree_model_foreach (GTK_TREE_MODEL (store), tick_row, self);
  gtk_tree_view_set_model (GTK_TREE_VIEW (self->list), GTK_TREE_MODEL (store));
  gtk_tree_view_set_search_column (GTK_TREE_VIEW (self->list), COLUMN_TITLE);
}

static void
row_activated_cb (SwControllerPanel *self, GtkTreePath *path)
{
  GtkTreeModel *model = gtk_tree_view_get_model (GTK_TREE_VIEW (self->list));
  g_autoptr (GError) error = NULL;
  GtkTreeIter iter;
  SwSectionId id;

  gtk_tree_model_get_iter (model, &iter, path);
  gtk_tree_model_get (model, &iter, COLUMN_ID, &id, -1);
  if (sw_stage_lookup_layer (sw_parts_get_stage (self->parts), id))
    sw_timeline_toggle_target (self->parts->timeline, id, &error);
  sw_parts_report (self->parts, error);
}

static GtkWidget *
make_chooser (SwControllerPanel *self)
{
  GtkWidget *button = sw_menu_button_new ("");
  GtkWidget *popover = gtk_popover_new (button);
  GtkTreeView *list = g_object_new (GTK_TYPE_TREE_VIEW, "visible", TRUE, "headers-visible", FALSE,
                                    "activate-on-single-click", TRUE, NULL);
  GtkWidget *scrolled = sw_scrolled_new (GTK_WIDGET (list));
  g_autoptr (GList) inside
      = gtk_container_get_children (GTK_CONTAINER (gtk_bin_get_child (GTK_BIN (button))));

  self->list = GTK_WIDGET (list);
  self->summary = inside->data;
  g_object_set (self->summary, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand",
                TRUE, "xalign", 0.0f, NULL);
  sw_widget_set_class (button, GTK_STYLE_CLASS_FLAT, FALSE);
  sw_widget_describe (button, _("Choose Layers"), NULL);
  atk_object_set_name (gtk_widget_get_accessible (self->list), _("Controlled layers"));

  gtk_tree_view_insert_column_with_attributes (
      list, -1, NULL, g_object_new (GTK_TYPE_CELL_RENDERER_TOGGLE, "activatable", FALSE, NULL),
      "active", COLUMN_IS_TARGET, NULL);
  gtk_tree_view_insert_column_with_attributes (
      list, -1, NULL,
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, NULL), "text",
      COLUMN_TITLE, NULL);
  g_object_set (scrolled, "width-request", 240, "height-request", 320, "margin", 4, NULL);
  gtk_container_add (GTK_CONTAINER (popover), scrolled);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (button), popover);
  g_signal_connect_swapped (popover, "show", G_CALLBACK (fill_list), self);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (row_activated_cb), self);
  return button;
}

void
sw_controller_panel_attach (SwTimelineParts *parts)
{
  SwControllerPanel *self = sw_parts_add_panel (parts, SW_TYPE_CONTROLLER_PANEL, G_CALLBACK (load));
  GtkWidget *pick
      = sw_action_set_make_button (parts->panes->actions, "pick-targets", "find-location-symbolic");

  self->parts = parts;
  self->name = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, NULL);
  parts->name_entry = self->name;

  sw_widget_describe (self->name, _("Controller name"), NULL);
  sw_panel_add_row (GTK_WIDGET (self), _("Name"), self->name, NULL);
  sw_panel_add_row (GTK_WIDGET (self), _("Layers"), make_chooser (self), pick);
  gtk_widget_set_hexpand (pick, FALSE);
  g_signal_connect_swapped (self->name, "changed", G_CALLBACK (name_typed_cb), self);
  g_signal_connect_swapped (self->name, "activate", G_CALLBACK (gtk_widget_grab_focus),
                            parts->sheet);
}
