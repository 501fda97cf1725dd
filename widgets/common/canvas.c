#include "widgets/common/canvas.h"

#include <math.h>

#include "model/signals.h"
#include "widgets/common/canvas-view.h"
#include "widgets/common/controls.h"

#define SCROLL_PIXELS 48
#define SCROLL_ZOOM 1.2

typedef struct
{
  const SwTool *tool;
  gpointer state;
} Slot;

typedef struct
{
  SwViewport viewport;
  gboolean is_fitted;
  const char *mode; /* interned */
  GPtrArray *slots;

  SwPointer pointer;
  gboolean has_pointer;
  Slot *gesture;
  gboolean is_dragging;

  gboolean space_is_down;
  gboolean is_panning;
  SwPoint pan_grip;
} SwCanvasPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SwCanvas, sw_canvas, GTK_TYPE_DRAWING_AREA)

#define PRIVATE(self) ((SwCanvasPrivate *)sw_canvas_get_instance_private (SW_CANVAS (self)))

static guint zoom_signal, pointer_signal, mode_signal;

static Slot *
get_active_slot (SwCanvas *self, guint index)
{
  Slot *slot = g_ptr_array_index (PRIVATE (self)->slots, index);

  return !slot->tool->mode || g_strcmp0 (slot->tool->mode, PRIVATE (self)->mode) == 0 ? slot : NULL;
}

static void
update_cursor (SwCanvas *self)
{
  SwCanvasPrivate *priv = PRIVATE (self);
  const char *name = priv->is_panning ? "grabbing" : priv->space_is_down ? "grab" : NULL;

  if (!gtk_widget_get_realized (GTK_WIDGET (self)) || priv->gesture)
    return;
  for (guint i = priv->slots->len; !name && i-- > 0;)
    {
      Slot *slot = get_active_slot (self, i);

      if (slot && slot->tool->hover)
        name = slot->tool->hover (self, slot->state, &priv->pointer);
    }

  sw_widget_set_cursor (GTK_WIDGET (self), name);
}

const SwViewport *
sw_canvas_get_viewport (SwCanvas *self)
{
  return &PRIVATE (self)->viewport;
}

gboolean
sw_canvas_is_fitted (SwCanvas *self)
{
  return PRIVATE (self)->is_fitted;
}

void
sw_canvas_set_viewport (SwCanvas *self, SwViewport viewport, gboolean is_fitted)
{
  SwCanvasPrivate *priv = PRIVATE (self);
  gboolean zoomed = viewport.zoom != priv->viewport.zoom;

  priv->viewport = viewport;
  priv->is_fitted = is_fitted;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (zoomed)
    g_signal_emit (self, zoom_signal, 0);
}

static void
end_gesture (SwCanvas *self, SwGestureEnd how)
{
  SwCanvasPrivate *priv = PRIVATE (self);
  Slot *slot = g_steal_pointer (&priv->gesture);

  if (!slot)
    return;
  if (slot->tool->end)
    slot->tool->end (self, slot->state, &priv->pointer, how);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sw_canvas_cancel_gesture (SwCanvas *self)
{
  end_gesture (self, SW_GESTURE_CANCELLED);
}

static void
track_pointer (SwCanvas *self, double x, double y, guint modifiers)
{
  SwCanvasPrivate *priv = PRIVATE (self);

  priv->has_pointer = TRUE;
  priv->pointer.at = sw_canvas_from_widget (self, (SwPoint){ x, y });
  priv->pointer.modifiers = modifiers & gtk_accelerator_get_default_mod_mask ();
}

static gboolean
offer_press (SwCanvas *self, gboolean is_double_click)
{
  SwCanvasPrivate *priv = PRIVATE (self);

  priv->pointer.pressed_at = priv->pointer.at;
  priv->pointer.is_double_click = is_double_click;
  priv->is_dragging = FALSE;
  for (guint i = priv->slots->len; !priv->gesture && i-- > 0;)
    {
      Slot *slot = get_active_slot (self, i);

      if (slot && slot->tool->press && slot->tool->press (self, slot->state, &priv->pointer))
        priv->gesture = slot;
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_button_press (GtkWidget *widget, GdkEventButton *event)
{
  SwCanvas *self = SW_CANVAS (widget);
  SwCanvasPrivate *priv = PRIVATE (self);

  gtk_widget_grab_focus (widget);
  track_pointer (self, event->x, event->y, event->state);
  if (event->button == GDK_BUTTON_MIDDLE
      || (event->button == GDK_BUTTON_PRIMARY && priv->space_is_down))
    {
      priv->is_panning = TRUE;
      priv->pan_grip
          = (SwPoint){ event->x - priv->viewport.origin.x, event->y - priv->viewport.origin.y };
      update_cursor (self);
      return GDK_EVENT_STOP;
    }
  if (event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;

  /* A double click comes as a further press, on top of the second plain one. */
  sw_canvas_cancel_gesture (self);
  return offer_press (self, event->type != GDK_BUTTON_PRESS);
}

static gboolean
sw_canvas_motion (GtkWidget *widget, GdkEventMotion *event)
{
  SwCanvas *self = SW_CANVAS (widget);
  SwCanvasPrivate *priv = PRIVATE (self);
  const SwPointer *pointer = &priv->pointer;

  if (priv->is_panning)
    sw_canvas_set_viewport (
        self,
        (SwViewport){ { round (event->x - priv->pan_grip.x), round (event->y - priv->pan_grip.y) },
                      priv->viewport.zoom },
        FALSE);
  track_pointer (self, event->x, event->y, event->state);

  priv->is_dragging
      |= hypot (pointer->at.x - pointer->pressed_at.x, pointer->at.y - pointer->pressed_at.y)
         >= SW_DRAG_THRESHOLD / priv->viewport.zoom;
  if (priv->gesture && priv->is_dragging && priv->gesture->tool->drag)
    {
      priv->gesture->tool->drag (self, priv->gesture->state, pointer);
      gtk_widget_queue_draw (widget);
    }
  update_cursor (self);
  g_signal_emit (self, pointer_signal, 0);
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_button_release (GtkWidget *widget, GdkEventButton *event)
{
  SwCanvas *self = SW_CANVAS (widget);

  PRIVATE (self)->is_panning = FALSE;
  if (event->button == GDK_BUTTON_PRIMARY)
    end_gesture (self, PRIVATE (self)->is_dragging ? SW_GESTURE_DROPPED : SW_GESTURE_CLICKED);
  update_cursor (self);
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_leave (GtkWidget *widget, GdkEventCrossing *event)
{
  PRIVATE (widget)->has_pointer = FALSE;
  g_signal_emit (widget, pointer_signal, 0);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
sw_canvas_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  SwViewport viewport = PRIVATE (widget)->viewport;
  SwPoint turn = sw_scroll_get_turn (event);

  if (event->state & GDK_CONTROL_MASK)
    {
      double zoom = fabs (turn.y) == 1 ? sw_zoom_get_next (viewport.zoom, (int)-turn.y)
                                       : viewport.zoom * pow (SCROLL_ZOOM, -turn.y);

      sw_viewport_zoom_at (&viewport, zoom, (SwPoint){ event->x, event->y });
    }
  else
    {
      viewport.origin.x -= round (turn.x * SCROLL_PIXELS);
      viewport.origin.y -= round (turn.y * SCROLL_PIXELS);
    }
  sw_canvas_set_viewport (SW_CANVAS (widget), viewport, FALSE);
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_key (GtkWidget *widget, GdkEventKey *event)
{
  SwCanvas *self = SW_CANVAS (widget);

  if (event->keyval == GDK_KEY_space)
    {
      PRIVATE (self)->space_is_down = event->type == GDK_KEY_PRESS;
      update_cursor (self);
      return GDK_EVENT_STOP;
    }

  /* No other key may edit in the middle of a drag. */
  gboolean is_busy = PRIVATE (self)->gesture != NULL;
  if (event->keyval == GDK_KEY_Escape)
    sw_canvas_cancel_gesture (self);
  return is_busy;
}

static gboolean
sw_canvas_focus_out (GtkWidget *widget, GdkEventFocus *event)
{
  PRIVATE (widget)->space_is_down = FALSE;
  sw_canvas_cancel_gesture (SW_CANVAS (widget));
  return GDK_EVENT_PROPAGATE;
}

static void
sw_canvas_unmap (GtkWidget *widget)
{
  sw_canvas_cancel_gesture (SW_CANVAS (widget));
  GTK_WIDGET_CLASS (sw_canvas_parent_class)->unmap (widget);
}

static void
sw_canvas_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  GTK_WIDGET_CLASS (sw_canvas_parent_class)->size_allocate (widget, allocation);
  sw_canvas_refit (SW_CANVAS (widget));
}

static gboolean
sw_canvas_draw (GtkWidget *widget, cairo_t *cr)
{
  SwCanvas *self = SW_CANVAS (widget);

  gtk_render_background (gtk_widget_get_style_context (widget), cr, 0, 0,
                         gtk_widget_get_allocated_width (widget),
                         gtk_widget_get_allocated_height (widget));
  cairo_save (cr);
  SW_CANVAS_GET_CLASS (self)->draw_content (self, cr);
  cairo_restore (cr);

  for (guint i = 0; i < PRIVATE (self)->slots->len; i++)
    {
      Slot *slot = get_active_slot (self, i);

      if (!slot || !slot->tool->draw)
        continue;
      cairo_save (cr);
      cairo_new_path (cr);
      slot->tool->draw (self, slot->state, cr);
      cairo_restore (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

static void
slot_free (gpointer data)
{
  Slot *slot = data;

  if (slot->tool->clear)
    slot->tool->clear (slot->state);
  g_free (slot->state);
  g_free (slot);
}

static void
sw_canvas_finalize (GObject *object)
{
  g_ptr_array_unref (PRIVATE (object)->slots);
  G_OBJECT_CLASS (sw_canvas_parent_class)->finalize (object);
}

static void
sw_canvas_class_init (SwCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_canvas_finalize;
  widget_class->button_press_event = sw_canvas_button_press;
  widget_class->button_release_event = sw_canvas_button_release;
  widget_class->motion_notify_event = sw_canvas_motion;
  widget_class->leave_notify_event = sw_canvas_leave;
  widget_class->scroll_event = sw_canvas_scroll;
  widget_class->key_press_event = sw_canvas_key;
  widget_class->key_release_event = sw_canvas_key;
  widget_class->focus_out_event = sw_canvas_focus_out;
  widget_class->unmap = sw_canvas_unmap;
  widget_class->size_allocate = sw_canvas_size_allocate;
  widget_class->draw = sw_canvas_draw;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  zoom_signal = sw_signal_new (SW_TYPE_CANVAS, "zoom-changed");
  mode_signal = sw_signal_new (SW_TYPE_CANVAS, "mode-changed");
  pointer_signal = sw_signal_new (SW_TYPE_CANVAS, "pointer-moved");
}

static void
sw_canvas_init (SwCanvas *self)
{
  PRIVATE (self)->viewport.zoom = 1;
  PRIVATE (self)->is_fitted = TRUE;
  PRIVATE (self)->slots = g_ptr_array_new_with_free_func (slot_free);
  g_object_set (self, "can-focus", TRUE, "expand", TRUE, "visible", TRUE, NULL);
  gtk_widget_add_events (GTK_WIDGET (self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK
                                                | GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK
                                                | GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
}

gpointer
sw_canvas_add_tool (SwCanvas *self, const SwTool *tool)
{
  Slot *slot = g_new (Slot, 1);

  *slot = (Slot){ tool, g_malloc0 (tool->state_size) };
  g_ptr_array_add (PRIVATE (self)->slots, slot);
  return slot->state;
}

const char *
sw_canvas_get_mode (SwCanvas *self)
{
  return PRIVATE (self)->mode;
}

void
sw_canvas_set_mode (SwCanvas *self, const char *mode)
{
  sw_canvas_cancel_gesture (self);
  PRIVATE (self)->mode = g_intern_string (mode);
  g_signal_emit (self, mode_signal, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sw_canvas_refit (SwCanvas *self)
{
  if (PRIVATE (self)->is_fitted && !PRIVATE (self)->gesture)
    sw_canvas_fit (self);
}

gboolean
sw_canvas_get_pointer (SwCanvas *self, SwPoint *point)
{
  *point = PRIVATE (self)->pointer.at;
  return PRIVATE (self)->has_pointer;
}
