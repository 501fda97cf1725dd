#include <glib/gi18n.h>

#include "model/common/problem-list.h"
#include "model/signals.h"
#include "model/stage/coverage.h"
#include "widgets/common/controls.h"
#include "widgets/common/paint.h"
#include "widgets/stage/stage-problems.h"

#define DOT_RADIUS 3
#define DOT_REACH 5

/* So that a hole of a pixel or two can be seen at any zoom. */
#define FRAME_MARGIN 5

typedef struct
{
  const SwStagePanes *panes;
  SwLiveChecks *checks;
  gboolean is_drawn, has_offer;
} Marks;

static void
draw_hole (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  Marks *self = state;
  const SwHole *hole = sw_live_checks_get_shown_hole (self->checks);

  self->is_drawn = hole != NULL;
  if (!hole)
    return;

  cairo_pattern_t *pixels = cairo_pattern_create_for_surface (hole->mask);
  cairo_pattern_set_filter (pixels, sw_canvas_get_zoom (canvas) < 1 ? CAIRO_FILTER_GOOD
                                                                    : CAIRO_FILTER_NEAREST);
  cairo_save (cr);
  sw_canvas_transform (canvas, cr);
  sw_paint_set_colour (cr, SW_OVERLAY_ERROR, 0.85);
  cairo_mask (cr, pixels);
  cairo_restore (cr);
  cairo_pattern_destroy (pixels);

  SwBox box = sw_canvas_box_to_widget (canvas, hole->extent);
  box = (SwBox){ box.left - FRAME_MARGIN, box.top - FRAME_MARGIN, box.right + FRAME_MARGIN,
                 box.bottom + FRAME_MARGIN };
  sw_paint_box_path (cr, box);
  sw_paint_stroke (cr, SW_OVERLAY_ERROR);
  sw_paint_tag (GTK_WIDGET (canvas), cr, (SwPoint){ box.right + 3, box.top }, (SwPoint){ 0, 0 },
                hole->kind == SW_HOLE_EDGE   ? _("Cut edge")
                : hole->kind == SW_HOLE_SEAM ? _("Seam")
                                             : _("Hole"),
                SW_OVERLAY_ERROR);
}

static SwPoint
locate_dot (const Marks *self, const SwHoleReport *report, guint index)
{
  const SwHole *hole = sw_hole_report_get (report, index);
  SwBox screen = sw_camera_map_locate (self->panes->camera_map, hole->camera);

  return (SwPoint){
    screen.left
        + (screen.right - screen.left) * (hole->extent.left + hole->extent.right) / 2
              / report->width,
    screen.top
        + (screen.bottom - screen.top) * (hole->extent.top + hole->extent.bottom) / 2
              / report->height,
  };
}

static void
draw_dots (const Marks *self, cairo_t *cr)
{
  const SwHoleReport *report = sw_live_checks_get_report (self->checks);

  for (guint i = 0; report && i < sw_hole_report_count (report); i++)
    {
      SwPoint dot = locate_dot (self, report, i);

      cairo_new_path (cr);
      cairo_arc (cr, dot.x, dot.y, DOT_RADIUS, 0, 2 * G_PI);
      sw_paint_set_colour (cr, SW_OVERLAY_ERROR, 1);
      cairo_fill (cr);
    }
}

/* All that the camera can see of `stage`. */
static SwBox
locate_reach (const Marks *self, const SwStage *stage)
{
  SwView view = sw_stage_editor_get_view (self->panes->editor);
  SwCameraMap *map = self->panes->camera_map;
  SwBox first = sw_camera_map_locate (map, sw_view_get_extreme (stage, &view, -1, -1));
  SwBox last = sw_camera_map_locate (map, sw_view_get_extreme (stage, &view, 1, 1));

  return (SwBox){ first.left, first.top, last.right, last.bottom };
}

static void
draw_loss (const Marks *self, cairo_t *cr)
{
  const SwStage *fitted = sw_live_checks_get_offered_fit (self->checks);

  if (!fitted)
    return;

  SwBox all = locate_reach (self, sw_stage_editor_get_stage (self->panes->editor));
  SwBox kept = locate_reach (self, fitted);

  kept = (SwBox){ fmax (kept.left, all.left), fmax (kept.top, all.top),
                  fmin (kept.right, all.right), fmin (kept.bottom, all.bottom) };
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_rectangle (cr, all.left, all.top, all.right - all.left, all.bottom - all.top);
  cairo_rectangle (cr, kept.left, kept.top, kept.right - kept.left, kept.bottom - kept.top);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  sw_paint_set_colour (cr, SW_OVERLAY_ERROR, 0.6);
  cairo_fill (cr);
  cairo_restore (cr);
}

static gboolean
press_cb (const Marks *self, const GdkEventButton *event)
{
  SwProblemList *list = sw_stage_editor_get_problems (self->panes->editor);
  GPtrArray *problems = sw_problem_list_get (list);
  const SwHoleReport *report = sw_live_checks_get_report (self->checks);

  for (guint i = 0; report && i < problems->len; i++)
    {
      const SwProblem *problem = problems->pdata[i];

      if (problem->hole == SW_NO_HOLE)
        continue;

      SwPoint dot = locate_dot (self, report, problem->hole);
      if (hypot (dot.x - event->x, dot.y - event->y) <= DOT_REACH)
        {
          sw_problem_list_choose (list, problem);
          return GDK_EVENT_STOP;
        }
    }
  return GDK_EVENT_PROPAGATE;
}

static void
redraw (const Marks *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->panes->camera_map));
  if (self->is_drawn || sw_live_checks_get_shown_hole (self->checks))
    gtk_widget_queue_draw (GTK_WIDGET (self->panes->canvas));
}

static void
follow_offer (Marks *self)
{
  gboolean has_offer = sw_live_checks_get_offered_fit (self->checks) != NULL;

  if (has_offer != self->has_offer)
    gtk_widget_queue_draw (GTK_WIDGET (self->panes->camera_map));
  self->has_offer = has_offer;
}

void
sw_hole_marks_attach (const SwStagePanes *panes, SwLiveChecks *checks)
{
  static const SwTool tool = { .state_size = sizeof (Marks), .draw = draw_hole };
  Marks *self = sw_canvas_add_tool (panes->canvas, &tool);
  g_autoptr (GList) parts = gtk_container_get_children (GTK_CONTAINER (panes->camera_map));

  *self = (Marks){ panes, checks };
  sw_widget_follow (panes->canvas, checks, "changed", follow_offer, self);
  sw_widget_follow (panes->canvas, panes->camera_map, "draw-marks", draw_loss, self);
  sw_widget_follow (panes->canvas, panes->camera_map, "draw-marks", draw_dots, self);
  sw_widget_follow (panes->canvas, parts->data, "button-press-event", press_cb, self);
  sw_widget_follow (panes->canvas, sw_stage_editor_get_problems (panes->editor), "changed", redraw,
                    self);
}
