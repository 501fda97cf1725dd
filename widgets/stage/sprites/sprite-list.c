#include "widgets/stage/sprites/sprite-list.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/stage-editor/outline.h"
#include "model/stage-editor/sprite-listing.h"
#include "widgets/common/controls.h"
#include "widgets/stage/sprites/sprite-cells.h"

struct _SwSpriteList
{
  GtkBox parent_instance;

  SwStageEditor *editor;
  SwSpriteBank *bank;
  SwSpriteCells *cells;
  GArray *selected;
  SwSectionId followed;
  gboolean is_syncing;

  GtkWidget *search, *scrolled, *empty_hint, *search_hint;
  GtkTreeView *view;
  GtkListStore *store;
};

G_DEFINE_FINAL_TYPE (SwSpriteList, sw_sprite_list, GTK_TYPE_BOX)

static guint changed_signal, activated_signal;

static void
collect_index (GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer indices)
{
  guint index = sw_sprite_cells_get_index (model, iter);

  g_array_append_val (indices, index);
}

static void
read_selection (SwSpriteList *self)
{
  if (self->is_syncing || gtk_widget_in_destruction (GTK_WIDGET (self)))
    return;
  g_array_set_size (self->selected, 0);
  gtk_tree_selection_selected_foreach (gtk_tree_view_get_selection (self->view), collect_index,
                                       self->selected);
  g_signal_emit (self, changed_signal, 0);
}

/* Rows are reused, so that the list keeps its scroll position. */
static void
fill_rows (SwSpriteList *self, const GArray *indices, const gboolean *is_selected)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (self->view);
  GtkTreeIter iter;
  gboolean has_row = gtk_tree_model_get_iter_first (GTK_TREE_MODEL (self->store), &iter);
  gboolean is_shaded = TRUE;
  int group = -1;

  gtk_tree_selection_unselect_all (selection);
  for (guint i = 0; i < indices->len; i++)
    {
      guint index = g_array_index (indices, guint, i);

      is_shaded ^= sw_sprite_bank_get (self->bank, index)->number.group != group;
      group = sw_sprite_bank_get (self->bank, index)->number.group;
      if (has_row)
        gtk_list_store_set (self->store, &iter, SW_SPRITE_COLUMN_INDEX, index,
                            SW_SPRITE_COLUMN_IS_SHADED, is_shaded, -1);
      else
        gtk_list_store_insert_with_values (self->store, &iter, -1, SW_SPRITE_COLUMN_INDEX, index,
                                           SW_SPRITE_COLUMN_IS_SHADED, is_shaded, -1);
      if (is_selected[index])
        gtk_tree_selection_select_iter (selection, &iter);
      has_row = has_row && gtk_tree_model_iter_next (GTK_TREE_MODEL (self->store), &iter);
    }
  while (has_row)
    has_row = gtk_list_store_remove (self->store, &iter);
}

/* An edit that keeps the count keeps the indices; any other keeps the numbers. */
static gboolean *
carry_selection (SwSpriteList *self, SwSpriteBank *old)
{
  guint count = sw_sprite_bank_count (self->bank);
  gboolean *is_selected = g_new0 (gboolean, count + 1);

  for (guint i = 0; i < self->selected->len; i++)
    {
      guint index = g_array_index (self->selected, guint, i);
      const SwSprite *same
          = sw_sprite_bank_find (self->bank, sw_sprite_bank_get (old, index)->number);

      if (count == sw_sprite_bank_count (old))
        is_selected[index] = TRUE;
      else if (same)
        is_selected[same - sw_sprite_bank_get (self->bank, 0)] = TRUE;
    }
  return is_selected;
}

static void
refill (SwSpriteList *self)
{
  g_autoptr (SwSpriteBank) old = g_steal_pointer (&self->bank);
  const char *search = gtk_entry_get_text (GTK_ENTRY (self->search));

  g_set_object (&self->bank, sw_stage_editor_get_sprites (self->editor));

  guint count = sw_sprite_bank_count (self->bank);
  SwSpriteListing listing = *search ? sw_sprite_cells_get_listing (self->cells)
                                    : (SwSpriteListing){ .bank = self->bank };
  g_autoptr (GArray) indices = sw_sprite_listing_find (&listing, search);
  g_autofree gboolean *is_selected = carry_selection (self, old);

  self->is_syncing = TRUE;
  fill_rows (self, indices, is_selected);
  self->is_syncing = FALSE;
  gtk_widget_set_visible (self->scrolled, indices->len > 0);
  gtk_widget_set_visible (self->empty_hint, count == 0);
  gtk_widget_set_visible (self->search_hint, count > 0 && indices->len == 0);
  read_selection (self);
}

static void
stage_changed_cb (SwSpriteList *self)
{
  if (self->bank != sw_stage_editor_get_sprites (self->editor))
    refill (self);
}

static void
search_changed_cb (SwSpriteList *self)
{
  refill (self);
  if (self->selected->len == 0)
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), 0);
}

static void
row_activated_cb (SwSpriteList *self)
{
  g_signal_emit (self, activated_signal, 0);
}

static void
drag_begin_cb (SwSpriteList *self, GdkDragContext *context)
{
  const SwSprite *sprite = sw_sprite_list_get_single (self, NULL);
  cairo_surface_t *surface = sprite ? sw_sprite_cells_get_thumbnail (self->cells, sprite) : NULL;

  if (surface)
    gtk_drag_set_icon_surface (context, surface);
}

/* GTK drops nothing unless there is some data. */
static void
drag_data_get_cb (SwSpriteList *self, GdkDragContext *context, GtkSelectionData *data)
{
  gtk_selection_data_set (data, gtk_selection_data_get_target (data), 8, (const guchar *)"", 1);
}

static void
select_indices (SwSpriteList *self, guint first, guint end)
{
  g_array_set_size (self->selected, 0);
  for (guint index = first; index < end; index++)
    g_array_append_val (self->selected, index);
  refill (self);

  GList *rows
      = gtk_tree_selection_get_selected_rows (gtk_tree_view_get_selection (self->view), NULL);
  if (rows && !rows->next)
    gtk_tree_view_set_cursor (self->view, rows->data, NULL, FALSE);
  else if (rows)
    gtk_tree_view_scroll_to_cell (self->view, rows->data, NULL, FALSE, 0, 0);
  g_list_free_full (rows, (GDestroyNotify)gtk_tree_path_free);
}

/* Choosing a layer chooses its sprite, unless that would take the user's own choice away. */
static void
follow_layer (SwSpriteList *self)
{
  SwSectionId id = sw_selection_get_current (sw_stage_editor_get_selection (self->editor));
  const SwSprite *sprite
      = sw_outline_find_sprite (sw_stage_editor_get_stage (self->editor), self->bank, id);

  if (!sprite || gtk_widget_is_focus (GTK_WIDGET (self->view))
      || !gtk_widget_get_mapped (GTK_WIDGET (self)) || id == self->followed)
    return;

  guint index = sprite - sw_sprite_bank_get (self->bank, 0);
  self->followed = id;
  select_indices (self, index, index + 1);
}

static void
sw_sprite_list_finalize (GObject *object)
{
  SwSpriteList *self = SW_SPRITE_LIST (object);

  g_clear_object (&self->editor);
  g_clear_object (&self->bank);
  g_clear_object (&self->cells);
  g_clear_object (&self->store);
  g_array_unref (self->selected);
  G_OBJECT_CLASS (sw_sprite_list_parent_class)->finalize (object);
}

static void
sw_sprite_list_class_init (SwSpriteListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_sprite_list_finalize;
  changed_signal = sw_signal_new (SW_TYPE_SPRITE_LIST, "changed");
  activated_signal = sw_signal_new (SW_TYPE_SPRITE_LIST, "activated");
}

static void
build_view (SwSpriteList *self)
{
  static const GtkTargetEntry target = { SW_SPRITES_TARGET, GTK_TARGET_SAME_APP };

  self->store = gtk_list_store_new (2, G_TYPE_UINT, G_TYPE_BOOLEAN);
  self->view = g_object_new (GTK_TYPE_TREE_VIEW, "model", self->store, "headers-visible", FALSE,
                             "fixed-height-mode", TRUE, "enable-search", FALSE, "has-tooltip", TRUE,
                             "visible", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self->view)), _("Sprite list"));
  gtk_tree_selection_set_mode (gtk_tree_view_get_selection (self->view), GTK_SELECTION_MULTIPLE);
  gtk_tree_view_enable_model_drag_source (self->view, GDK_BUTTON1_MASK, &target, 1,
                                          GDK_ACTION_COPY);

  sw_signal_follow (gtk_tree_view_get_selection (self->view), "changed", read_selection, self);
  sw_signal_follow (self->view, "row-activated", row_activated_cb, self);
  sw_signal_follow (self->view, "drag-data-get", drag_data_get_cb, self);
  g_signal_connect_object (self->view, "drag-begin", G_CALLBACK (drag_begin_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
sw_sprite_list_init (SwSpriteList *self)
{
  self->selected = g_array_new (FALSE, FALSE, sizeof (guint));
  build_view (self);
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"), "margin", 6,
                               "width-chars", 4, "visible", TRUE, NULL);
  self->scrolled = sw_scrolled_new (GTK_WIDGET (self->view));
  self->empty_hint
      = sw_hint_new ("image-x-generic-symbolic",
                     _("Drop pictures here, or on the canvas to make layers of them."));
  self->search_hint = sw_hint_new ("edit-find-symbolic", _("No sprite matches. Try other words."));
  sw_widget_describe (self->search, _("Search sprites"),
                      _("Search by number, size, format, or the layer that uses it"));
  sw_signal_follow (self->search, "search-changed", search_changed_cb, self);

  gtk_container_add (GTK_CONTAINER (self), self->search);
  gtk_box_pack_start (GTK_BOX (self), self->scrolled, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (self), self->empty_hint, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (self), self->search_hint, TRUE, TRUE, 0);
}

SwSpriteList *
sw_sprite_list_new (SwStageEditor *editor)
{
  SwSpriteList *self = g_object_new (SW_TYPE_SPRITE_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "visible", TRUE, NULL);

  self->editor = g_object_ref (editor);
  self->cells = sw_sprite_cells_new (self->view, editor);
  refill (self);
  sw_signal_follow (editor, "stage-changed", stage_changed_cb, self);
  sw_signal_follow (sw_stage_editor_get_selection (editor), "changed", follow_layer, self);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_layer), NULL);
  return self;
}

GtkWidget *
sw_sprite_list_get_view (SwSpriteList *self)
{
  return GTK_WIDGET (self->view);
}

const GArray *
sw_sprite_list_get_selected (SwSpriteList *self)
{
  return self->selected;
}

const SwSprite *
sw_sprite_list_get_single (SwSpriteList *self, guint *index)
{
  if (self->selected->len != 1)
    return NULL;
  if (index)
    *index = g_array_index (self->selected, guint, 0);
  return sw_sprite_bank_get (self->bank, g_array_index (self->selected, guint, 0));
}

void
sw_sprite_list_select_from (SwSpriteList *self, guint first)
{
  gtk_entry_set_text (GTK_ENTRY (self->search), "");
  select_indices (self, first, sw_sprite_bank_count (self->bank));
}
