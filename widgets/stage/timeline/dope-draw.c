#include <glib/gi18n.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/timeline/describe.h"
#include "model/stage/playback.h"
#include "widgets/common/paint.h"
#include "widgets/stage/timeline/dope-private.h"
#include "widgets/stage/timeline/look.h"

#define LAMP_X (SW_DOPE_LABEL_WIDTH - 10)
#define LAMP_RADIUS 3.5
#define MINOR_SPACING 7
#define FLAG_SIZE 9

static SwBox
get_bounds (SwDopeSheet *self)
{
  return (SwBox){ 0, 0, gtk_widget_get_allocated_width (GTK_WIDGET (self)),
                  gtk_widget_get_allocated_height (GTK_WIDGET (self)) };
}

/* Until cairo_restore(). */
static void
clip_from (SwDopeSheet *self, cairo_t *cr, double left, double top)
{
  cairo_save (cr);
  cairo_rectangle (cr, left, top, get_bounds (self).right, get_bounds (self).bottom);
  cairo_clip (cr);
}

static char *
describe_row (SwDopeSheet *self, const SwTimelineRow *row)
{
  const SwStage *stage = sw_dope_get_stage (self);
  int loop = sw_dope_get_loop (self, row->id);

  if (row->kind == SW_SECTION_CONTROLLER)
    return sw_controller_describe (sw_stage_lookup_controller (stage, row->id));
  if (row->kind == SW_SECTION_LAYER)
    return sw_outline_dup_detail (stage, row->kind, row->id);
  /* Translators: beside a group of controllers; the length of its loop, in ticks. */
  return loop > 0 ? g_strdup_printf (_("loop %d"), loop) : g_strdup (_("no loop"));
}

static void
draw_fold_arrow (cairo_t *cr, double middle, gboolean is_folded)
{
  cairo_save (cr);
  cairo_translate (cr, 10, middle);
  cairo_rotate (cr, is_folded ? -G_PI_2 : 0);
  cairo_move_to (cr, -4, -2);
  cairo_line_to (cr, 4, -2);
  cairo_line_to (cr, 0, 3);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
draw_label (SwDopeSheet *self, cairo_t *cr, const SwTimelineRow *row, double top)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const SwProblem *problem = sw_problem_list_find (self->problems, row->id, NULL);
  const SwController *controller = sw_stage_lookup_controller (sw_dope_get_stage (self), row->id);
  SwBox box = { INDENT * (1 + row->is_child) + 5, top, LAMP_X - 8, top + ROW_HEIGHT };
  g_autofree char *title = sw_outline_dup_title (sw_dope_get_stage (self), row->kind, row->id);
  g_autofree char *detail = describe_row (self, row);

  /* A name that only repeats the type says less than the description. */
  if (controller && sw_controller_is_unnamed (controller))
    {
      g_free (title);
      title = g_steal_pointer (&detail);
    }

  sw_paint_set_text (widget, cr, 0.95);
  if (row->has_children)
    draw_fold_arrow (cr, top + ROW_HEIGHT / 2.0, sw_timeline_is_folded (self->timeline, row->id));
  if (problem && problem->severity > SW_SEVERITY_NOTE)
    sw_paint_set_named (
        widget, cr, problem->severity == SW_SEVERITY_ERROR ? "error_color" : "warning_color", 1);
  box.left = sw_look_write (widget, cr, box, title,
                            SW_TEXT_SMALL | (row->kind == SW_SECTION_GROUP ? SW_TEXT_BOLD : 0))
             + 7;
  sw_paint_set_text (widget, cr, 0.55);
  sw_look_write (widget, cr, box, detail, SW_TEXT_SMALL);
}

static void
draw_row (SwDopeSheet *self, cairo_t *cr, int index)
{
  const SwTimelineRow *row = sw_dope_get_row (self, index);
  double top = sw_dope_get_row_top (self, index);
  SwBox box = { 0, top, get_bounds (self).right, top + ROW_HEIGHT };

  if (sw_selection_contains (self->selection, row->id))
    sw_look_set_accent (GTK_WIDGET (self), cr, 0.2);
  else
    sw_paint_set_text (GTK_WIDGET (self), cr, row->kind == SW_SECTION_CONTROLLER ? 0 : 0.045);
  sw_look_fill (cr, box);
  draw_label (self, cr, row, top);

  clip_from (self, cr, SW_DOPE_LABEL_WIDTH, 0);
  sw_dope_draw_lane (self, cr, row, top);
  cairo_restore (cr);
}

static void
draw_stretch_handles (SwDopeSheet *self, cairo_t *cr)
{
  int ticks[2];
  double x[2];

  if (!sw_dope_get_stretch (self, ticks, x))
    return;
  sw_look_set_accent (GTK_WIDGET (self), cr, 0.8);
  for (guint side = 0; side < 2; side++)
    {
      sw_look_rounded_path (cr,
                            (SwBox){ x[side] - 1, SW_DOPE_RULER_HEIGHT + 2, x[side] + 2,
                                     get_bounds (self).bottom - 2 },
                            1.5);
      cairo_fill (cr);
    }
}

static void
draw_tick_label (SwDopeSheet *self, cairo_t *cr, int tick, int step)
{
  GtkWidget *widget = GTK_WIDGET (self);
  SwBox box = { sw_dope_to_x (self, tick) + 4, 2, sw_time_scale_to_x (&self->scale, tick + step),
                SW_DOPE_RULER_HEIGHT - FLAG_SIZE };
  g_autofree char *ticks = g_strdup_printf ("%d", tick);
  /* Translators: seconds, on the timeline's ruler. */
  g_autofree char *seconds = g_strdup_printf (_("%g s"), (double)tick / SW_TICKS_PER_SECOND);

  sw_paint_set_text (widget, cr, 0.9);
  box.left = sw_look_write (widget, cr, box, ticks, SW_TEXT_SMALL) + 6;
  sw_paint_set_text (widget, cr, 0.5);
  if (tick > 0 && tick % (SW_TICKS_PER_SECOND / 4) == 0)
    sw_look_write (widget, cr, box, seconds, SW_TEXT_SMALL | SW_TEXT_WHOLE);
}

static void
draw_range (SwDopeSheet *self, cairo_t *cr)
{
  int first, last;

  if (!sw_clock_get_loop (self->clock, &first, &last))
    return;

  double left = sw_dope_to_x (self, first), right = sw_dope_to_x (self, last);

  sw_paint_set_named (GTK_WIDGET (self), cr, "success_color", 0.25);
  sw_look_fill (cr, (SwBox){ left, 0, right, SW_DOPE_RULER_HEIGHT });
  sw_paint_set_named (GTK_WIDGET (self), cr, "success_color", 1);
  sw_look_fill (cr, (SwBox){ left - 1, 0, left + 2, SW_DOPE_RULER_HEIGHT });
  sw_look_fill (cr, (SwBox){ right - 1, 0, right + 2, SW_DOPE_RULER_HEIGHT });
}

static void
draw_problems (SwDopeSheet *self, cairo_t *cr)
{
  GPtrArray *problems = sw_problem_list_get (self->problems);

  for (guint i = 0; i < problems->len; i++)
    {
      const SwProblem *problem = problems->pdata[i];

      if (problem->tick == SW_NO_TICK)
        continue;
      cairo_move_to (cr, sw_dope_to_x (self, problem->tick) + 0.5,
                     SW_DOPE_RULER_HEIGHT - FLAG_SIZE - 1);
      cairo_rel_line_to (cr, 6, FLAG_SIZE);
      cairo_rel_line_to (cr, -12, 0);
      sw_paint_set_named (GTK_WIDGET (self), cr,
                          problem->severity == SW_SEVERITY_ERROR ? "error_color" : "warning_color",
                          1);
      cairo_fill (cr);
    }
}

static void
draw_ruler (SwDopeSheet *self, cairo_t *cr)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int step = sw_dope_get_label_step (self);
  int minor = sw_time_scale_choose_interval (&self->scale, MINOR_SPACING, step);
  int first = (int)MAX (sw_time_scale_to_tick (&self->scale, SW_DOPE_LABEL_WIDTH), 0) / step * step;

  draw_range (self, cr);
  for (int tick = first; tick <= sw_time_scale_get_last (&self->scale); tick += minor)
    {
      double x = sw_dope_to_x (self, tick);
      gboolean is_major = tick % step == 0;

      sw_paint_set_text (widget, cr, 0.3);
      sw_look_fill (
          cr, (SwBox){ x, is_major ? 4 : SW_DOPE_RULER_HEIGHT - 5, x + 1, SW_DOPE_RULER_HEIGHT });
      if (!is_major)
        continue;
      sw_paint_set_text (widget, cr, 0.07);
      sw_look_fill (
          cr, (SwBox){ x, SW_DOPE_RULER_HEIGHT, x + 1, gtk_widget_get_allocated_height (widget) });
      if (x > 0)
        draw_tick_label (self, cr, tick, step);
    }
  draw_problems (self, cr);
}

static void
draw_still (SwDopeSheet *self, cairo_t *cr)
{
  GtkWidget *widget = GTK_WIDGET (self);
  SwBox bounds = get_bounds (self);
  int first, end;

  gtk_render_background (gtk_widget_get_style_context (widget), cr, 0, 0, bounds.right,
                         bounds.bottom);
  sw_paint_set_named (widget, cr, "theme_bg_color", 1);
  sw_look_fill (cr, (SwBox){ 0, 0, bounds.right, SW_DOPE_RULER_HEIGHT });
  sw_paint_set_text (widget, cr, 0.15);
  sw_look_fill (cr, (SwBox){ 0, SW_DOPE_RULER_HEIGHT - 1, bounds.right, SW_DOPE_RULER_HEIGHT });
  sw_look_fill (cr, (SwBox){ SW_DOPE_LABEL_WIDTH - 1, 0, SW_DOPE_LABEL_WIDTH, bounds.bottom });

  clip_from (self, cr, SW_DOPE_LABEL_WIDTH, 0);
  draw_ruler (self, cr);
  cairo_restore (cr);

  clip_from (self, cr, 0, SW_DOPE_RULER_HEIGHT);
  sw_dope_get_visible_rows (self, &first, &end);
  for (int row = first; row < end; row++)
    draw_row (self, cr, row);
  sw_paint_set_text (widget, cr, 0.6);
  if (sw_timeline_get_controllers (self->timeline)->len == 0)
    sw_look_write (
        widget, cr,
        (SwBox){ SW_DOPE_LABEL_WIDTH + 2 * INDENT, sw_dope_get_row_top (self, end),
                 bounds.right - 2 * INDENT,
                 MAX (bounds.bottom, sw_dope_get_row_top (self, end + 1)) },
        _("Select a layer and add a controller, or turn on Record Keys and drag the layer."),
        SW_TEXT_CENTRED | SW_TEXT_WRAPPED);
  cairo_restore (cr);

  clip_from (self, cr, SW_DOPE_LABEL_WIDTH, 0);
  draw_stretch_handles (self, cr);
  cairo_restore (cr);
}

static void
light_row (SwDopeSheet *self, cairo_t *cr, int index)
{
  const SwTimelineRow *row = sw_dope_get_row (self, index);
  g_autoptr (GPtrArray) members = sw_dope_list_members (self, row->id);
  double top = sw_dope_get_row_top (self, index);
  gboolean is_active = FALSE;

  for (guint i = 0; !is_active && i < members->len; i++)
    is_active = sw_schedule_is_active (
        sw_controller_get_schedule (members->pdata[i], sw_dope_get_stage (self)->engine),
        sw_clock_get_tick (self->clock));
  if (!is_active)
    return;

  cairo_arc (cr, LAMP_X, top + ROW_HEIGHT / 2.0, LAMP_RADIUS, 0, 2 * G_PI);
  sw_paint_set_named (GTK_WIDGET (self), cr, "success_color", 1);
  cairo_fill (cr);
  clip_from (self, cr, SW_DOPE_LABEL_WIDTH, 0);
  if (row->kind == SW_SECTION_CONTROLLER)
    sw_dope_light_lane (self, cr, members->pdata[0], top);
  cairo_restore (cr);
}

static void
draw_playhead (SwDopeSheet *self, cairo_t *cr)
{
  double x = sw_dope_to_x (self, sw_clock_get_tick (self->clock));

  if (sw_timeline_get_option (self->timeline, SW_TIMELINE_RECORDING))
    sw_paint_set_named (GTK_WIDGET (self), cr, "error_color", 1);
  else
    sw_look_set_accent (GTK_WIDGET (self), cr, 1);
  sw_look_fill (cr, (SwBox){ x, 0, x + 1, get_bounds (self).bottom });
  cairo_move_to (cr, x + 0.5, 8);
  cairo_rel_line_to (cr, -6, -8);
  cairo_rel_line_to (cr, 12, 0);
  cairo_fill (cr);
}

static void
draw_gesture (SwDopeSheet *self, cairo_t *cr)
{
  const SwDopeGesture *gesture = &self->gesture;
  GtkWidget *widget = GTK_WIDGET (self);

  if (!sw_drag_is_active (&self->drag) || !self->drag.has_moved || gesture->hit.part == SW_PART_VIEW
      || gesture->hit.part == SW_PART_FOLD)
    return;

  sw_look_set_accent (widget, cr, gesture->hit.part == SW_PART_BACKGROUND ? 0.25 : 1);
  if (gesture->hit.part == SW_PART_BACKGROUND)
    sw_look_fill (cr, (SwBox){ self->drag.pressed_at.x, self->drag.pressed_at.y, self->drag.at.x,
                               self->drag.at.y });
  else if (gesture->hit.part == SW_PART_LABEL)
    {
      double y = sw_dope_get_row_top (
          self, sw_dope_get_row_at (self, self->drag.at.y + ROW_HEIGHT / 2.0));

      sw_look_fill (cr, (SwBox){ 0, y - 1, SW_DOPE_LABEL_WIDTH, y + 1 });
    }
  else
    {
      g_autofree char *text = sw_look_describe_duration (gesture->tick);
      double x = sw_dope_to_x (self, gesture->tick);

      sw_paint_tag (widget, cr, (SwPoint){ x, 5 },
                    (SwPoint){ x > get_bounds (self).right / 2 ? 1.08 : -0.08, 0 }, text,
                    SW_OVERLAY_GUIDE);
    }
}

gboolean
sw_dope_draw (GtkWidget *widget, cairo_t *cr)
{
  SwDopeSheet *self = (SwDopeSheet *)widget;
  SwBox bounds = get_bounds (self);
  int first, end;

  if (!self->still)
    {
      self->still
          = gdk_window_create_similar_surface (gtk_widget_get_window (widget), CAIRO_CONTENT_COLOR,
                                               (int)bounds.right, (int)bounds.bottom);

      cairo_t *still = cairo_create (self->still);
      draw_still (self, still);
      cairo_destroy (still);
    }
  cairo_set_source_surface (cr, self->still, 0, 0);
  cairo_paint (cr);

  clip_from (self, cr, 0, SW_DOPE_RULER_HEIGHT);
  sw_dope_get_visible_rows (self, &first, &end);
  for (int row = first; row < end; row++)
    light_row (self, cr, row);
  cairo_restore (cr);

  clip_from (self, cr, SW_DOPE_LABEL_WIDTH, 0);
  draw_playhead (self, cr);
  cairo_restore (cr);
  draw_gesture (self, cr);
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0, bounds.right, bounds.bottom);
  return GDK_EVENT_PROPAGATE;
}
