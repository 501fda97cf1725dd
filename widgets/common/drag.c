#include "widgets/common/drag.h"

#include <math.h>

static void
finish (SwDrag *self, SwGestureEnd how)
{
  g_signal_handlers_disconnect_by_data (self->window, self);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  self->widget = self->window = NULL;
  self->kind->end (self->data, how);
}

void
sw_drag_cancel (SwDrag *self)
{
  if (sw_drag_is_active (self))
    finish (self, SW_GESTURE_CANCELLED);
}

static gboolean
motion_cb (GtkWidget *widget, const GdkEventMotion *event, SwDrag *self)
{
  SwPoint threshold = self->kind->threshold;

  self->at = (SwPoint){ event->x, event->y };
  self->modifiers = event->state;
  self->has_moved |= hypot (threshold.x > 0 ? (self->at.x - self->pressed_at.x) / threshold.x : 0,
                            threshold.y > 0 ? (self->at.y - self->pressed_at.y) / threshold.y : 0)
                     >= 1;
  self->kind->move (self->data);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
release_cb (GtkWidget *widget, const GdkEventButton *event, SwDrag *self)
{
  if (event->button == self->button)
    finish (self, self->has_moved ? SW_GESTURE_DROPPED : SW_GESTURE_CLICKED);
  return GDK_EVENT_PROPAGATE;
}

/* On the window, as the widget need not have the focus. */
static gboolean
window_key_cb (GtkWidget *window, const GdkEventKey *event, SwDrag *self)
{
  if (event->keyval != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  sw_drag_cancel (self);
  return GDK_EVENT_STOP;
}

static gboolean
lost_cb (GtkWidget *widget, GdkEvent *event, SwDrag *self)
{
  sw_drag_cancel (self);
  return GDK_EVENT_PROPAGATE;
}

/* A dialog or a popover has opened, and gets the events from now on. */
static void
grab_notify_cb (GtkWidget *widget, gboolean was_grabbed, SwDrag *self)
{
  if (!was_grabbed)
    sw_drag_cancel (self);
}

void
sw_drag_begin (SwDrag *self, GtkWidget *widget, const GdkEventButton *press, const SwDragKind *kind,
               gpointer data)
{
  SwPoint at = { press->x, press->y };

  sw_drag_cancel (self);
  *self = (SwDrag){ .pressed_at = at,
                    .at = at,
                    .modifiers = press->state,
                    .widget = widget,
                    .window = gtk_widget_get_toplevel (widget),
                    .kind = kind,
                    .data = data,
                    .button = press->button };

  g_signal_connect (widget, "motion-notify-event", G_CALLBACK (motion_cb), self);
  g_signal_connect (widget, "button-release-event", G_CALLBACK (release_cb), self);
  g_signal_connect (widget, "key-press-event", G_CALLBACK (gtk_true), self);
  g_signal_connect (widget, "grab-broken-event", G_CALLBACK (lost_cb), self);
  g_signal_connect (widget, "grab-notify", G_CALLBACK (grab_notify_cb), self);
  g_signal_connect (widget, "focus-out-event", G_CALLBACK (lost_cb), self);
  g_signal_connect_swapped (widget, "unmap", G_CALLBACK (sw_drag_cancel), self);
  g_signal_connect (self->window, "key-press-event", G_CALLBACK (window_key_cb), self);
}
