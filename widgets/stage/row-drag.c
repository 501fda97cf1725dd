#include "widgets/stage/row-drag.h"

#include "widgets/common/controls.h"

/* Within this many pixels of its top or bottom the list scrolls, faster the further out. */
#define SCROLL_MARGIN 18
#define SCROLL_GAIN 0.4

typedef struct
{
  SwLayerList *list;
  GtkTreeView *view;
  SwSelection *selection;
  SwRowsDropped dropped;
  gpointer data;

  SwSectionId pressed;
  double pressed_y, y;
  guint scroller; /* runs while rows are being dragged */
} Drag;

static gboolean
takes_drop (const SwOutlineRow *row)
{
  return row && (row->type == SW_ROW_PLAYERS || sw_outline_row_is_layer (row));
}

/* The gap nearest to the pointer. Above and below the layers, that is their first or last. */
static const SwOutlineRow *
find_gap (Drag *self, int *index, gboolean *above)
{
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self->view));
  double y = CLAMP (self->y, 0, height - 1);
  const SwOutlineRow *first = sw_layer_list_get_row (self->list, 0);
  const SwOutlineRow *under = sw_layer_list_get_row_at (self->list, y);
  const SwOutlineRow *found = NULL, *row;

  for (int i = 0; (row = sw_layer_list_get_row (self->list, i)); i++)
    if (takes_drop (row) && (!found || !under || row <= under))
      found = row;
  *index = (int)(found - first);

  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (*index, -1);
  GdkRectangle area;

  gtk_tree_view_get_background_area (self->view, path, NULL, &area);
  *above = y < area.y + area.height / 2.0;
  return found;
}

static void
show_gap (Drag *self)
{
  int index;
  gboolean above;

  find_gap (self, &index, &above);

  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (index, -1);
  gtk_tree_view_set_drag_dest_row (self->view, path,
                                   above ? GTK_TREE_VIEW_DROP_BEFORE : GTK_TREE_VIEW_DROP_AFTER);
}

static gboolean
scroll_cb (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  Drag *self = data;
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  double low = gtk_widget_get_allocated_height (view) - SCROLL_MARGIN;
  double beyond = self->y - CLAMP (self->y, SCROLL_MARGIN, low);

  if (beyond != 0)
    {
      gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + beyond * SCROLL_GAIN);
      show_gap (self);
    }
  return G_SOURCE_CONTINUE;
}

static void
set_cursor (Drag *self, const char *name)
{
  GdkWindow *window = gtk_tree_view_get_bin_window (self->view);
  g_autoptr (GdkCursor) cursor
      = name ? gdk_cursor_new_from_name (gdk_display_get_default (), name) : NULL;

  if (window)
    gdk_window_set_cursor (window, cursor);
}

static gboolean
stop (Drag *self)
{
  self->pressed = SW_NO_SECTION;
  if (self->scroller)
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self->view), self->scroller);
      gtk_tree_view_set_drag_dest_row (self->view, NULL, 0);
      set_cursor (self, NULL);
    }
  self->scroller = 0;
  return GDK_EVENT_PROPAGATE;
}

static gboolean
press_cb (Drag *self, GdkEventButton *event)
{
  const SwOutlineRow *row = sw_layer_list_get_row_at (self->list, event->y);

  stop (self);
  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY || !row
      || !sw_outline_row_is_layer (row) || (event->state & gtk_accelerator_get_default_mod_mask ()))
    return GDK_EVENT_PROPAGATE;

  self->pressed = row->id;
  self->pressed_y = event->y;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  /* A press on one of several rows keeps them all, until it turns out to be a click. */
  if (!sw_selection_contains (self->selection, row->id))
    sw_selection_set_one (self->selection, row->id);
  return GDK_EVENT_STOP;
}

static gboolean
motion_cb (Drag *self, GdkEventMotion *event)
{
  GtkWidget *view = GTK_WIDGET (self->view);

  if (self->pressed == SW_NO_SECTION)
    return GDK_EVENT_PROPAGATE;
  self->y = event->y;
  if (!self->scroller && gtk_drag_check_threshold (view, 0, (int)self->pressed_y, 0, (int)self->y))
    {
      self->scroller = gtk_widget_add_tick_callback (view, scroll_cb, self, NULL);
      set_cursor (self, "grabbing");
    }
  if (self->scroller)
    show_gap (self);
  return GDK_EVENT_STOP;
}

static gboolean
release_cb (Drag *self, GdkEventButton *event)
{
  SwSectionId pressed = self->pressed;
  gboolean was_dragging = self->scroller != 0, above;
  int index;

  stop (self);
  if (was_dragging)
    {
      SwOutlineRow row = *find_gap (self, &index, &above);

      self->dropped (&row, above, self->data);
    }
  else if (pressed != SW_NO_SECTION)
    sw_selection_set_one (self->selection, pressed);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
key_cb (Drag *self, GdkEventKey *event)
{
  gboolean is_busy = self->scroller != 0;

  if (event->keyval == GDK_KEY_Escape)
    stop (self);
  return is_busy;
}

void
sw_row_drag_attach (SwLayerList *list, SwStageEditor *editor, SwRowsDropped dropped, gpointer data)
{
  Drag *self = g_new (Drag, 1);
  GtkTreeView *view = sw_layer_list_get_view (list);

  *self = (Drag){ list, view, sw_stage_editor_get_selection (editor), dropped, data };
  g_object_set_data_full (G_OBJECT (view), "sw-row-drag", self, g_free);
  g_signal_connect_swapped (view, "button-press-event", G_CALLBACK (press_cb), self);
  g_signal_connect_swapped (view, "motion-notify-event", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (view, "button-release-event", G_CALLBACK (release_cb), self);
  g_signal_connect_swapped (view, "key-press-event", G_CALLBACK (key_cb), self);
  g_signal_connect_swapped (view, "grab-broken-event", G_CALLBACK (stop), self);
}
