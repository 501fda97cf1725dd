#include "model/editor/gauge.h"

#include "model/stage/edit.h"

/* Two copies have the pitch of endless ones, which Ikemen GO folds back towards the screen. */
#define FEW_COPIES 2

/* Hides the noise of single precision. */
#define FINEST_DECIMALS 5

SwView
sw_gauge_get_start_view (SwStageEditor *editor)
{
  SwView view = sw_stage_editor_get_view (editor);

  return sw_stage_get_start_view_at (sw_stage_editor_get_stage (editor), view.width, view.height);
}

double
sw_gauge_get_floor (SwStageEditor *editor, const SwView *view)
{
  return sw_scene_locate_player (sw_stage_editor_get_scene (editor),
                                 sw_stage_editor_get_tick (editor), view, (SwPoint){ 0, 0 }, NULL)
      .y;
}

static gboolean
has_sprite (const SwGauge *gauge)
{
  return gauge->state.pose.n_draws > 0
         && sw_sprite_bank_find (gauge->shot.sprites, gauge->state.pose.sprite);
}

/* An animation that is blank just now is measured by its first frame with a picture. */
static void
skip_blank_frames (SwGauge *gauge)
{
  const SwAction *action = gauge->state.action;

  for (guint i = 0; action && i < action->frames->len && !has_sprite (gauge); i++)
    gauge->state.pose = sw_action_get_pose (action, gauge->shot.stage->engine,
                                            MAX (sw_action_get_frame (action, i)->begins, 0));
}

SwGauge
sw_gauge_take (SwStageEditor *editor, const SwView *view, const SwLayer *layer)
{
  SwScene *scene = sw_stage_editor_get_scene (editor);
  SwView chosen = view ? *view : sw_stage_editor_get_view (editor);
  SwGauge gauge = {
    .layer = *layer,
    .original = layer,
    .shot = sw_scene_take_shot (scene, sw_stage_editor_get_tick (editor), &chosen),
    .rules = sw_scene_get_rules (scene),
  };

  gauge.state = gauge.shot.states[layer - gauge.shot.stage->layers];
  gauge.shot.states = NULL;
  skip_blank_frames (&gauge);
  return gauge;
}

static SwLayerState
get_state (const SwGauge *gauge)
{
  SwLayerState state = gauge->state;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      state.position[axis] += gauge->layer.start[axis] - gauge->original->start[axis];
      if (!gauge->layer.position_link)
        state.delta[axis] = gauge->layer.delta[axis];
    }
  return state;
}

static gboolean
shape (const SwGauge *gauge, const SwLayerState *state, SwDrawItem *item)
{
  SwLayer layer = gauge->layer;

  *item = (SwDrawItem){
    .sprite = sw_sprite_bank_find (gauge->shot.sprites, state->pose.sprite),
    .bottom_speed = 1,
    .screen = { gauge->shot.view.width, gauge->shot.view.height },
  };
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    layer.tile[axis] = layer.tile[axis] != 0 ? FEW_COPIES : 0;
  return has_sprite (gauge) && gauge->rules->shape (&gauge->shot, &layer, state, item)
         && isfinite (item->top.x + item->top.width + item->bottom.x + item->bottom.width
                      + item->top.y + item->bottom.y);
}

SwFigure
sw_gauge_measure (const SwGauge *gauge)
{
  SwLayerState state = get_state (gauge);
  SwPoint axis = gauge->rules->locate (&gauge->shot, &gauge->layer, &state);
  SwFigure figure = { .axis = axis, .corners = { axis, axis, axis, axis }, .bottom_speed = 1 };
  SwDrawItem item;

  if (!shape (gauge, &state, &item))
    return figure;

  figure.has_art = TRUE;
  figure.is_turned = item.is_turned;
  figure.size[SW_X] = item.top.width;
  figure.size[SW_Y] = item.bottom.y - item.top.y;
  figure.step[SW_X] = item.copies[SW_X].last > 0 ? item.top.step : 0;
  figure.step[SW_Y] = item.copies[SW_Y].last > 0 ? item.row_step : 0;
  figure.bottom_speed = item.bottom_speed;
  sw_draw_item_get_outline (&item, figure.corners);
  return figure;
}

gboolean
sw_gauge_measure_window (const SwGauge *gauge, SwBox *window)
{
  SwLayerState state = get_state (gauge);

  return gauge->rules->get_window (&gauge->shot, &gauge->layer, &state, window);
}

static SwPoint
blend (SwPoint a, SwPoint b, double share)
{
  return (SwPoint){ a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share };
}

SwPoint
sw_figure_locate (const SwFigure *figure, SwPoint part)
{
  return blend (blend (figure->corners[0], figure->corners[1], part.x),
                blend (figure->corners[3], figure->corners[2], part.x), part.y);
}

SwPoint
sw_figure_get_part_at (const SwFigure *figure, double y)
{
  double share = sw_divide_or_zero (y - round (figure->corners[0].y), figure->size[SW_Y]);

  return (SwPoint){ 0.5, CLAMP (share, 0, 1) };
}

SwBox
sw_figure_get_box (const SwFigure *figure)
{
  SwBox box = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < G_N_ELEMENTS (figure->corners); i++)
    {
      double x = floor (figure->corners[i].x + 0.5), y = floor (figure->corners[i].y + 0.5);

      box = sw_box_unite (box, (SwBox){ x, y, x, y });
    }
  return box;
}

SwPoint
sw_gauge_locate (const SwGauge *gauge, SwPoint part)
{
  SwFigure figure = sw_gauge_measure (gauge);

  return sw_figure_locate (&figure, part);
}

SwPoint
sw_gauge_get_unit (const SwGauge *gauge, SwPoint part)
{
  SwGauge moved = *gauge;

  moved.layer.start[SW_X]++;
  moved.layer.start[SW_Y]++;

  SwPoint from = sw_gauge_locate (gauge, part), to = sw_gauge_locate (&moved, part);
  return (SwPoint){ to.x - from.x, to.y - from.y };
}

void
sw_gauge_pin (SwGauge *gauge, SwPoint part, SwPoint at, int decimals)
{
  SwPoint now = sw_gauge_locate (gauge, part), unit = sw_gauge_get_unit (gauge, part);

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double units = sw_divide_or_zero (sw_point_along (at, axis) - sw_point_along (now, axis),
                                        sw_point_along (unit, axis));

      gauge->layer.start[axis]
          = sw_number_tidy (gauge->layer.start[axis]) + sw_number_round (units, decimals);
    }
}

void
sw_gauge_solve_spacing (SwGauge *gauge, SwAxis axis, double step, int decimals)
{
  SwGauge trial = *gauge;
  double steps[2];

  for (int i = 0; i < 2; i++)
    {
      trial.layer.tile_spacing[axis] = i + 1;
      steps[i] = fabs (sw_gauge_measure (&trial).step[axis]);
    }

  double texel = steps[1] - steps[0];
  /* A pitch under one pixel is no tiling, and can hang M.U.G.E.N. */
  if (texel > 0)
    gauge->layer.tile_spacing[axis]
        = sw_number_round (1 + (fmax (step, texel) - steps[0]) / texel, decimals);
}

void
sw_gauge_write (const SwGauge *gauge, SwDocument *document)
{
  const SwSchema *schema = sw_stage_schema (SW_SECTION_LAYER);

  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    {
      const double *old = G_STRUCT_MEMBER_P (gauge->original, key->field.offset);
      const double *new = G_STRUCT_MEMBER_P (&gauge->layer, key->field.offset);
      double items[SW_MAX_ITEMS] = { SW_ABSENT, SW_ABSENT, SW_ABSENT, SW_ABSENT };

      if (key->field.is_int || memcmp (old, new, key->field.size) == 0)
        continue;
      for (guint i = 0; i < key->field.size / sizeof (double); i++)
        if (isfinite (new[i]) && !sw_number_same (old[i], new[i]))
          items[i] = sw_number_round (sw_number_tidy (new[i]), FINEST_DECIMALS);
      sw_stage_set_numbers (document, gauge->shot.stage->engine, gauge->layer.section->id,
                            key->name, items);
    }
}
