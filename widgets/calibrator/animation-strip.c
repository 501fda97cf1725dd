#include <glib/gi18n.h>

#include "model/calibration/calibrator.h"
#include "model/signals.h"
#include "widgets/calibrator/animation-parts.h"
#include "widgets/calibrator/thumbnail.h"
#include "widgets/common/controls.h"
#include "widgets/common/paint.h"

#define THUMBNAIL_SIZE 60
#define GAP 4
#define PITCH (THUMBNAIL_SIZE + GAP)
#define CROSS_SIZE 16
#define NONE (-1)

#define SW_TYPE_ANIMATION_STRIP (sw_animation_strip_get_type ())
G_DECLARE_FINAL_TYPE (SwAnimationStrip, sw_animation_strip, SW, ANIMATION_STRIP, GtkDrawingArea)

struct _SwAnimationStrip
{
  GtkDrawingArea parent_instance;

  const SwCalibratorPanes *panes;
  SwSide side;
  int hovered, pressed, drop_gap;
};

G_DEFINE_FINAL_TYPE (SwAnimationStrip, sw_animation_strip, GTK_TYPE_DRAWING_AREA)

static int
count_steps (SwAnimationStrip *self)
{
  return sw_calibrator_count_steps (self->panes->calibrator, self->side);
}

static SwCell
get_cell (SwAnimationStrip *self, int step)
{
  return sw_animation_get_cell (sw_calibrator_get_animation (self->panes->calibrator), self->side,
                                step);
}

static SwBox
get_step_box (SwAnimationStrip *self, int step)
{
  int top = (gtk_widget_get_allocated_height (GTK_WIDGET (self)) - THUMBNAIL_SIZE) / 2;
  int left = GAP + step * PITCH;

  return (SwBox){ left, top, left + THUMBNAIL_SIZE, top + THUMBNAIL_SIZE };
}

static SwBox
get_cross_box (SwAnimationStrip *self, int step)
{
  SwBox box = get_step_box (self, step);

  return (SwBox){ box.right - CROSS_SIZE, box.top, box.right, box.top + CROSS_SIZE };
}

static int
find_step (SwAnimationStrip *self, double x)
{
  return x >= 0 && x < count_steps (self) * PITCH ? (int)x / PITCH : NONE;
}

static int
find_gap (SwAnimationStrip *self, int x)
{
  return CLAMP ((x + PITCH / 2) / PITCH, 0, count_steps (self));
}

static void
draw_cross (cairo_t *cr, SwBox box)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.7);
  cairo_rectangle (cr, box.left, box.top, CROSS_SIZE, CROSS_SIZE);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 1.5);
  cairo_move_to (cr, box.left + GAP, box.top + GAP);
  cairo_line_to (cr, box.right - GAP, box.bottom - GAP);
  cairo_move_to (cr, box.right - GAP, box.top + GAP);
  cairo_line_to (cr, box.left + GAP, box.bottom - GAP);
  cairo_stroke (cr);
}

static void
draw_hint (GtkWidget *widget, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (
      widget, _("Drag cells here from the sheet, or double-click them."));
  int height;

  pango_layout_set_width (layout,
                          (gtk_widget_get_allocated_width (widget) - 4 * GAP) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, NULL, &height);
  sw_paint_set_text (widget, cr, 0.55);
  cairo_move_to (cr, 2 * GAP, (gtk_widget_get_allocated_height (widget) - height) / 2.0);
  pango_cairo_show_layout (cr, layout);
}

static gboolean
sw_animation_strip_draw (GtkWidget *widget, cairo_t *cr)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);
  SwCalibrator *calibrator = self->panes->calibrator;
  int playhead = sw_calibrator_get_step (calibrator, self->side);
  SwThumbnailState marked = sw_calibrator_get_side (calibrator) == self->side ? SW_THUMBNAIL_CURRENT
                                                                              : SW_THUMBNAIL_CHOSEN;
  GdkRectangle clip;

  gdk_cairo_get_clip_rectangle (cr, &clip);
  for (int step = MAX (0, clip.x / PITCH - 1);
       step < count_steps (self) && step * PITCH < clip.x + clip.width; step++)
    {
      sw_thumbnail_draw (widget, cr, calibrator, get_cell (self, step), get_step_box (self, step),
                         step == playhead ? marked : SW_THUMBNAIL_PLAIN);
      if (step == self->hovered)
        draw_cross (cr, get_cross_box (self, step));
    }
  if (count_steps (self) == 0)
    draw_hint (widget, cr);
  if (self->drop_gap != NONE)
    {
      SwBox box = get_step_box (self, self->drop_gap);

      sw_paint_set_named (widget, cr, "theme_selected_bg_color", 1);
      cairo_rectangle (cr, box.left - GAP, box.top, GAP, THUMBNAIL_SIZE);
      cairo_fill (cr);
    }
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0,
                      gtk_widget_get_allocated_width (widget),
                      gtk_widget_get_allocated_height (widget));
  return GDK_EVENT_PROPAGATE;
}

static gboolean
sw_animation_strip_button_press (GtkWidget *widget, GdkEventButton *event)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);
  int step = self->pressed = find_step (self, event->x);

  gtk_widget_grab_focus (widget);
  if (event->type != GDK_BUTTON_PRESS)
    return GDK_EVENT_STOP;
  if (step != NONE && event->button == GDK_BUTTON_PRIMARY
      && sw_box_contains (get_cross_box (self, step), (SwPoint){ event->x, event->y }))
    {
      self->pressed = NONE;
      sw_calibrator_remove_step (self->panes->calibrator, self->side, step);
    }
  else if (step != NONE)
    sw_calibrator_choose_step (self->panes->calibrator, self->side, step);
  if (gdk_event_triggers_context_menu ((GdkEvent *)event))
    sw_calibrator_panes_pop_up (self->panes, widget, _("Animation"), (GdkEvent *)event);
  return GDK_EVENT_STOP;
}

static void
set_marker (SwAnimationStrip *self, int *marker, int value)
{
  if (*marker != value)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  *marker = value;
}

static gboolean
sw_animation_strip_motion (GtkWidget *widget, GdkEventMotion *event)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);

  set_marker (self, &self->hovered, find_step (self, event->x));
  return GDK_EVENT_PROPAGATE;
}

static gboolean
sw_animation_strip_leave (GtkWidget *widget, GdkEventCrossing *event)
{
  set_marker (SW_ANIMATION_STRIP (widget), &SW_ANIMATION_STRIP (widget)->hovered, NONE);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
sw_animation_strip_key_press (GtkWidget *widget, GdkEventKey *event)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);
  SwCalibrator *calibrator = self->panes->calibrator;
  int step = sw_calibrator_get_step (calibrator, self->side);
  guint key
      = event->state & gtk_accelerator_get_default_mod_mask () ? GDK_KEY_VoidSymbol : event->keyval;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    sw_calibrator_choose_step (calibrator, self->side, step + (key == GDK_KEY_Left ? -1 : 1));
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    gtk_widget_child_focus (gtk_widget_get_toplevel (widget),
                            key == GDK_KEY_Up ? GTK_DIR_UP : GTK_DIR_DOWN);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    sw_calibrator_remove_step (calibrator, self->side, step);
  else
    return GTK_WIDGET_CLASS (sw_animation_strip_parent_class)->key_press_event (widget, event);
  return GDK_EVENT_STOP;
}

static gboolean
sw_animation_strip_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                  GtkTooltip *tooltip)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);
  int step = find_step (self, x);

  if (step == NONE || get_cell (self, step) == SW_CELL_NONE)
    return GTK_WIDGET_CLASS (sw_animation_strip_parent_class)
        ->query_tooltip (widget, x, y, by_keyboard, tooltip);

  g_autofree char *text = sw_cell_dup_tooltip (self->panes->calibrator, get_cell (self, step));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
sw_animation_strip_drag_begin (GtkWidget *widget, GdkDragContext *drag)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);

  if (self->pressed != NONE)
    sw_thumbnail_set_drag_icon (widget, drag, self->panes->calibrator,
                                get_cell (self, self->pressed));
}

/* From the sheet or the other strip come the chosen cells, so it must be this window's. */
static gboolean
accepts (GtkWidget *widget, GdkDragContext *drag)
{
  GtkWidget *source = gtk_drag_get_source_widget (drag);

  return source && gtk_widget_get_toplevel (source) == gtk_widget_get_toplevel (widget)
         && gtk_drag_dest_find_target (widget, drag, NULL) != GDK_NONE
         && (!SW_IS_ANIMATION_STRIP (source) || SW_ANIMATION_STRIP (source)->pressed != NONE);
}

static gboolean
sw_animation_strip_drag_motion (GtkWidget *widget, GdkDragContext *drag, int x, int y, guint time)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);

  if (!accepts (widget, drag))
    return FALSE;
  set_marker (self, &self->drop_gap, find_gap (self, x));
  gdk_drag_status (drag, GDK_ACTION_COPY, time);
  return TRUE;
}

static void
sw_animation_strip_drag_leave (GtkWidget *widget, GdkDragContext *drag, guint time)
{
  set_marker (SW_ANIMATION_STRIP (widget), &SW_ANIMATION_STRIP (widget)->drop_gap, NONE);
}

static gboolean
sw_animation_strip_drag_drop (GtkWidget *widget, GdkDragContext *drag, int x, int y, guint time)
{
  SwAnimationStrip *self = SW_ANIMATION_STRIP (widget);

  if (!accepts (widget, drag))
    return FALSE;
  if (gtk_drag_get_source_widget (drag) == widget)
    sw_calibrator_move_step (self->panes->calibrator, self->side, self->pressed,
                             find_gap (self, x));
  else
    sw_calibrator_insert_steps (self->panes->calibrator, self->side, find_gap (self, x));
  gtk_drag_finish (drag, TRUE, FALSE, time);
  return TRUE;
}

static void
sw_animation_strip_class_init (SwAnimationStripClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->draw = sw_animation_strip_draw;
  widget_class->button_press_event = sw_animation_strip_button_press;
  widget_class->motion_notify_event = sw_animation_strip_motion;
  widget_class->leave_notify_event = sw_animation_strip_leave;
  widget_class->key_press_event = sw_animation_strip_key_press;
  widget_class->query_tooltip = sw_animation_strip_query_tooltip;
  widget_class->drag_begin = sw_animation_strip_drag_begin;
  widget_class->drag_motion = sw_animation_strip_drag_motion;
  widget_class->drag_leave = sw_animation_strip_drag_leave;
  widget_class->drag_drop = sw_animation_strip_drag_drop;
}

static void
sw_animation_strip_init (SwAnimationStrip *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->hovered = self->pressed = self->drop_gap = NONE;
  g_object_set (self, "can-focus", TRUE, "visible", TRUE, NULL);
  gtk_widget_add_events (widget, GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
  gtk_drag_source_set (widget, GDK_BUTTON1_MASK, &sw_cell_drag_target, 1, GDK_ACTION_COPY);
  gtk_drag_dest_set (widget, 0, &sw_cell_drag_target, 1, GDK_ACTION_COPY);
}

static void
changed_cb (SwAnimationStrip *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), count_steps (self) * PITCH + PITCH / 2, PITCH);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
reveal_playhead (SwAnimationStrip *self)
{
  SwBox box
      = get_step_box (self, MAX (0, sw_calibrator_get_step (self->panes->calibrator, self->side)));
  GtkWidget *viewport = gtk_widget_get_parent (GTK_WIDGET (self));

  if (viewport && !sw_clock_is_playing (sw_calibrator_get_clock (self->panes->calibrator)))
    gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (viewport)),
                               box.left - GAP, box.right + GAP);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
sw_animation_strip_new (const SwCalibratorPanes *panes, SwSide side)
{
  SwAnimationStrip *self = g_object_new (SW_TYPE_ANIMATION_STRIP, NULL);

  self->panes = panes;
  self->side = side;
  sw_widget_describe (GTK_WIDGET (self),
                      side == SW_SIDE_LEFT ? _("Facing left") : _("Facing right"), NULL);
  sw_action_set_listen (panes->actions, GTK_WIDGET (self));
  sw_signal_follow (panes->calibrator, "changed", changed_cb, self);
  sw_signal_follow (sw_calibrator_get_clock (panes->calibrator), "ticked", reveal_playhead, self);
  changed_cb (self);
  return GTK_WIDGET (self);
}
