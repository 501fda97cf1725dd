#include "widgets/stage/row-drag.h"

#include "widgets/common/drag.h"

/* Within this many pixels of its top or bottom the list scrolls, faster the further out. */
#define SCROLL_MARGIN 18
#define SCROLL_GAIN 0.4

/* Further than usual, as a slip while choosing a row must not reorder the file. */
#define THRESHOLD 9

/* This share of a folder's row, at its top and bottom, drops beside it and not into it. */
#define EDGE 0.25

typedef struct
{
  SwLayerList *list;
  GtkTreeView *view;
  SwRowsDropped dropped;
  gpointer data;

  SwDrag drag;
  int pressed;    /* the row's index */
  guint scroller; /* runs while rows are being dragged */
} Rows;

static gboolean
takes_drop (const SwOutlineRow *row)
{
  return row && (row->type == SW_ROW_PLAYERS || row->n_layers > 0);
}

/* The gap nearest to the pointer. Above and below the layers, that is their first or last. */
static SwRowDrop
find_gap (Rows *self, int *index)
{
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self->view));
  double y = CLAMP (self->drag.at.y, 0, height - 1);
  const SwOutlineRow *under = sw_layer_list_get_row_at (self->list, y);
  const SwOutlineRow *row;

  /* The players' row is always there to be found. */
  *index = -1;
  for (int i = 0; (row = sw_layer_list_get_row (self->list, i)); i++)
    if (takes_drop (row) && (*index < 0 || !under || row <= under))
      *index = i;

  const SwOutlineRow *found = sw_layer_list_get_row (self->list, *index);
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (*index, -1);
  GdkRectangle area;

  gtk_tree_view_get_background_area (self->view, path, NULL, &area);

  double share = (y - area.y) / area.height;
  SwRowDrop drop = { *found, share < 0.5, found->under == SW_ROW_FOLDER && share < 1 };

  /* What lies just below an open row is its own first layer. */
  drop.is_above |= found->is_open;
  if (found->type == SW_ROW_FOLDER && share > EDGE && (found->is_open || share < 1 - EDGE))
    drop.is_above = drop.is_inside = TRUE;
  return drop;
}

static void
show_gap (Rows *self)
{
  int index;
  SwRowDrop drop = find_gap (self, &index);
  GtkTreeViewDropPosition beside
      = drop.is_above ? GTK_TREE_VIEW_DROP_BEFORE : GTK_TREE_VIEW_DROP_AFTER;
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (index, -1);

  gtk_tree_view_set_drag_dest_row (self->view, path,
                                   drop.row.type == SW_ROW_FOLDER && drop.is_inside
                                       ? GTK_TREE_VIEW_DROP_INTO_OR_BEFORE
                                       : beside);
}

static gboolean
scroll_cb (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  Rows *self = data;
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  double low = gtk_widget_get_allocated_height (view) - SCROLL_MARGIN;
  double beyond = self->drag.at.y - CLAMP (self->drag.at.y, SCROLL_MARGIN, low);

  if (beyond != 0)
    {
      gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + beyond * SCROLL_GAIN);
      show_gap (self);
    }
  return G_SOURCE_CONTINUE;
}

static void
set_cursor (Rows *self, const char *name)
{
  GdkWindow *window = gtk_tree_view_get_bin_window (self->view);
  g_autoptr (GdkCursor) cursor
      = name ? gdk_cursor_new_from_name (gdk_display_get_default (), name) : NULL;

  if (window)
    gdk_window_set_cursor (window, cursor);
}

static void
move (gpointer data)
{
  Rows *self = data;

  if (!self->drag.has_moved)
    return;
  if (!self->scroller)
    {
      self->scroller
          = gtk_widget_add_tick_callback (GTK_WIDGET (self->view), scroll_cb, self, NULL);
      set_cursor (self, "grabbing");
    }
  show_gap (self);
}

static void
end (gpointer data, SwGestureEnd how)
{
  Rows *self = data;

  if (self->scroller)
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self->view), self->scroller);
      self->scroller = 0;
      gtk_tree_view_set_drag_dest_row (self->view, NULL, 0);
      set_cursor (self, NULL);
    }
  if (how == SW_GESTURE_DROPPED)
    {
      int index;
      SwRowDrop drop = find_gap (self, &index);

      self->dropped (&drop, self->data);
    }
  else if (how == SW_GESTURE_CLICKED && sw_layer_list_get_row (self->list, self->pressed))
    sw_layer_list_select_row (self->list, sw_layer_list_get_row (self->list, self->pressed));
}

static gboolean
press_cb (Rows *self, GdkEventButton *event)
{
  static const SwDragKind kind = { move, end, { .y = THRESHOLD } };
  const SwOutlineRow *row = sw_layer_list_get_row_at (self->list, event->y);

  sw_drag_cancel (&self->drag);
  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY || !row
      || row->n_layers == 0 || (event->state & gtk_accelerator_get_default_mod_mask ()))
    return GDK_EVENT_PROPAGATE;

  self->pressed = (int)(row - sw_layer_list_get_row (self->list, 0));
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  /* A press on one of several rows keeps them all, until it turns out to be a click. */
  if (!sw_layer_list_is_selected (self->list, row))
    sw_layer_list_select_row (self->list, row);
  sw_drag_begin (&self->drag, GTK_WIDGET (self->view), event, &kind, self);
  return GDK_EVENT_STOP;
}

void
sw_row_drag_attach (const SwStagePanes *panes, SwRowsDropped dropped, gpointer data)
{
  Rows *self = g_new (Rows, 1);
  GtkTreeView *view = sw_layer_list_get_view (panes->layer_list);

  *self = (Rows){ panes->layer_list, view, dropped, data };
  sw_workspace_keep (panes->workspace, self, g_free);
  g_signal_connect_swapped (view, "button-press-event", G_CALLBACK (press_cb), self);
}
