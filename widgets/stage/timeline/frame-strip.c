#include "widgets/stage/timeline/frame-strip.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/stage-edits/frames.h"
#include "widgets/common/controls.h"
#include "widgets/common/drag.h"
#include "widgets/common/paint.h"
#include "widgets/common/thumbnails.h"
#include "widgets/stage/timeline/look.h"

#define MARGIN 8
#define GAP 4
#define LINE 16
#define PADDING 4
#define GRIP 6
#define PICTURE_SIZE 64
#define PIXELS_PER_TICK 3

/* Longer frames grow no wider. */
#define WIDEST_TICKS 120

struct _SwFrameStrip
{
  GtkDrawingArea parent_instance;

  SwFrameSelection *frame_selection;
  SwStageEditor *editor;
  SwThumbnails *pictures;
  GArray *edges; /* of double: where each frame begins, and where the last ends */
  int showing;   /* the frame on the canvas, or -1 */
  guint anchor;  /* from which Shift extends the choice */

  SwDrag drag;
  struct
  {
    int frame;
    gboolean holds_edge, extends;
    SwStage *origin; /* while a transaction is open */
  } gesture;
};

G_DEFINE_FINAL_TYPE (SwFrameStrip, sw_frame_strip, GTK_TYPE_DRAWING_AREA)

static double
get_edge (SwFrameStrip *self, guint index)
{
  return g_array_index (self->edges, double, index);
}

SwBox
sw_frame_strip_get_cell (SwFrameStrip *self, guint frame)
{
  return (SwBox){ get_edge (self, frame), MARGIN, get_edge (self, frame + 1) - GAP,
                  gtk_widget_get_allocated_height (GTK_WIDGET (self)) - 2 * MARGIN };
}

/* -1 past the last. */
static int
find_frame (SwFrameStrip *self, double x)
{
  for (guint i = 1; i < self->edges->len; i++)
    if (x < get_edge (self, i))
      return (int)i - 1;
  return -1;
}

/* The gap between frames that is nearest to `x`. */
static guint
find_gap (SwFrameStrip *self, double x)
{
  int frame = find_frame (self, x);

  if (frame < 0)
    return self->edges->len - 1;
  return frame + (2 * x > get_edge (self, frame) + get_edge (self, frame + 1));
}

static void
ticked_cb (SwFrameStrip *self)
{
  int showing = gtk_widget_get_mapped (GTK_WIDGET (self))
                    ? sw_frame_selection_get_showing (self->frame_selection)
                    : -1;

  if (showing != self->showing)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->showing = showing;
}

static void
lay_out (SwFrameStrip *self)
{
  const SwAnim *anim = sw_frame_selection_get_anim (self->frame_selection);
  double x = MARGIN;

  g_array_set_size (self->edges, 0);
  g_array_append_val (self->edges, x);
  for (guint i = 0; anim && i < anim->frames->len; i++)
    {
      int ticks = CLAMP (sw_anim_get_frame (anim, i)->time, 0, WIDEST_TICKS);

      x += PICTURE_SIZE + MARGIN + GAP + PIXELS_PER_TICK * ticks;
      g_array_append_val (self->edges, x);
    }
  gtk_widget_set_size_request (GTK_WIDGET (self), (int)x + PICTURE_SIZE, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  ticked_cb (self);
}

static void
draw_picture (SwFrameStrip *self, cairo_t *cr, const SwFrame *frame, SwBox box)
{
  const SwSprite *sprite
      = sw_sprite_bank_find (sw_stage_editor_get_sprites (self->editor), frame->sprite);
  cairo_surface_t *picture = sprite ? sw_thumbnails_get (self->pictures, sprite) : NULL;
  double size = CLAMP (box.bottom - box.top, 1, PICTURE_SIZE);

  box.top = floor ((box.top + box.bottom - size) / 2);
  box = (SwBox){ box.left, box.top, box.left + size, box.top + size };
  cairo_set_source_rgb (cr, 0.56, 0.56, 0.59);
  sw_look_fill (cr, box);
  cairo_set_source_rgb (cr, 1, 1, 1);
  if (!sprite)
    sw_look_write (GTK_WIDGET (self), cr, box,
                   frame->sprite.group < 0 ? _("blank") : _("missing"),
                   SW_TEXT_SMALL | SW_TEXT_CENTRED);
  if (!picture)
    return;

  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  double width = cairo_image_surface_get_width (picture) / scale;
  double height = cairo_image_surface_get_height (picture) / scale;
  double zoom = size / MAX (width, height);

  zoom = zoom > 1 ? floor (zoom) : zoom;
  cairo_save (cr);
  cairo_translate (cr, box.left + size / 2, box.top + size / 2);
  cairo_scale (cr, frame->flip[SW_X] ? -zoom : zoom, frame->flip[SW_Y] ? -zoom : zoom);
  cairo_set_source_surface (cr, picture, -floor (width / 2), -floor (height / 2));
  cairo_pattern_set_filter (cairo_get_source (cr),
                            zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_captions (SwFrameStrip *self, cairo_t *cr, const SwAnim *anim, guint index, SwBox box)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const SwFrame *frame = sw_anim_get_frame (anim, index);
  SwBox line = { box.left, box.top, box.right, box.top + LINE };
  gboolean starts_loop = index > 0 && index == anim->loop_frame;
  g_autofree char *number = g_strdup_printf ("%s%s%u", starts_loop ? "↻ " : "",
                                             frame->interpolate ? "↝ " : "", index + 1);
  g_autofree char *sprite = g_strdup_printf ("%d, %d", frame->sprite.group, frame->sprite.index);
  g_autofree char *time
      = frame->time < 0
            /* Translators: instead of a frame's length; it is shown for good. */
            ? g_strdup (_("holds"))
            : g_strdup_printf (ngettext ("%d tick", "%d ticks", frame->time), frame->time);

  sw_paint_set_text (widget, cr, 0.9);
  line.left = sw_look_write (widget, cr, line, number, SW_TEXT_SMALL | SW_TEXT_BOLD) + 6;
  sw_look_write (widget, cr, (SwBox){ box.left, box.bottom - LINE, box.right, box.bottom }, time,
                 SW_TEXT_SMALL);
  sw_paint_set_text (widget, cr, 0.55);
  sw_look_write (widget, cr, line, sprite, SW_TEXT_SMALL);
}

static void
draw_cell (SwFrameStrip *self, cairo_t *cr, const SwAnim *anim, guint index)
{
  GtkWidget *widget = GTK_WIDGET (self);
  SwBox cell = sw_frame_strip_get_cell (self, index);
  SwBox inside
      = { cell.left + PADDING, cell.top + PADDING, cell.right - PADDING, cell.bottom - PADDING };
  double middle = floor ((cell.top + cell.bottom) / 2);

  sw_look_rounded_path (cr, cell, 5);
  if (sw_frame_selection_is_chosen (self->frame_selection, index))
    sw_look_set_accent (widget, cr, 0.3);
  else
    sw_paint_set_text (widget, cr, 0.07);
  cairo_fill (cr);

  sw_paint_set_text (widget, cr, 0.3);
  sw_look_fill (cr, (SwBox){ cell.right - 3, middle - 10, cell.right - 1, middle + 10 });
  sw_look_set_accent (widget, cr, 1);
  if ((int)index == self->showing)
    sw_look_fill (cr, (SwBox){ cell.left, cell.top - 5, cell.right, cell.top - 2 });

  draw_captions (self, cr, anim, index, inside);
  draw_picture (self, cr, sw_anim_get_frame (anim, index),
                (SwBox){ inside.left, inside.top + LINE, inside.right, inside.bottom - LINE });
}

static gboolean
sw_frame_strip_draw (GtkWidget *widget, cairo_t *cr)
{
  SwFrameStrip *self = SW_FRAME_STRIP (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  const SwAnim *anim = sw_frame_selection_get_anim (self->frame_selection);
  SwBox all
      = { 0, 0, gtk_widget_get_allocated_width (widget), gtk_widget_get_allocated_height (widget) };
  SwBox clip;

  gtk_render_background (style, cr, 0, 0, all.right, all.bottom);
  cairo_clip_extents (cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
  for (guint i = 0; i + 1 < self->edges->len; i++)
    {
      SwBox cell = sw_frame_strip_get_cell (self, i);

      if (cell.right >= clip.left && cell.left <= clip.right)
        draw_cell (self, cr, anim, i);
    }

  sw_paint_set_text (widget, cr, 0.6);
  if (self->edges->len < 2)
    sw_look_write (widget, cr, all,
                   anim ? _("This action has no frames. Add some from the sprites.")
                        : _("Select an animated layer or an action, or make a new action."),
                   SW_TEXT_CENTRED | SW_TEXT_WRAPPED);
  if (sw_drag_is_active (&self->drag) && self->drag.has_moved && !self->gesture.holds_edge)
    {
      double x = g_array_index (self->edges, double, find_gap (self, self->drag.at.x));

      sw_look_set_accent (widget, cr, 1);
      sw_look_fill (cr, (SwBox){ x - 3, PADDING, x - 1, all.bottom - PADDING });
    }
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (style, cr, 0, 0, all.right, all.bottom);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
is_on_edge (SwFrameStrip *self, double x)
{
  int frame = find_frame (self, x);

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
                      (int)round ((self->drag.at.x - self->drag.pressed_at.x) / PIXELS_PER_TICK));
  sw_document_preview (document);
}

static void
follow_gesture (gpointer data)
{
  SwFrameStrip *self = data;

  if (self->drag.has_moved && self->gesture.holds_edge)
    drag_edge (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
end_gesture (gpointer data, SwGestureEnd how)
{
  SwFrameStrip *self = data;

  if (self->gesture.origin)
    sw_document_finish (sw_stage_editor_get_document (self->editor), how != SW_GESTURE_CANCELLED);
  else if (how == SW_GESTURE_DROPPED && sw_frame_selection_get_frame (self->frame_selection))
    sw_frame_selection_move_chosen (self->frame_selection, find_gap (self, self->drag.at.x));
  else if (how != SW_GESTURE_CANCELLED && !self->gesture.extends)
    choose (self, self->gesture.frame, 0);
  g_clear_pointer (&self->gesture.origin, sw_stage_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
button_press (GtkWidget *widget, GdkEventButton *event)
{
  static const SwDragKind kind = { follow_gesture, end_gesture, { .x = SW_DRAG_THRESHOLD } };
  SwFrameStrip *self = SW_FRAME_STRIP (widget);
  int frame = find_frame (self, event->x);
  gboolean extends = (event->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  gboolean handled;

  gtk_widget_grab_focus (widget);
  if (event->type != GDK_BUTTON_PRESS || sw_drag_is_active (&self->drag))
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
      sw_drag_begin (&self->drag, widget, event, &kind, self);
    }
  return GDK_EVENT_STOP;
}

static gboolean
motion (GtkWidget *widget, GdkEventMotion *event)
{
  SwFrameStrip *self = SW_FRAME_STRIP (widget);

  if (!sw_drag_is_active (&self->drag))
    sw_widget_set_cursor (widget, is_on_edge (self, event->x) ? "ew-resize" : NULL);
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

  if (event->state & GDK_CONTROL_MASK
      || (event->keyval != GDK_KEY_Left && event->keyval != GDK_KEY_Right))
    return GDK_EVENT_PROPAGATE;
  choose_next (self, event->keyval == GDK_KEY_Left ? -1 : 1, event->state);
  return GDK_EVENT_STOP;
}

static void
sw_frame_strip_unmap (GtkWidget *widget)
{
  sw_thumbnails_clear (SW_FRAME_STRIP (widget)->pictures);
  GTK_WIDGET_CLASS (sw_frame_strip_parent_class)->unmap (widget);
}

static void
sw_frame_strip_finalize (GObject *object)
{
  SwFrameStrip *self = SW_FRAME_STRIP (object);

  g_array_unref (self->edges);
  g_clear_object (&self->pictures);
  g_clear_object (&self->frame_selection);
  G_OBJECT_CLASS (sw_frame_strip_parent_class)->finalize (object);
}

static void
sw_frame_strip_class_init (SwFrameStripClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_frame_strip_finalize;
  widget_class->draw = sw_frame_strip_draw;
  widget_class->unmap = sw_frame_strip_unmap;
  widget_class->button_press_event = button_press;
  widget_class->motion_notify_event = motion;
  widget_class->key_press_event = key_press;
  gtk_widget_class_set_css_name (widget_class, "filmstrip");
}

static void
sw_frame_strip_init (SwFrameStrip *self)
{
  self->edges = g_array_new (FALSE, FALSE, sizeof (double));
  self->pictures = sw_thumbnails_new (GTK_WIDGET (self), PICTURE_SIZE, PICTURE_SIZE);
  gtk_widget_add_events (GTK_WIDGET (self),
                         GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK);
  sw_widget_describe (
      GTK_WIDGET (self), _("Film strip"),
      _("Drag a frame to move it, or its right edge to change how long it lasts."));
}

GtkWidget *
sw_frame_strip_new (SwFrameSelection *frame_selection)
{
  SwFrameStrip *self = g_object_new (SW_TYPE_FRAME_STRIP, "visible", TRUE, "can-focus", TRUE, NULL);

  self->frame_selection = g_object_ref (frame_selection);
  self->editor = sw_frame_selection_get_editor (frame_selection);
  sw_signal_follow (frame_selection, "changed", lay_out, self);
  sw_signal_follow (sw_stage_editor_get_clock (self->editor), "ticked", ticked_cb, self);
  g_signal_connect_after (self, "map", G_CALLBACK (ticked_cb), NULL);
  lay_out (self);
  return GTK_WIDGET (self);
}
