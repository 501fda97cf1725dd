/* What a row shows along the time axis. */

#include <glib/gi18n.h>

#include "model/stage-editor/timeline/describe.h"
#include "model/stage-edits/anims.h"
#include "widgets/common/paint.h"
#include "widgets/stage/timeline/dope-private.h"
#include "widgets/stage/timeline/look.h"

#define GHOST 0.3
#define BAR_INSET 4

/* Repeats and frames that are narrower than this many pixels are drawn as one band. */
#define FINEST 4

static void
set_type_colour (SwDopeSheet *self, cairo_t *cr, const SwController *controller, double alpha)
{
  const char *name = "timeline_other";

  if (sw_controller_is_motion (controller))
    name = "timeline_motion";
  else if (controller->type == SW_CONTROLLER_VISIBLE || controller->type == SW_CONTROLLER_ENABLE)
    name = "timeline_switch";
  else if (controller->type == SW_CONTROLLER_ANIM)
    name = "timeline_frames";
  else if (controller->type == SW_CONTROLLER_SIN_X || controller->type == SW_CONTROLLER_SIN_Y)
    name = "timeline_wave";
  sw_paint_set_named (GTK_WIDGET (self), cr, name, alpha);
}

static SwBox
get_bar (SwDopeSheet *self, double first, double last, double top)
{
  return (SwBox){ sw_dope_to_x (self, first) - 1, top + BAR_INSET, sw_dope_to_x (self, last) + 2,
                  top + ROW_HEIGHT - BAR_INSET };
}

static void
trace_mark (SwDopeSheet *self, cairo_t *cr, SwDopeMark mark, double top)
{
  if (mark.last > mark.first)
    {
      sw_look_rounded_path (cr, get_bar (self, mark.first, mark.last, top), 3);
      return;
    }
  cairo_move_to (cr, sw_dope_to_x (self, mark.first) + 0.5,
                 top + ROW_HEIGHT / 2.0 - KEY_RADIUS - 1);
  cairo_rel_line_to (cr, KEY_RADIUS + 1, KEY_RADIUS + 1);
  cairo_rel_line_to (cr, -KEY_RADIUS - 1, KEY_RADIUS + 1);
  cairo_rel_line_to (cr, -KEY_RADIUS - 1, -KEY_RADIUS - 1);
  cairo_close_path (cr);
}

static void
draw_ghosts (SwDopeSheet *self, cairo_t *cr, SwDopeMark mark, double top)
{
  double last = sw_time_scale_get_last (&self->scale);

  if (mark.period * self->scale.zoom < FINEST)
    {
      sw_look_fill (cr, get_bar (self, mark.first + mark.period, last, top));
      return;
    }
  for (SwDopeMark ghost = sw_dope_mark_near (mark, self->scale.first - mark.period);
       ghost.first <= last; ghost = sw_dope_mark_near (mark, ghost.last + mark.period))
    if (ghost.first > mark.first)
      {
        trace_mark (self, cr, ghost, top);
        cairo_fill (cr);
      }
}

static void
draw_controller (SwDopeSheet *self, cairo_t *cr, const SwController *controller, double top)
{
  SwDopeMark mark = sw_dope_get_mark (self, controller);
  SwBox bar = get_bar (self, mark.first, mark.last, top);

  set_type_colour (self, cr, controller, GHOST);
  if (mark.period > 0)
    draw_ghosts (self, cr, mark, top);

  /* One that never runs is hollow. */
  trace_mark (self, cr, mark, top);
  set_type_colour (self, cr, controller, 1);
  if (mark.runs)
    cairo_fill_preserve (cr);
  if (sw_selection_contains (self->selection, controller->section->id))
    sw_paint_set_text (GTK_WIDGET (self), cr, 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);

  g_autofree char *text = sw_controller_describe (controller);

  bar.left = MAX (bar.left, SW_DOPE_LABEL_WIDTH) + 6;
  cairo_set_source_rgba (cr, 0, 0, 0, mark.runs ? 0.85 : 0);
  sw_look_write (GTK_WIDGET (self), cr, bar, text, SW_TEXT_SMALL | SW_TEXT_WHOLE);
}

void
sw_dope_light_lane (SwDopeSheet *self, cairo_t *cr, const SwController *controller, double top)
{
  trace_mark (
      self, cr,
      sw_dope_mark_near (sw_dope_get_mark (self, controller), sw_clock_get_tick (self->clock)),
      top);
  set_type_colour (self, cr, controller, 0.45);
  cairo_set_line_width (cr, 5);
  cairo_stroke (cr);
}

/* A line under its controllers, with a notch where each begins. */
static void
draw_group (SwDopeSheet *self, cairo_t *cr, SwSectionId id, double top)
{
  g_autoptr (GPtrArray) members = sw_dope_list_members (self, id);
  double middle = top + ROW_HEIGHT / 2.0;
  double left = INFINITY, right = -INFINITY, previous = NAN;

  for (guint i = 0; i < members->len; i++)
    {
      SwDopeMark mark = sw_dope_get_mark (self, members->pdata[i]);
      double x = sw_dope_to_x (self, mark.first);

      left = MIN (left, x);
      right = MAX (right, sw_dope_to_x (self, mark.last));
      if (x == previous)
        continue;
      previous = x;
      set_type_colour (self, cr, members->pdata[i], 1);
      sw_look_fill (cr, (SwBox){ x - 1, middle - 4, x + 2, middle + 4 });
    }
  sw_paint_set_text (GTK_WIDGET (self), cr, 0.16);
  if (members->len > 0)
    sw_look_fill (cr, (SwBox){ left - 1, middle - 2, right + 2, middle + 2 });
}

/* A stretch of ticks in which a layer looks the same. */
typedef struct
{
  const SwAnim *anim;
  int frame; /* -1 where they are too short to tell apart */
  gboolean is_shown;
} Look;

static Look
get_look (SwDopeSheet *self, guint layer, int tick, const Look *before)
{
  const SwLayerState *state
      = sw_playback_seek_layer (sw_timeline_get_playback (self->timeline), layer, tick);
  Look look = { state->anim, -1, state->visible && state->enabled };

  if (!look.anim || !look.is_shown)
    return (Look){ NULL, -1, look.is_shown };
  if (before->anim == look.anim ? before->frame >= 0
                                : (double)sw_anim_get_length (look.anim) * self->scale.zoom
                                      >= FINEST * look.anim->frames->len)
    look.frame = (int)state->pose.frame;
  return look;
}

static void
draw_look (SwDopeSheet *self, cairo_t *cr, Look look, SwBox box)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autofree char *text = NULL;

  if (!look.is_shown)
    {
      double middle = (box.top + box.bottom) / 2;

      sw_paint_set_text (widget, cr, 0.35);
      for (int x = (int)box.left; x < box.right; x += 4)
        sw_look_fill (cr, (SwBox){ x, middle, x + 1, middle + 1 });
      return;
    }

  sw_paint_set_named (widget, cr, look.anim ? "timeline_frames" : "timeline_other",
                      look.frame % 2 == 0 ? 0.45 : 0.28);
  box.right -= look.frame >= 0 && box.right - box.left > FINEST;
  sw_look_fill (cr, box);
  if (!look.anim || box.right - box.left < 12)
    return;
  text = look.frame >= 0 ? g_strdup_printf ("%d", look.frame + 1)
                         : g_strdup_printf (_("Action %d"), look.anim->number);
  sw_paint_set_text (widget, cr, 0.7);
  sw_look_write (widget, cr, box, text, SW_TEXT_SMALL | SW_TEXT_WHOLE | SW_TEXT_CENTRED);
}

/* Its frames, and a dotted line where it is hidden. It is sampled no finer than a pixel. */
static void
draw_layer (SwDopeSheet *self, cairo_t *cr, guint layer, double top)
{
  int step = (int)MAX (1 / self->scale.zoom, 1);
  int since = (int)MAX (sw_time_scale_to_tick (&self->scale, SW_DOPE_LABEL_WIDTH), 0) / step * step;
  int last = (int)sw_time_scale_get_last (&self->scale) + step;
  Look look = get_look (self, layer, since, &(Look){ 0 });

  for (int tick = since + step; since <= last; tick += step)
    {
      Look next = get_look (self, layer, tick, &look);

      if (tick <= last && next.anim == look.anim && next.frame == look.frame
          && next.is_shown == look.is_shown)
        continue;
      draw_look (self, cr, look,
                 (SwBox){ sw_dope_to_x (self, since), top + BAR_INSET - 1,
                          sw_dope_to_x (self, tick), top + ROW_HEIGHT - BAR_INSET + 1 });
      look = next;
      since = tick;
    }
}

static void
draw_loop_end (SwDopeSheet *self, cairo_t *cr, const SwTimelineRow *row, double top)
{
  const SwController *controller = sw_stage_lookup_controller (sw_dope_get_stage (self), row->id);
  double x = sw_dope_get_loop_x (self, row->id);
  gboolean is_own = !controller || sw_is_given (controller->time[2]);

  sw_paint_set_text (GTK_WIDGET (self), cr, is_own && sw_dope_get_loop (self, row->id) ? 0.8 : 0.3);
  sw_look_fill (cr, (SwBox){ x, top, x + 1, top + ROW_HEIGHT });
  if (!is_own)
    return;

  /* A repeat sign, as in music. */
  sw_look_fill (cr, (SwBox){ x + 1, top + 2, x + 3, top + ROW_HEIGHT - 2 });
  sw_look_fill (cr, (SwBox){ x - 5, top + 6, x - 2, top + 9 });
  sw_look_fill (cr, (SwBox){ x - 5, top + 11, x - 2, top + 14 });
}

void
sw_dope_draw_lane (SwDopeSheet *self, cairo_t *cr, const SwTimelineRow *row, double top)
{
  const SwStage *stage = sw_dope_get_stage (self);

  if (row->kind == SW_SECTION_LAYER)
    {
      draw_layer (self, cr, sw_stage_lookup_layer (stage, row->id) - stage->layers, top);
      return;
    }
  if (row->kind == SW_SECTION_GROUP)
    draw_group (self, cr, row->id, top);
  draw_loop_end (self, cr, row, top);
  if (row->kind == SW_SECTION_CONTROLLER)
    draw_controller (self, cr, sw_stage_lookup_controller (stage, row->id), top);
}
