#include <glib/gi18n.h>

#include "model/timeline/edit-frames.h"
#include "widgets/common/controls.h"
#include "widgets/timeline/film-private.h"

#define GRIP 6

static gboolean
is_on_edge (SwFilmStrip *self, double x)
{
  int frame = sw_film_strip_find_frame (self, x);

  return frame >= 0 && x >= sw_film_strip_get_cell (self, frame).right - GRIP;
}

static void
choose (SwFilmStrip *self, guint frame, GdkModifierType modifiers)
{
  const GArray *chosen = sw_film_get_chosen (self->film);

  if (chosen->len > 0 && !sw_film_is_chosen (self->film, self->anchor))
    self->anchor = g_array_index (chosen, guint, 0);
  if (modifiers & GDK_SHIFT_MASK && chosen->len > 0)
    sw_film_choose (self->film, MIN (self->anchor, frame),
                    MAX (self->anchor, frame) - MIN (self->anchor, frame) + 1);
  else
    {
      self->anchor = frame;
      if (modifiers & GDK_CONTROL_MASK)
        sw_film_toggle (self->film, frame);
      else
        sw_film_choose (self->film, frame, 1);
    }
  sw_film_seek_frame (self->film, frame);
}

static gboolean
button_press (GtkWidget *widget, GdkEventButton *event)
{
  SwFilmStrip *self = SW_FILM_STRIP (widget);
  int frame = sw_film_strip_find_frame (self, event->x);
  gboolean extends = (event->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  gboolean handled;

  gtk_widget_grab_focus (widget);
  if (event->type != GDK_BUTTON_PRESS || self->gesture.frame >= 0)
    return GDK_EVENT_STOP;
  if (frame >= 0 && (extends || !sw_film_is_chosen (self->film, frame)))
    choose (self, frame, event->state);
  else if (frame < 0 && sw_film_get_action (self->film))
    sw_film_choose (self->film, 0, 0);

  if (gdk_event_triggers_context_menu ((GdkEvent *)event))
    g_signal_emit_by_name (widget, "popup-menu", &handled);
  else if (frame >= 0 && sw_film_is_chosen (self->film, frame))
    {
      self->gesture.frame = frame;
      self->gesture.holds_edge = is_on_edge (self, event->x);
      self->gesture.extends = extends;
      self->gesture.from = self->gesture.to = event->x;
    }
  return GDK_EVENT_STOP;
}

static void
drag_edge (SwFilmStrip *self)
{
  SwDocument *document = sw_stage_editor_get_document (self->editor);

  if (!self->gesture.origin)
    {
      self->gesture.origin = sw_stage_ref (sw_stage_editor_get_stage (self->editor));
      sw_document_begin (document, _("Change Frames"));
    }

  const SwAction *action
      = sw_stage_lookup_action (self->gesture.origin, sw_film_get_action (self->film)->section->id);

  sw_document_rewind (document);
  sw_frames_add_time (document, action, sw_film_get_chosen (self->film),
                      (int)round ((self->gesture.to - self->gesture.from) / PIXELS_PER_TICK));
  sw_document_preview (document);
}

static gboolean
motion (GtkWidget *widget, GdkEventMotion *event)
{
  SwFilmStrip *self = SW_FILM_STRIP (widget);

  if (self->gesture.frame < 0)
    {
      sw_widget_set_cursor (widget, is_on_edge (self, event->x) ? "ew-resize" : NULL);
      return GDK_EVENT_STOP;
    }
  self->gesture.to = event->x;
  self->gesture.has_moved |= fabs (event->x - self->gesture.from) >= SW_DRAG_THRESHOLD;
  if (self->gesture.has_moved && self->gesture.holds_edge)
    drag_edge (self);
  gtk_widget_queue_draw (widget);
  return GDK_EVENT_STOP;
}

void
sw_film_strip_end_gesture (SwFilmStrip *self, gboolean keep)
{
  if (self->gesture.frame < 0)
    return;
  if (self->gesture.origin)
    sw_document_finish (sw_stage_editor_get_document (self->editor), keep);
  else if (keep && self->gesture.has_moved && sw_film_get_frame (self->film))
    sw_film_move_chosen (self->film, sw_film_strip_find_gap (self, self->gesture.to));
  else if (keep && !self->gesture.extends)
    choose (self, self->gesture.frame, 0);
  g_clear_pointer (&self->gesture.origin, sw_stage_unref);
  self->gesture.frame = -1;
  self->gesture.has_moved = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
button_release (GtkWidget *widget, GdkEventButton *event)
{
  sw_film_strip_end_gesture (SW_FILM_STRIP (widget), TRUE);
  return GDK_EVENT_STOP;
}

static void
choose_next (SwFilmStrip *self, int step, GdkModifierType modifiers)
{
  const GArray *chosen = sw_film_get_chosen (self->film);
  GtkScrollable *viewport = GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (self)));
  guint frame = 0;

  if (chosen->len > 0)
    frame = g_array_index (chosen, guint, step < 0 ? 0 : chosen->len - 1) + step;
  if (frame >= self->edges->len - 1)
    return;
  choose (self, frame, modifiers);

  SwBox cell = sw_film_strip_get_cell (self, frame);
  gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (viewport), cell.left - GRIP,
                             cell.right + GRIP);
}

static gboolean
key_press (GtkWidget *widget, GdkEventKey *event)
{
  SwFilmStrip *self = SW_FILM_STRIP (widget);

  if (self->gesture.frame >= 0)
    {
      if (event->keyval == GDK_KEY_Escape)
        sw_film_strip_end_gesture (self, FALSE);
      return GDK_EVENT_STOP;
    }
  if (event->state & GDK_CONTROL_MASK
      || (event->keyval != GDK_KEY_Left && event->keyval != GDK_KEY_Right))
    return GDK_EVENT_PROPAGATE;
  choose_next (self, event->keyval == GDK_KEY_Left ? -1 : 1, event->state);
  return GDK_EVENT_STOP;
}

static gboolean
focus_out (GtkWidget *widget, GdkEventFocus *event)
{
  sw_film_strip_end_gesture (SW_FILM_STRIP (widget), FALSE);
  gtk_widget_queue_draw (widget);
  return GDK_EVENT_PROPAGATE;
}

void
sw_film_strip_install_input (GtkWidgetClass *class)
{
  class->button_press_event = button_press;
  class->button_release_event = button_release;
  class->motion_notify_event = motion;
  class->key_press_event = key_press;
  class->focus_out_event = focus_out;
}
