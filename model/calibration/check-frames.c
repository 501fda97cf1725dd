#include "model/calibration/check-parts.h"
#include "model/calibration/suggest.h"

static const SwLine *
get_entry (const SwSection *section, SwCellFrameKey key)
{
  return sw_section_get_entry (section, sw_frame_keys[key].name);
}

/* The first of two lines for the other axis was surely meant for the missing one. */
static void
offer_missing_offset (const SwCalibrationCheck *check, SwProblem *problem, const SwSection *merged,
                      SwAxis axis)
{
  const SwSection *section = sw_text_lookup (check->text, merged->id);
  SwCellFrameKey other = axis == SW_X ? SW_CELL_OFFSET_Y : SW_CELL_OFFSET_X;
  const SwCellFrame *below = &check->calibration->frames_below[sw_problem_get_cell (problem)];

  for (guint i = 0; i < section->n_lines; i++)
    {
      if (!sw_line_has_key (section->lines[i], sw_frame_keys[other].name)
          || section->lines[i] == get_entry (merged, other))
        continue;
      sw_problem_set_line (problem, check->text,
                           sw_text_get_first_line (check->text, section->id) + i);
      sw_problem_offer_rename (problem, SW_FIX_PROPOSED, problem->key);
      return;
    }
  if (below->has_offsets)
    {
      g_autofree char *digits = g_strdup_printf ("%d", below->offset[axis]);

      sw_problem_offer_value (problem, SW_FIX_PROPOSED, digits);
    }
}

static void
check_offset (const SwCalibrationCheck *check, const SwSection *section, SwAxis axis)
{
  const SwCalibrationRules *rules = check->calibration->rules;
  const char *key = sw_frame_keys[SW_CELL_OFFSET_X + axis].name;
  const SwLine *entry = sw_section_get_entry (section, key);

  if (!entry)
    {
      SwProblem *problem
          = rules->needs_both_offsets
                ? sw_check_report (check, SW_SEVERITY_ERROR, "frame-skipped", section, key,
                                   /* Translators: a game's name, then a key of the file. */
                                   _("%s skips this frame, because it has no %s."), check->engine,
                                   key)
                : sw_check_report (check, SW_SEVERITY_WARNING, "offset-missing", section, key,
                                   /* Translators: a key of the file, then a game's name. */
                                   _("This frame has no %s, which %s takes as 0."), key,
                                   check->engine);

      offer_missing_offset (check, problem, section, axis);
      return;
    }

  int offset = sw_ini_parse_integer (entry->value);
  if (offset < rules->min_offset || offset > rules->max_offset)
    sw_check_report (check, SW_SEVERITY_WARNING, "offset-range", section, key,
                     /* Translators: %s is a game's name. */
                     _("%s keeps only offsets from %d to %d, and will misplace this frame."),
                     check->engine, rules->min_offset, rules->max_offset);
}

static void
check_used (const SwCalibrationCheck *check, const SwSection *section, SwCell cell)
{
  const char *key = sw_frame_keys[SW_FRAME_USED].name;

  if (check->calibration->frames[cell].used
      || !sw_key_is_obeyed (&sw_frame_keys[SW_FRAME_USED], &check->calibration->rules->reading))
    return;
  if (get_entry (section, SW_FRAME_USED))
    sw_problem_offer_value (
        sw_check_report (check, SW_SEVERITY_ERROR, "frame-skipped", section, key,
                         /* Translators: %s is a game's name. */
                         _("%s skips this frame, because it is marked as not in use."),
                         check->engine),
        SW_FIX_PROPOSED, "true");
  else
    sw_problem_offer_value (sw_check_report (check, SW_SEVERITY_ERROR, "used-missing", section, key,
                                             _("%s skips this frame, because it has no %s."),
                                             check->engine, "used=true"),
                            SW_FIX_CERTAIN, "true");
}

static void
check_duck (const SwCalibrationCheck *check, const SwSection *section, SwCell cell)
{
  const SwCellFrame *frame = &check->calibration->frames[cell];
  const SwCommon *common = &check->calibration->common;

  if (sw_cell_frame_ducks_falsely (frame, cell, common, check->sheet))
    sw_problem_offer_value (
        sw_check_report (check, SW_SEVERITY_NOTE, "duck-upright", section,
                         sw_frame_keys[SW_FRAME_DUCK].name, "%s",
                         _("This frame is marked as ducking, but its art stands upright.")),
        SW_FIX_PROPOSED, "false");
}

static void
check_art (const SwCalibrationCheck *check, SwCell cell)
{
  SwGridPosition position = sw_cell_get_position (cell);

  if (!sw_sheet_has_art (check->sheet, cell) || check->calibration->frames[cell].has_offsets
      || check->calibration->own->cells[cell])
    return;
  sw_problem_set_place (
      sw_check_report (check, check->knows_defaults ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE,
                       "art-without-offsets", NULL, NULL,
                       /* Translators: the column and the row. */
                       _("Cell %d-%d has art but no offsets."), position.x, position.y),
      position);
}

void
sw_check_calibration_frames (const SwCalibrationCheck *check)
{
  const GArray *frames = check->calibration->own->frames;

  for (guint i = 0; i < frames->len; i++)
    {
      const SwFrameSection *frame = &g_array_index (frames, SwFrameSection, i);
      SwCell cell = sw_cell_at (frame->position);

      if (cell != SW_CELL_NONE)
        {
          check_offset (check, frame->section, SW_X);
          check_offset (check, frame->section, SW_Y);
          check_used (check, frame->section, cell);
          check_duck (check, frame->section, cell);
        }
      else if (check->calibration->rules->has_larger_grids)
        sw_check_report (check, SW_SEVERITY_NOTE, "frame-outside", frame->section, NULL, "%s",
                         _("This frame lies outside the 10 × 10 grid, and is not shown."));
      else
        sw_check_report (check, SW_SEVERITY_ERROR, "frame-outside", frame->section, NULL,
                         /* Translators: %s is a game's name. */
                         _("%s skips this frame, because it lies outside the 10 × 10 grid."),
                         check->engine);
    }
  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    check_art (check, cell);
}
