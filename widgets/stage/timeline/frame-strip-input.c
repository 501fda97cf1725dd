#include <glib/gi18n.h>

#include "model/stage-edits/frames.h"
#include "widgets/common/controls.h"
#include "widgets/stage/timeline/frame-strip-private.h"

#define GRIP 6

static gboolean
is_on_edge (SwFrameStrip *self, double x)
{
  int frame = sw_frame_strip_find_frame (self, x);

  return frame >= 0 && x >= sw_frame_strip_get_cell (self, frame).right - GRIP;
}

static void
choose (SwFrameStrip *self, guint frame, GdkModifierType modifiers)
{
  const GArray *chosen = sw_frame_selection_get_chosen (self->frame_selection);

  if (chosen->len > 0 && !sw_frame_selection_is_chosen (self->frame_selection, self->anchor))
    self->anchor = g_array_index (chosen, guint, 0);
  if (modifiers & GDK_SHIFT_MASK && chosen->len > 0)
    sw_frame_selection_choose (self->frame_selection, MIN (self->anchor, frame),
                               MAX (self->anchor, frame) - MIN (self->anchor, frame) + 1);
  else
    {
      self->anchor = frame;
      if (modifiers & GDK_CONTROL_MASK)
        sw_frame_selection_toggle (self->frame_selection, frame);
      else
        sw_frame_selection_choose (self->frame_selection, frame, 1);
    }
  sw_frame_selection_seek_frame (self->frame_selection, frame);
}

static gboolean
button_press (GtkWidget *widget, GdkEventButton *event)
{
  SwFrameStrip *self = SW_FRAME_STRIP (widget);
  int frame = sw_frame_strip_find_frame (self, event->x);
  gboolean extends = (event->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  gboolean handled;

  gtk_widget_grab_focus (widget);
  if (event->type != GDK_BUTTON_PRESS || self->gesture.frame >= 0)
    return GDK_EVENT_STOP;
  if (frame >= 0 && (extends || !sw_frame_selection_is_chosen (self->frame_selection, frame)))
    choose (self, frame, event->state);
  else if (frame < 0 && sw_frame_selection_get_anim (self->frame_selection))
    sw_frame_selection_choose (self->frame_selection, 0, 0);

  if (gdk_event_triggers_context_menu ((GdkEvent *)event))
    g_signal_emit_by_name (widget, "popup-menu", &handled);
  else if (frame >= 0 && sw_frame_selection_is_chosen (self->frame_selection, frame))
    {
      self->gesture.frame = frame;
      self->gesture.holds_edge = is_on_edge (self, event->x);
      self->gesture.extends = extends;
      self->gesture.from = self->gesture.to = event->x;
    }
  return GDK_EVENT_STOP;
}

static void
drag_edge (SwFrameStrip *self)
{
  SwDocument *document = sw_stage_editor_get_document (self->editor);

  if (!self->gesture.origin)
    {
      self->gesture.origin = sw_stage_ref (sw_stage_editor_get_stage (self->editor));
      sw_document_begin (document, _("Change Frames"));
    }

  const SwAnim *anim = sw_stage_lookup_anim (
      self->gesture.origin, sw_frame_selection_get_anim (self->frame_selection)->section->id);

  sw_document_rewind (document);
  sw_frames_add_time (document, anim, sw_frame_selection_get_chosen (self->frame_selection),
                      (int)round ((self->gesture.to - self->gesture.from) / PIXELS_PER_TICK));
  sw_document_preview (document);
}

static gboolean
motion (GtkWidget *widget, GdkEventMotion *event)
{
  SwFrameStrip *self = SW_FRAME_STRIP (widget);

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
sw_frame_strip_end_gesture (SwFrameStrip *self, gboolean keep)
{
  if (self->gesture.frame < 0)
    return;
  if (self->gesture.origin)
    sw_document_finish (sw_stage_editor_get_document (self->editor), keep);
  else if (keep && self->gesture.has_moved && sw_frame_selection_get_frame (self->frame_selection))
    sw_frame_selection_move_chosen (self->frame_selection,
                                    sw_frame_strip_find_gap (self, self->gesture.to));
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
  sw_frame_strip_end_gesture (SW_FRAME_STRIP (widget), TRUE);
  return GDK_EVENT_STOP;
}

static void
choose_next (SwFrameStrip *self, int step, GdkModifierType modifiers)
{
  const GArray *chosen = sw_frame_selection_get_chosen (self->frame_selection);
  GtkScrollable *viewport = GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (self)));
  guint frame = 0;

  if (chosen->len > 0)
    frame = g_array_index (chosen, guint, step < 0 ? 0 : chosen->len - 1) + step;
  if (frame >= self->edges->len - 1)
    return;
  choose (self, frame, modifiers);

  SwBox cell = sw_frame_strip_get_cell (self, frame);
  gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (viewport), cell.left - GRIP,
                             cell.right + GRIP);
}

static gboolean
key_press (GtkWidget *widget, GdkEventKey *event)
{
  SwFrameStrip *self = SW_FRAME_STRIP (widget);

  if (self->gesture.frame >= 0)
    {
      if (event->keyval == GDK_KEY_Escape)
        sw_frame_strip_end_gesture (self, FALSE);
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
  sw_frame_strip_end_gesture (SW_FRAME_STRIP (widget), FALSE);
  gtk_widget_queue_draw (widget);
  return GDK_EVENT_PROPAGATE;
}

void
sw_frame_strip_install_input (GtkWidgetClass *class)
{
  class->button_press_event = button_press;
  class->button_release_event = button_release;
  class->motion_notify_event = motion;
  class->key_press_event = key_press;
  class->focus_out_event = focus_out;
}
