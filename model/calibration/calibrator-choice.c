#include "model/calibration/animation.h"
#include "model/calibration/calibrator-private.h"
#include "model/calibration/titles.h"

static int
wrap (int number, int count)
{
  return (number % count + count) % count;
}

SwCell
sw_calibrator_get_cell (SwCalibrator *self)
{
  return self->chosen[self->n_chosen - 1];
}

SwCells
sw_calibrator_get_cells (SwCalibrator *self)
{
  SwCells cells = { 0 };

  for (guint i = 0; i < self->n_chosen; i++)
    cells.has[self->chosen[i]] = TRUE;
  return cells;
}

const SwCell *
sw_calibrator_list_cells (SwCalibrator *self, guint *count)
{
  *count = self->n_chosen;
  return self->chosen;
}

SwSelection *
sw_calibrator_get_selection (SwCalibrator *self)
{
  return self->selection;
}

static void
select_sections (SwCalibrator *self, const SwSectionId *ids, guint count)
{
  if (self->is_selecting)
    return;
  self->is_selecting = TRUE;
  sw_selection_set (self->selection, ids, count);
  self->is_selecting = FALSE;
}

void
sw_calibrator_choose_cells (SwCalibrator *self, const SwCell *cells, guint count)
{
  SwSectionId ids[SW_N_CELLS];
  guint n_ids = 0;

  g_return_if_fail (count > 0 && count <= SW_N_CELLS);

  memmove (self->chosen, cells, count * sizeof *cells);
  self->n_chosen = count;
  for (guint i = 0; i < count; i++)
    if (self->calibration->own->cells[self->chosen[i]])
      ids[n_ids++] = self->calibration->own->cells[self->chosen[i]]->id;
  select_sections (self, ids, n_ids);
  sw_document_stop_merging (self->document);
  sw_calibrator_refresh (self, TRUE);
}

void
sw_calibrator_choose_cell (SwCalibrator *self, SwCell cell)
{
  if (cell != SW_CELL_NONE)
    sw_calibrator_choose_cells (self, &cell, 1);
}

void
sw_calibrator_toggle_cell (SwCalibrator *self, SwCell cell)
{
  SwCell cells[SW_N_CELLS];
  guint count = 0;

  for (guint i = 0; i < self->n_chosen; i++)
    if (self->chosen[i] != cell)
      cells[count++] = self->chosen[i];
  if (count == self->n_chosen || count == 0)
    cells[count++] = cell;
  sw_calibrator_choose_cells (self, cells, count);
}

void
sw_calibrator_choose_first_cell (SwCalibrator *self)
{
  const GArray *own = self->calibration->own->frames;
  SwCell first = SW_CELL_NONE;

  for (guint i = 0; i < own->len && first == SW_CELL_NONE; i++)
    {
      SwCell cell = sw_cell_at (g_array_index (own, SwFrameSection, i).position);

      if (!self->sheet || sw_sheet_has_art (self->sheet, cell))
        first = cell;
    }
  for (int i = 0; i < SW_N_CELLS && first == SW_CELL_NONE; i++)
    {
      SwCell cell = sw_cell_in_working_order (i);

      if (self->calibration->frames[cell].has_offsets || sw_sheet_has_art (self->sheet, cell))
        first = cell;
    }
  sw_calibrator_choose_cell (self, first == SW_CELL_NONE ? SW_CELL_STANDING : first);
}

void
sw_calibrator_step_cell (SwCalibrator *self, int direction)
{
  for (int distance = 1; distance < SW_N_CELLS; distance++)
    {
      SwCell cell = wrap (sw_calibrator_get_cell (self) + distance * direction, SW_N_CELLS);

      if (self->shown[cell].has_offsets)
        {
          sw_calibrator_choose_cell (self, cell);
          return;
        }
    }
}

void
sw_calibrator_follow_selection (SwCalibrator *self)
{
  const SwSection *section = sw_text_lookup (sw_document_get_text (self->document),
                                             sw_selection_get_current (self->selection));
  SwGridPosition position;

  if (!section || self->is_selecting)
    return;

  g_autofree char *name = sw_animation_title_parse (section->title, &self->side);

  self->is_selecting = TRUE;
  if (name)
    sw_calibrator_choose_animation (self, name);
  else if (sw_frame_title_parse (section->title, &position))
    sw_calibrator_choose_cell (self, sw_cell_at (position));
  self->is_selecting = FALSE;
}

const SwAnimation *
sw_calibrator_get_animation (SwCalibrator *self)
{
  return self->animation_name
             ? sw_calibration_find_animation (self->calibration, self->animation_name)
             : NULL;
}

static void
switch_animation (SwCalibrator *self, const SwAnimation *animation)
{
  if (g_strcmp0 (self->animation_name, animation->name) == 0)
    return;
  g_free (self->animation_name);
  self->animation_name = g_strdup (animation->name);
  sw_calibrator_set_delay_ms (self, sw_animation_get_delay_ms (animation));
  sw_clock_seek (self->clock, 0);
}

void
sw_calibrator_keep_animation (SwCalibrator *self)
{
  if (sw_calibrator_get_animation (self))
    return;
  if (self->calibration->animations->len > 0)
    switch_animation (self, self->calibration->animations->pdata[0]);
  else
    sw_clock_set_playing (self->clock, FALSE);
}

void
sw_calibrator_choose_animation (SwCalibrator *self, const char *name)
{
  const SwAnimation *animation = sw_calibration_find_animation (self->calibration, name);

  if (!animation)
    return;
  switch_animation (self, animation);
  if (animation->sections[self->side] && sw_calibration_owns_animation (self->calibration, name))
    select_sections (self, &animation->sections[self->side]->id, 1);
  sw_calibrator_refresh (self, FALSE);
}

SwClock *
sw_calibrator_get_clock (SwCalibrator *self)
{
  return self->clock;
}

int
sw_calibrator_get_delay_ms (SwCalibrator *self)
{
  return (int)round (1000 / (sw_clock_get_speed (self->clock) * SW_TICKS_PER_SECOND));
}

void
sw_calibrator_set_delay_ms (SwCalibrator *self, int delay_ms)
{
  sw_clock_set_speed (self->clock, 1000.0 / delay_ms / SW_TICKS_PER_SECOND);
}

int
sw_calibrator_count_steps (SwCalibrator *self, SwSide side)
{
  const SwAnimation *animation = sw_calibrator_get_animation (self);

  return animation ? (int)animation->steps[side]->len : 0;
}

void
sw_calibrator_choose_step (SwCalibrator *self, SwSide side, int step)
{
  int count = sw_calibrator_count_steps (self, side);

  self->side = side;
  sw_clock_set_playing (self->clock, FALSE);
  if (count == 0)
    return;
  step = wrap (step, count);
  sw_clock_seek (self->clock, step);
  sw_calibrator_choose_cell (
      self, sw_animation_get_cell (sw_calibrator_get_animation (self), side, step));
}

SwSide
sw_calibrator_get_side (SwCalibrator *self)
{
  return sw_calibrator_count_steps (self, self->side) > 0 ? self->side : sw_side_other (self->side);
}

int
sw_calibrator_get_step (SwCalibrator *self, SwSide side)
{
  int count = sw_calibrator_count_steps (self, side);

  return count > 0 ? sw_clock_get_tick (self->clock) % count : -1;
}

/* Looks from the playhead first, since a cell may come twice. */
static SwCell
find_neighbour_in_animation (SwCalibrator *self, SwSide side, int direction)
{
  const SwAnimation *animation = sw_calibrator_get_animation (self);
  SwCell cell = sw_calibrator_get_cell (self);
  int count = sw_calibrator_count_steps (self, side);
  int start = sw_clock_is_playing (self->clock) ? 0 : sw_calibrator_get_step (self, side);

  for (int step = start; step < start + count; step++)
    {
      SwCell other = sw_animation_get_cell (animation, side, wrap (step + direction, count));

      if (sw_animation_get_cell (animation, side, step) == cell && other != cell)
        return other;
    }
  return SW_CELL_NONE;
}

SwCell
sw_calibrator_find_neighbour (SwCalibrator *self, int direction)
{
  SwCell cell = sw_calibrator_get_cell (self);
  SwSide side = sw_cell_get_side (cell);
  SwCell found = find_neighbour_in_animation (self, side, direction);
  int stride = side == SW_SIDE_RIGHT ? direction : -direction;

  if (found != SW_CELL_NONE)
    return found;
  for (cell += stride; cell >= 0 && cell < SW_N_CELLS && sw_cell_get_side (cell) == side;
       cell += stride)
    if (self->shown[cell].has_offsets && sw_sheet_has_art (self->sheet, cell))
      return cell;
  return SW_CELL_NONE;
}
