#include "widgets/common/canvas.h"

#include <math.h>

#include "model/common/viewport.h"
#include "model/signals.h"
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
  SwDrag drag;
  Slot *gesture; /* the tool that has the drag */

  gboolean space_is_down;
  SwDrag pan;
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
  const char *name = sw_drag_is_active (&priv->pan) ? "grabbing"
                     : priv->space_is_down          ? "grab"
                                                    : NULL;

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

static void
set_viewport (SwCanvas *self, SwViewport viewport, gboolean is_fitted)
{
  SwCanvasPrivate *priv = PRIVATE (self);
  gboolean zoomed = viewport.zoom != priv->viewport.zoom;

  priv->viewport = viewport;
  priv->is_fitted = is_fitted;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (zoomed)
    g_signal_emit (self, zoom_signal, 0);
}

void
sw_canvas_cancel_gesture (SwCanvas *self)
{
  sw_drag_cancel (&PRIVATE (self)->drag);
}

static void
track_pointer (SwCanvas *self, double x, double y, guint modifiers)
{
  SwCanvasPrivate *priv = PRIVATE (self);

  priv->has_pointer = TRUE;
  priv->pointer.at = sw_canvas_from_widget (self, (SwPoint){ x, y });
  priv->pointer.modifiers = modifiers & gtk_accelerator_get_default_mod_mask ();
}

static void
move_tool (gpointer self)
{
  SwCanvasPrivate *priv = PRIVATE (self);

  track_pointer (self, priv->drag.at.x, priv->drag.at.y, priv->drag.modifiers);
  if (!priv->drag.has_moved || !priv->gesture->tool->drag)
    return;
  priv->gesture->tool->drag (self, priv->gesture->state, &priv->pointer);
  gtk_widget_queue_draw (self);
}

static void
end_tool (gpointer self, SwGestureEnd how)
{
  SwCanvasPrivate *priv = PRIVATE (self);
  Slot *slot = g_steal_pointer (&priv->gesture);

  if (slot->tool->end)
    slot->tool->end (self, slot->state, &priv->pointer, how);
  if (how != SW_GESTURE_CANCELLED)
    update_cursor (self);
  gtk_widget_queue_draw (self);
}

static void
offer_press (SwCanvas *self, const GdkEventButton *event)
{
  static const SwDragKind kind = { move_tool, end_tool, { SW_DRAG_THRESHOLD, SW_DRAG_THRESHOLD } };
  SwCanvasPrivate *priv = PRIVATE (self);

  /* A double click comes as a further press, on top of the second plain one. */
  sw_canvas_cancel_gesture (self);
  priv->pointer.pressed_at = priv->pointer.at;
  priv->pointer.is_double_click = event->type != GDK_BUTTON_PRESS;
  for (guint i = priv->slots->len; !priv->gesture && i-- > 0;)
    {
      Slot *slot = get_active_slot (self, i);

      if (slot && slot->tool->press && slot->tool->press (self, slot->state, &priv->pointer))
        priv->gesture = slot;
    }
  if (priv->gesture)
    sw_drag_begin (&priv->drag, GTK_WIDGET (self), event, &kind, self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
move_pan (gpointer self)
{
  SwCanvasPrivate *priv = PRIVATE (self);
  SwPoint origin
      = { round (priv->pan.at.x - priv->pan_grip.x), round (priv->pan.at.y - priv->pan_grip.y) };

  set_viewport (self, (SwViewport){ origin, priv->viewport.zoom }, FALSE);
}

static void
end_pan (gpointer self, SwGestureEnd how)
{
  if (gtk_widget_get_mapped (self))
    update_cursor (self);
}

static gboolean
sw_canvas_button_press (GtkWidget *widget, GdkEventButton *event)
{
  static const SwDragKind panning = { move_pan, end_pan };
  SwCanvas *self = SW_CANVAS (widget);
  SwCanvasPrivate *priv = PRIVATE (self);

  gtk_widget_grab_focus (widget);
  track_pointer (self, event->x, event->y, event->state);
  if (event->button == GDK_BUTTON_MIDDLE
      || (event->button == GDK_BUTTON_PRIMARY && priv->space_is_down))
    {
      sw_drag_begin (&priv->pan, widget, event, &panning, self);
      priv->pan_grip
          = (SwPoint){ event->x - priv->viewport.origin.x, event->y - priv->viewport.origin.y };
      update_cursor (self);
      return GDK_EVENT_STOP;
    }
  if (event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  offer_press (self, event);
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_motion (GtkWidget *widget, GdkEventMotion *event)
{
  track_pointer (SW_CANVAS (widget), event->x, event->y, event->state);
  update_cursor (SW_CANVAS (widget));
  g_signal_emit (widget, pointer_signal, 0);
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
  set_viewport (SW_CANVAS (widget), viewport, FALSE);
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_key (GtkWidget *widget, GdkEventKey *event)
{
  if (event->keyval != GDK_KEY_space)
    return GDK_EVENT_PROPAGATE;
  PRIVATE (widget)->space_is_down = event->type == GDK_KEY_PRESS;
  update_cursor (SW_CANVAS (widget));
  return GDK_EVENT_STOP;
}

static gboolean
sw_canvas_focus_out (GtkWidget *widget, GdkEventFocus *event)
{
  PRIVATE (widget)->space_is_down = FALSE;
  return GDK_EVENT_PROPAGATE;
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
  widget_class->motion_notify_event = sw_canvas_motion;
  widget_class->leave_notify_event = sw_canvas_leave;
  widget_class->scroll_event = sw_canvas_scroll;
  widget_class->key_press_event = sw_canvas_key;
  widget_class->key_release_event = sw_canvas_key;
  widget_class->focus_out_event = sw_canvas_focus_out;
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

double
sw_canvas_get_zoom (SwCanvas *self)
{
  return PRIVATE (self)->viewport.zoom;
}

void
sw_canvas_set_zoom (SwCanvas *self, double zoom)
{
  SwViewport viewport = PRIVATE (self)->viewport;

  sw_viewport_zoom_at (&viewport, zoom,
                       (SwPoint){ gtk_widget_get_allocated_width (GTK_WIDGET (self)) / 2.0,
                                  gtk_widget_get_allocated_height (GTK_WIDGET (self)) / 2.0 });
  set_viewport (self, viewport, FALSE);
}

void
sw_canvas_fit (SwCanvas *self)
{
  set_viewport (self,
                sw_viewport_fit (SW_CANVAS_GET_CLASS (self)->get_bounds (self),
                                 gtk_widget_get_allocated_width (GTK_WIDGET (self)),
                                 gtk_widget_get_allocated_height (GTK_WIDGET (self))),
                TRUE);
}

void
sw_canvas_carry (SwCanvas *self, SwBox was, SwBox now)
{
  SwPoint corner = sw_canvas_to_widget (self, (SwPoint){ was.left, was.top });
  double zoom = sw_canvas_get_zoom (self) * (was.right - was.left) / (now.right - now.left);

  set_viewport (self,
                (SwViewport){ { corner.x - now.left * zoom, corner.y - now.top * zoom }, zoom },
                PRIVATE (self)->is_fitted);
}

SwPoint
sw_canvas_to_widget (SwCanvas *self, SwPoint point)
{
  return sw_viewport_to_widget (&PRIVATE (self)->viewport, point);
}

SwPoint
sw_canvas_from_widget (SwCanvas *self, SwPoint point)
{
  return sw_viewport_from_widget (&PRIVATE (self)->viewport, point);
}

SwBox
sw_canvas_box_to_widget (SwCanvas *self, SwBox box)
{
  SwPoint first = sw_canvas_to_widget (self, (SwPoint){ box.left, box.top });
  SwPoint second = sw_canvas_to_widget (self, (SwPoint){ box.right, box.bottom });

  return (SwBox){ first.x, first.y, second.x, second.y };
}

SwBox
sw_canvas_get_visible (SwCanvas *self)
{
  SwPoint first = sw_canvas_from_widget (self, (SwPoint){ 0, 0 });
  SwPoint second = sw_canvas_from_widget (
      self, (SwPoint){ gtk_widget_get_allocated_width (GTK_WIDGET (self)),
                       gtk_widget_get_allocated_height (GTK_WIDGET (self)) });

  return (SwBox){ first.x, first.y, second.x, second.y };
}

void
sw_canvas_transform (SwCanvas *self, cairo_t *cr)
{
  const SwViewport *viewport = &PRIVATE (self)->viewport;

  cairo_translate (cr, viewport->origin.x, viewport->origin.y);
  cairo_scale (cr, viewport->zoom, viewport->zoom);
}
