#include "widgets/stage/layer-list.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/text/ids.h"
#include "widgets/common/controls.h"
#include "widgets/stage/layer-cells.h"

struct _SwLayerList
{
  GtkBox parent_instance;

  SwStageEditor *editor;
  GtkWidget *search;
  GtkTreeView *view;
  SwLayerCells *cells;
  GtkListStore *store; /* points into `rows` */
  GArray *rows;
  guint open_folders;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (SwLayerList, sw_layer_list, GTK_TYPE_BOX)

static guint rename_signal;

const SwOutlineRow *
sw_layer_list_get_row (SwLayerList *self, int index)
{
  return index >= 0 && (guint)index < self->rows->len
             ? &g_array_index (self->rows, SwOutlineRow, index)
             : NULL;
}

static const SwOutlineRow *
get_row_at (SwLayerList *self, GtkTreePath *path)
{
  return sw_layer_list_get_row (self, gtk_tree_path_get_indices (path)[0]);
}

const SwOutlineRow *
sw_layer_list_get_row_at (SwLayerList *self, double y)
{
  g_autoptr (GtkTreePath) path = NULL;

  gtk_tree_view_get_path_at_pos (self->view, 0, (int)y, &path, NULL, NULL, NULL);
  return path ? get_row_at (self, path) : NULL;
}

static GtkTreePath *
find_path (SwLayerList *self, SwSectionId id)
{
  const SwOutlineRow *row;

  for (int i = 0; (row = sw_layer_list_get_row (self, i)); i++)
    if (row->type == SW_ROW_SECTION && row->id == id)
      return gtk_tree_path_new_from_indices (i, -1);
  return NULL;
}

GdkRectangle
sw_layer_list_locate (SwLayerList *self, SwSectionId id)
{
  g_autoptr (GtkTreePath) path = find_path (self, id);
  GdkRectangle area;

  gtk_tree_view_get_background_area (self->view, path, NULL, &area);
  if (area.y < 0 || area.y > gtk_widget_get_allocated_height (GTK_WIDGET (self->view)))
    area.y = 0;
  return (GdkRectangle){ 0, area.y, gtk_widget_get_allocated_width (GTK_WIDGET (self->view)),
                         area.height };
}

static void
mark_selected_rows (SwLayerList *self, gboolean reveal)
{
  SwSelection *selection = sw_stage_editor_get_selection (self->editor);
  GtkTreeSelection *marked = gtk_tree_view_get_selection (self->view);

  self->is_syncing = TRUE;
  gtk_tree_selection_unselect_all (marked);
  for (int i = 0; i < (int)self->rows->len; i++)
    {
      const SwOutlineRow *row = sw_layer_list_get_row (self, i);

      if (row->type != SW_ROW_SECTION || !sw_selection_contains (selection, row->id))
        continue;

      g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (i, -1);
      if (reveal && sw_selection_count (selection) == 1)
        gtk_tree_view_set_cursor (self->view, path, NULL, FALSE);
      else
        gtk_tree_selection_select_path (marked, path);
    }
  self->is_syncing = FALSE;
}

void
sw_layer_list_reveal_selection (SwLayerList *self)
{
  g_autoptr (GtkTreePath) path
      = find_path (self, sw_selection_get_current (sw_stage_editor_get_selection (self->editor)));

  mark_selected_rows (self, TRUE);
  if (path)
    gtk_tree_view_scroll_to_cell (self->view, path, NULL, FALSE, 0, 0);
}

/* Rows are reused, so that the list keeps its scroll position. */
static void
fill_store (SwLayerList *self)
{
  GtkTreeModel *model = GTK_TREE_MODEL (self->store);
  GtkTreeIter iter;
  gboolean has_row = gtk_tree_model_get_iter_first (model, &iter);

  for (int i = 0; i < (int)self->rows->len; i++)
    {
      if (!has_row)
        gtk_list_store_append (self->store, &iter);
      gtk_list_store_set (self->store, &iter, 0, sw_layer_list_get_row (self, i), -1);
      has_row = has_row && gtk_tree_model_iter_next (model, &iter);
    }
  while (has_row)
    has_row = gtk_list_store_remove (self->store, &iter);
}

static void
refill (SwLayerList *self)
{
  g_autoptr (GArray) rows
      = sw_outline_build (sw_stage_editor_get_stage (self->editor),
                          gtk_entry_get_text (GTK_ENTRY (self->search)), self->open_folders);

  if (self->rows && rows->len == self->rows->len
      && memcmp (rows->data, self->rows->data, rows->len * sizeof (SwOutlineRow)) == 0)
    return;

  g_autoptr (GArray) old_rows = self->rows;
  self->rows = g_steal_pointer (&rows);
  self->is_syncing = TRUE;
  fill_store (self);
  mark_selected_rows (self, FALSE);
}

static void
follow_edit (SwLayerList *self)
{
  refill (self);
  sw_layer_cells_follow_edit (self->cells);
}

static void
follow_selection (SwLayerList *self)
{
  SwSectionId current = sw_selection_get_current (sw_stage_editor_get_selection (self->editor));
  SwSectionKind kind = sw_stage_editor_get_kind (self->editor, current);

  if (self->is_syncing)
    return;
  if (current != SW_NO_SECTION && kind < SW_N_SETTINGS_SECTIONS)
    self->open_folders |= sw_folder_holding (kind);
  refill (self);
  sw_layer_list_reveal_selection (self);
}

static void
collect_id (GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer ids)
{
  g_array_append_val (ids, sw_layer_cells_get_row (model, iter)->id);
}

static void
rows_marked_cb (SwLayerList *self, GtkTreeSelection *marked)
{
  if (self->is_syncing || gtk_widget_in_destruction (GTK_WIDGET (self)))
    return;

  g_autoptr (GArray) ids = sw_ids_new ();

  gtk_tree_selection_selected_foreach (marked, collect_id, ids);
  self->is_syncing = TRUE;
  sw_selection_set (sw_stage_editor_get_selection (self->editor), (SwSectionId *)ids->data,
                    ids->len);
  self->is_syncing = FALSE;
}

static gboolean
can_mark_row (GtkTreeSelection *marked, GtkTreeModel *model, GtkTreePath *path, gboolean is_marked,
              gpointer self)
{
  return is_marked || get_row_at (self, path)->type == SW_ROW_SECTION;
}

static void
row_activated_cb (SwLayerList *self, GtkTreePath *path)
{
  const SwOutlineRow *row = get_row_at (self, path);

  if (row->type != SW_ROW_FOLDER)
    return;
  self->open_folders ^= SW_BIT (row->id);
  refill (self);
}

static gboolean
press_cb (SwLayerList *self, GdkEventButton *event)
{
  const SwOutlineRow *row = sw_layer_list_get_row_at (self, event->y);

  if (!row || !sw_outline_row_is_layer (row) || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  if (sw_layer_cells_press (self->cells, row, event))
    return GDK_EVENT_STOP;
  if (event->type != GDK_2BUTTON_PRESS || (event->state & gtk_accelerator_get_default_mod_mask ()))
    return GDK_EVENT_PROPAGATE;
  g_signal_emit (self, rename_signal, 0);
  return GDK_EVENT_STOP;
}

static void
sw_layer_list_finalize (GObject *object)
{
  SwLayerList *self = SW_LAYER_LIST (object);

  sw_layer_cells_free (self->cells);
  g_clear_object (&self->editor);
  g_clear_object (&self->store);
  g_clear_pointer (&self->rows, g_array_unref);
  G_OBJECT_CLASS (sw_layer_list_parent_class)->finalize (object);
}

static void
sw_layer_list_class_init (SwLayerListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_layer_list_finalize;
  rename_signal = sw_signal_new (SW_TYPE_LAYER_LIST, "rename-asked");
}

static void
sw_layer_list_init (SwLayerList *self)
{
  self->store = gtk_list_store_new (1, G_TYPE_POINTER);
  self->view = g_object_new (GTK_TYPE_TREE_VIEW, "model", self->store, "headers-visible", FALSE,
                             "fixed-height-mode", TRUE, "enable-search", FALSE,
                             "activate-on-single-click", TRUE, "visible", TRUE, NULL);
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"), "margin", 6,
                               "width-chars", 4, "visible", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self->view)), _("Layer list"));
  sw_widget_describe (self->search, _("Search layers"), NULL);

  GtkTreeSelection *marked = gtk_tree_view_get_selection (self->view);
  gtk_tree_selection_set_mode (marked, GTK_SELECTION_MULTIPLE);
  gtk_tree_selection_set_select_function (marked, can_mark_row, self, NULL);

  sw_signal_follow (marked, "changed", rows_marked_cb, self);
  sw_signal_follow (self->view, "row-activated", row_activated_cb, self);
  sw_signal_follow (self->view, "button-press-event", press_cb, self);
  sw_signal_follow (self->search, "search-changed", refill, self);
  gtk_container_add (GTK_CONTAINER (self), self->search);
  gtk_container_add (GTK_CONTAINER (self), sw_scrolled_new (GTK_WIDGET (self->view)));
}

SwLayerList *
sw_layer_list_new (SwStageEditor *editor)
{
  SwLayerList *self = g_object_new (SW_TYPE_LAYER_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "visible", TRUE, NULL);

  self->editor = g_object_ref (editor);
  self->cells = sw_layer_cells_new (self->view, editor);
  refill (self);
  sw_signal_follow (editor, "stage-changed", follow_edit, self);
  sw_signal_follow (sw_stage_editor_get_selection (editor), "changed", follow_selection, self);
  return self;
}

GtkTreeView *
sw_layer_list_get_view (SwLayerList *self)
{
  return self->view;
}
