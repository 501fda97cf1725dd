#include "model/calibration/check-parts.h"
#include "model/calibration/edit-animations.h"

#define IDLE "Idle"

/* To a game that reads no animations, a fault in one is only worth a note. */
static SwSeverity
weigh (const SwCalibrationCheck *check, SwSeverity severity)
{
  return check->calibration->rules->reads_animations ? severity : SW_SEVERITY_NOTE;
}

static void
mirror_side (SwDocument *document, const SwProblem *problem)
{
  g_autoptr (SwCalibration) calibration
      = sw_calibration_read (sw_document_get_text (document), NULL, SW_CALIBRATION_MOONDUST);
  const SwAnimation *animation = sw_calibration_find_animation (calibration, problem->fix.value);
  SwSide side = (SwSide)problem->fix.numbers[0];

  /* Putting a misspelt title right may have brought the side back. */
  if (animation && animation->steps[side]->len == 0)
    sw_edit_mirror_animation (document, calibration, animation->name, side);
}

static void
check_missing_side (const SwCalibrationCheck *check, const SwAnimation *animation, SwSide side)
{
  SwSide other = sw_side_other (side);

  if (animation->steps[side]->len > 0 || animation->steps[other]->len == 0)
    return;

  gboolean is_idle = g_str_equal (animation->name, IDLE);
  SwProblem *problem
      = sw_check_report (check, weigh (check, is_idle ? SW_SEVERITY_ERROR : SW_SEVERITY_WARNING),
                         "side-missing", animation->sections[other], NULL,
                         /* Translators: %s is an animation's name. */
                         side == SW_SIDE_LEFT ? _("%s has no cells facing left.")
                                              : _("%s has no cells facing right."),
                         animation->name);

  sw_problem_set_fix (problem, SW_FIX_PROPOSED, mirror_side, animation->name, "%s",
                      _("Make It From the Other Side"));
  problem->fix.numbers[0] = side;
}

static void
check_step (const SwCalibrationCheck *check, const SwAnimation *animation, SwSide side, guint step)
{
  SwGridPosition position = g_array_index (animation->steps[side], SwGridPosition, step);
  SwCell cell = sw_cell_at (position);
  const SwSection *section = animation->sections[side];
  g_autofree char *key = sw_step_key (step, 'x'), *row_key = sw_step_key (step, 'y');
  SwSeverity severity = weigh (check, SW_SEVERITY_WARNING);
  SwProblem *problem = NULL;

  if (!sw_section_get_entry (section, key) || !sw_section_get_entry (section, row_key))
    sw_check_report (check, severity, "step-incomplete", section, key,
                     /* Translators: an animation's name, then a key of the file. */
                     _("%s has no %s, which is taken as 0."), animation->name,
                     sw_section_get_entry (section, key) ? row_key : key);
  else if (cell == SW_CELL_NONE || (check->sheet && !sw_sheet_has_art (check->sheet, cell)))
    problem = sw_check_report (check, severity, "step-without-art", section, key,
                               /* Translators: an animation's name, a column and a row. */
                               _("%s shows cell %d-%d, which has no art."), animation->name,
                               position.x, position.y);
  else if (!check->calibration->frames[cell].has_offsets)
    problem = sw_check_report (check, check->knows_defaults ? severity : SW_SEVERITY_NOTE,
                               "step-without-offsets", section, key,
                               /* Translators: an animation's name, a column and a row. */
                               _("%s shows cell %d-%d, which has no offsets."), animation->name,
                               position.x, position.y);
  if (problem)
    sw_problem_set_place (problem, position);
}

static void
check_steps (const SwCalibrationCheck *check, const SwAnimation *animation, SwSide side)
{
  const SwLine *count = sw_section_get_entry (animation->sections[side], SW_STEP_COUNT_KEY);

  if (count && sw_ini_parse_integer (count->value) > SW_MAX_STEPS)
    {
      sw_check_report (check, SW_SEVERITY_WARNING, "too-many-steps", animation->sections[side],
                       SW_STEP_COUNT_KEY, _("This animation is cut short here, at step %d."),
                       SW_MAX_STEPS);
      return;
    }
  for (guint step = 0; step < animation->steps[side]->len; step++)
    check_step (check, animation, side, step);
}

static void
add_idle (SwDocument *document, const SwProblem *problem)
{
  for (SwSide side = 0; side < SW_N_SIDES; side++)
    {
      SwCell cell = side == SW_SIDE_RIGHT ? SW_CELL_STANDING : sw_cell_get_twin (SW_CELL_STANDING);
      g_autoptr (SwCalibration) before
          = sw_calibration_read (sw_document_get_text (document), NULL, SW_CALIBRATION_MOONDUST);

      sw_edit_own_animation (document, before, IDLE);

      g_autoptr (SwCalibration) calibration
          = sw_calibration_read (sw_document_get_text (document), NULL, SW_CALIBRATION_MOONDUST);
      sw_edit_insert_steps (document, calibration, IDLE, side, 0, &cell, 1);
    }
}

static void
check_idle (const SwCalibrationCheck *check)
{
  const SwAnimation *idle = sw_calibration_find_animation (check->calibration, IDLE);
  SwProblem *problem;

  if (!check->calibration->rules->reads_animations
      || (idle && idle->steps[SW_SIDE_LEFT]->len + idle->steps[SW_SIDE_RIGHT]->len > 0))
    return;
  if (idle || check->knows_defaults)
    problem
        = sw_check_report (check, SW_SEVERITY_ERROR, "no-idle", NULL, NULL,
                           /* Translators: %s is a game's name. Keep "Idle". */
                           _("%s refuses a character without an Idle animation."), check->engine);
  else
    problem = sw_check_report (
        check, SW_SEVERITY_WARNING, "no-idle", NULL, NULL,
        /* Translators: %s is a game's name. Keep "Idle". */
        _("There is no Idle animation. %s refuses the character unless its defaults have one."),
        check->engine);
  sw_problem_set_fix (problem, SW_FIX_PROPOSED, add_idle, NULL, "%s",
                      _("Make It From the Standing Frame"));
}

void
sw_check_calibration_animations (const SwCalibrationCheck *check)
{
  GPtrArray *animations = check->calibration->own->animations;

  check_idle (check);
  for (guint i = 0; i < animations->len; i++)
    for (SwSide side = 0; side < SW_N_SIDES; side++)
      {
        check_missing_side (check, animations->pdata[i], side);
        check_steps (check, animations->pdata[i], side);
      }
}
