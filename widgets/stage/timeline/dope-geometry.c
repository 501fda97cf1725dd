#include "model/stage-edits/times.h"
#include "model/stage/playback.h"
#include "widgets/stage/timeline/dope-private.h"

#define GRIP 5
#define STRETCH_GAP 14
#define LABEL_SPACING 96
#define SNAP_SPACING 36
#define OFF_SCREEN 100

SwDopeMark
sw_dope_get_mark (SwDopeSheet *self, const SwController *controller)
{
  SwSchedule schedule = sw_controller_get_schedule (controller, sw_dope_get_stage (self)->engine);
  double start = MAX (controller->start, 0);

  if (schedule.length == 0)
    return (SwDopeMark){ start, MAX (controller->end, start) };
  return (SwDopeMark){ (double)schedule.first - sw_controller_get_lead (controller),
                       (double)schedule.first + (double)schedule.length - 1,
                       (double)schedule.period, TRUE };
}

SwDopeMark
sw_dope_mark_near (SwDopeMark mark, double tick)
{
  double middle = (mark.first + mark.last) / 2;
  double shift = mark.period > 0 ? MAX (round ((tick - middle) / mark.period), 0) * mark.period : 0;

  mark.first += shift;
  mark.last += shift;
  return mark;
}

double
sw_dope_to_x (SwDopeSheet *self, double tick)
{
  double x = round (sw_time_scale_to_x (&self->scale, tick));

  return CLAMP (x, -OFF_SCREEN, self->scale.left + self->scale.width + OFF_SCREEN);
}

const SwTimelineRow *
sw_dope_get_row (SwDopeSheet *self, int row)
{
  const GArray *rows = sw_timeline_get_rows (self->timeline);

  return (guint)row < rows->len ? &g_array_index (rows, SwTimelineRow, row) : NULL;
}

double
sw_dope_get_row_top (SwDopeSheet *self, int row)
{
  return SW_DOPE_RULER_HEIGHT + (double)row * ROW_HEIGHT
         - round (gtk_adjustment_get_value (self->scroll));
}

int
sw_dope_get_row_at (SwDopeSheet *self, double y)
{
  return (int)floor ((y - sw_dope_get_row_top (self, 0)) / ROW_HEIGHT);
}

void
sw_dope_get_visible_rows (SwDopeSheet *self, int *first, int *end)
{
  *first = sw_dope_get_row_at (self, SW_DOPE_RULER_HEIGHT);
  *end = MIN (sw_dope_get_row_at (self, gtk_widget_get_allocated_height (GTK_WIDGET (self))) + 1,
              (int)sw_timeline_get_rows (self->timeline)->len);
}

GPtrArray *
sw_dope_list_members (SwDopeSheet *self, SwSectionId id)
{
  const SwStage *stage = sw_dope_get_stage (self);
  const SwController *controller = sw_stage_lookup_controller (stage, id);
  const SwGroup *group = sw_stage_lookup_group (stage, id);
  GPtrArray *members = g_ptr_array_new ();

  if (controller)
    g_ptr_array_add (members, (gpointer)controller);
  for (guint i = 0; group && i < stage->n_controllers; i++)
    if (stage->controllers[i].group == group - stage->groups)
      g_ptr_array_add (members, &stage->controllers[i]);
  return members;
}

int
sw_dope_get_loop (SwDopeSheet *self, SwSectionId id)
{
  const SwController *controller = sw_stage_lookup_controller (sw_dope_get_stage (self), id);
  const SwGroup *group = sw_stage_lookup_group (sw_dope_get_stage (self), id);

  if (controller)
    return MAX (controller->loop_time, 0);
  return group ? MAX (group->loop_time, 0) : 0;
}

double
sw_dope_get_loop_x (SwDopeSheet *self, SwSectionId id)
{
  if (sw_dope_get_loop (self, id) > 0)
    return sw_dope_to_x (self, sw_dope_get_loop (self, id));
  return sw_stage_lookup_group (sw_dope_get_stage (self), id)
             ? self->scale.left + self->scale.width - GRIP - 1
             : -OFF_SCREEN;
}

gboolean
sw_dope_get_stretch (SwDopeSheet *self, int ticks[2], double x[2])
{
  const SwStage *stage = sw_dope_get_stage (self);
  g_autoptr (GArray) ids = sw_timeline_list_selected (self->timeline);

  if ((ids->len < 2 && !sw_stage_editor_has_selected (self->editor, SW_SECTION_GROUP))
      || !sw_controllers_get_extent (stage, ids, &ticks[0], &ticks[1]))
    return FALSE;
  x[0] = sw_dope_to_x (self, ticks[0]) - STRETCH_GAP;
  x[1] = sw_dope_to_x (self, ticks[1]) + STRETCH_GAP;
  return ticks[1] > ticks[0];
}

int
sw_dope_get_label_step (SwDopeSheet *self)
{
  return sw_time_scale_choose_interval (&self->scale, LABEL_SPACING, 0);
}

static SwDopeHit
with_part (SwDopeHit hit, SwDopePart part, double tick)
{
  hit.part = part;
  hit.tick = (int)MIN (tick, G_MAXINT);
  return hit;
}

static SwDopeHit
hit_ruler (SwDopeSheet *self, SwDopeHit hit, SwPoint point)
{
  int first, last;
  gboolean has_range = sw_clock_get_loop (self->clock, &first, &last);

  if (has_range && fabs (point.x - sw_dope_to_x (self, last)) <= GRIP)
    return with_part (hit, SW_PART_RANGE_END, last);
  if (has_range && fabs (point.x - sw_dope_to_x (self, first)) <= GRIP)
    return with_part (hit, SW_PART_RANGE_START, first);
  return with_part (hit, SW_PART_RULER, 0);
}

static SwDopeHit
hit_controller (SwDopeSheet *self, SwDopeHit hit, const SwController *controller, double x)
{
  SwDopeMark mark = sw_dope_mark_near (sw_dope_get_mark (self, controller),
                                       sw_time_scale_to_tick (&self->scale, x));
  double left = sw_dope_to_x (self, mark.first), right = sw_dope_to_x (self, mark.last);

  /* What is too short to have ends to hold is resized from just outside, once it is selected. */
  gboolean is_short = right - left < 3 * GRIP;
  double inset = is_short ? -KEY_RADIUS - 1 : GRIP;
  double outset = is_short && sw_selection_contains (self->selection, hit.id)
                      ? KEY_RADIUS + 1 + GRIP
                      : KEY_RADIUS + 1;

  if (x < left - outset || x > right + outset)
    return hit;
  if (x < left + inset)
    return with_part (hit, SW_PART_START, mark.first);
  if (x > right - inset)
    return with_part (hit, SW_PART_END, mark.last);
  return with_part (hit, SW_PART_BODY,
                    x - left <= right - x || mark.last > SW_LAST_TICK ? mark.first : mark.last);
}

static SwDopeHit
hit_group (SwDopeSheet *self, SwDopeHit hit, double x)
{
  g_autoptr (GArray) ids = g_array_append_vals (sw_ids_new (), &hit.id, 1);
  int first, last;

  if (sw_controllers_get_extent (sw_dope_get_stage (self), ids, &first, &last)
      && x >= sw_dope_to_x (self, first) - GRIP && x <= sw_dope_to_x (self, last) + GRIP)
    return with_part (hit, SW_PART_BODY, first);
  return hit;
}

static SwDopeHit
hit_lane (SwDopeSheet *self, SwDopeHit hit, double x)
{
  const SwController *controller = sw_stage_lookup_controller (sw_dope_get_stage (self), hit.id);
  int ticks[2];
  double handles[2];

  hit.part = SW_PART_BACKGROUND;
  if (controller)
    hit = hit_controller (self, hit, controller, x);
  if (hit.part != SW_PART_BACKGROUND)
    return hit;

  if (fabs (x - sw_dope_get_loop_x (self, hit.id)) <= GRIP)
    return with_part (hit, SW_PART_LOOP,
                      sw_dope_get_loop (self, hit.id) > 0
                          ? sw_dope_get_loop (self, hit.id)
                          : sw_time_scale_to_tick (&self->scale, x));
  if (sw_dope_get_stretch (self, ticks, handles))
    for (int side = 0; side < 2; side++)
      if (fabs (x - handles[side]) < GRIP)
        return with_part (hit, SW_PART_STRETCH_START + side, ticks[side]);
  return controller ? hit : hit_group (self, hit, x);
}

SwDopeHit
sw_dope_hit (SwDopeSheet *self, SwPoint point)
{
  SwDopeHit hit = { SW_PART_NONE, -1 };

  if (point.y < SW_DOPE_RULER_HEIGHT)
    return point.x < SW_DOPE_LABEL_WIDTH ? hit : hit_ruler (self, hit, point);

  const SwTimelineRow *row = sw_dope_get_row (self, sw_dope_get_row_at (self, point.y));

  if (row)
    hit = (SwDopeHit){ SW_PART_LABEL, sw_dope_get_row_at (self, point.y), row->id };
  if (point.x >= SW_DOPE_LABEL_WIDTH)
    return hit_lane (self, hit, point.x);
  return row && row->has_children && point.x < INDENT + GRIP ? with_part (hit, SW_PART_FOLD, 0)
                                                             : hit;
}

static gboolean
is_held (SwDopeSheet *self, const SwController *controller)
{
  const SwStage *origin = self->gesture.origin;
  const SwGroup *group = sw_find_group (sw_dope_get_stage (self), controller->section->id);

  if (!origin || self->gesture.hit.part == SW_PART_LOOP)
    return FALSE;
  return sw_selection_contains (self->selection, controller->section->id)
         || (group && sw_selection_contains (self->selection, group->section->id))
         || sw_text_lookup (origin->text, controller->section->id) != controller->section;
}

static void
offer_loop_ends (SwDopeSheet *self, SwSnap *snap)
{
  const SwStage *stage = sw_dope_get_stage (self);
  const SwDopeHit *hit = &self->gesture.hit;
  const SwGroup *held = hit->part == SW_PART_LOOP ? sw_find_group (stage, hit->id) : NULL;

  for (guint i = 0; i < stage->n_groups; i++)
    if (&stage->groups[i] != held
        && !(self->gesture.origin
             && sw_selection_contains (self->selection, stage->groups[i].section->id)))
      sw_snap_offer (snap, stage->groups[i].loop_time);
}

static void
offer_row (SwDopeSheet *self, SwSnap *snap, SwSectionId id)
{
  const SwController *controller = sw_stage_lookup_controller (sw_dope_get_stage (self), id);

  if (!controller || is_held (self, controller))
    return;

  SwDopeMark mark = sw_dope_get_mark (self, controller);

  /* Repeats move along with a loop that is being dragged. */
  if (self->gesture.hit.part != SW_PART_LOOP)
    mark = sw_dope_mark_near (mark, snap->wanted);
  sw_snap_offer (snap, mark.first);
  sw_snap_offer (snap, mark.last);
}

int
sw_dope_snap (SwDopeSheet *self, double tick)
{
  GPtrArray *problems = sw_problem_list_get (self->problems);
  SwSnap snap = sw_snap_begin (&self->scale, tick);
  int step
      = sw_time_scale_choose_interval (&self->scale, SNAP_SPACING, sw_dope_get_label_step (self));
  int first, end;

  sw_snap_offer (&snap, round (tick / step) * step);
  if (self->gesture.hit.part != SW_PART_RULER)
    sw_snap_offer (&snap, sw_clock_get_tick (self->clock));
  for (guint i = 0; i < problems->len; i++)
    sw_snap_offer (&snap, ((const SwProblem *)problems->pdata[i])->tick);
  offer_loop_ends (self, &snap);
  sw_dope_get_visible_rows (self, &first, &end);
  for (int row = first; row < end; row++)
    offer_row (self, &snap, sw_dope_get_row (self, row)->id);
  return snap.tick;
}

void
sw_dope_invalidate (SwDopeSheet *self)
{
  g_clear_pointer (&self->still, cairo_surface_destroy);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sw_dope_pan (SwDopeSheet *self, SwPoint pixels)
{
  self->is_fitted &= pixels.x == 0;
  sw_time_scale_pan (&self->scale, pixels.x);
  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) + pixels.y);
  sw_dope_invalidate (self);
}

void
sw_dope_zoom_at (SwDopeSheet *self, double factor, double x)
{
  self->is_fitted = FALSE;
  sw_time_scale_zoom (&self->scale, factor,
                      CLAMP (x, self->scale.left, self->scale.left + self->scale.width));
  sw_dope_invalidate (self);
}

const SwProblem *
sw_dope_find_problem (SwDopeSheet *self, double x)
{
  GPtrArray *problems = sw_problem_list_get (self->problems);

  for (guint i = 0; i < problems->len; i++)
    {
      const SwProblem *problem = problems->pdata[i];

      if (problem->tick != SW_NO_TICK
          && fabs (sw_dope_to_x (self, problem->tick) - x) <= KEY_RADIUS)
        return problem;
    }
  return NULL;
}
