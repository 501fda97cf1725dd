#include <gio/gio.h>

#include "model/calibration/check-parts.h"

void
sw_problem_set_place (SwProblem *problem, SwGridPosition position)
{
  if (sw_cell_at (position) == SW_CELL_NONE)
    return;
  problem->cell[SW_X] = position.x;
  problem->cell[SW_Y] = position.y;
}

SwCell
sw_problem_get_cell (const SwProblem *problem)
{
  return sw_cell_at ((SwGridPosition){ problem->cell[SW_X], problem->cell[SW_Y] });
}

SwProblem *
sw_check_report (const SwCalibrationCheck *check, SwSeverity severity, const char *id,
                 const SwSection *section, const char *key, const char *format, ...)
{
  SwSectionId holder = section ? section->id : SW_NO_SECTION;
  const SwLine *entry = section && key ? sw_section_get_entry (section, key) : NULL;
  va_list arguments;
  SwGridPosition position;

  /* Among merged sections, the problem belongs to the one that has the key. */
  for (guint i = 0; entry && section->lines[i] != entry; i++)
    if (sw_line_starts_section (section->lines[i]))
      holder = section->lines[i]->section_id;

  va_start (arguments, format);
  SwProblem *problem = sw_problems_add_valist (check->problems, check->text, severity, id, holder,
                                               key, format, arguments);
  va_end (arguments);
  if (section && sw_frame_title_parse (section->title, &position))
    sw_problem_set_place (problem, position);
  return problem;
}

static void
check_size (const SwCalibrationCheck *check)
{
  const SwCalibration *calibration = check->calibration;

  if (!calibration->has_size)
    sw_check_report (check, check->knows_defaults ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE,
                     "no-size", calibration->own->common, NULL,
                     _("Nothing here gives the hitbox’s size, so it is shown as %d × %d."),
                     calibration->common.width, calibration->common.height);

  for (SwCommonKey i = SW_COMMON_WIDTH; i <= SW_COMMON_DUCK_HEIGHT; i++)
    {
      const SwKey *key = &sw_common_keys[i];

      if (sw_section_get_entry (calibration->own->common, key->name)
          && sw_key_get_member (key, &calibration->common) <= 0)
        sw_check_report (check, SW_SEVERITY_WARNING, "empty-hitbox", calibration->own->common,
                         /* Translators: %s is a key of the file. */
                         key->name, _("The hitbox is empty unless %s is above 0."), key->name);
    }
}

static void
check_sheet (const SwCalibrationCheck *check, const GError *error)
{
  const SwSheet *sheet = check->sheet;
  const SwCalibrationRules *rules = check->calibration->rules;

  if (!sheet)
    {
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        sw_check_report (
            check, SW_SEVERITY_NOTE, "no-sheet", NULL, NULL, "%s",
            _("There is no PNG or GIF sheet of the same name, so the art is not checked."));
      else if (error)
        sw_check_report (check, SW_SEVERITY_WARNING, "sheet-unreadable", NULL, NULL, "%s",
                         error->message);
      return;
    }
  if (sheet->height == rules->packed_sheet_height)
    sw_check_report (check, SW_SEVERITY_WARNING, "sheet-size", NULL, NULL,
                     /* Translators: %s is a game's name. */
                     _("%s takes a sheet %d pixels high for a packed one, and cuts it otherwise "
                        "than shown here."),
                     check->engine, sheet->height);
  else if (sheet->width != SW_GRID_SIZE * sheet->cell_width
           || sheet->height != SW_GRID_SIZE * sheet->cell_height)
    sw_check_report (check, SW_SEVERITY_WARNING, "sheet-size", NULL, NULL,
                     /* Translators: %s is a game's name. */
                     _("The sheet is %d × %d, but %s cuts it into 10 × 10 cells of %d × %d."),
                     sheet->width, sheet->height, check->engine, sheet->cell_width,
                     sheet->cell_height);
  else if (sheet->cell_width != SW_USUAL_CELL_SIZE || sheet->cell_height != SW_USUAL_CELL_SIZE)
    sw_check_report (check, SW_SEVERITY_NOTE, "sheet-size", NULL, NULL,
                     _("The sheet is %d × %d. The other games need one of 1000 × 1000."),
                     sheet->width, sheet->height);
}

static gboolean
knows_defaults (const SwCalibration *calibration)
{
  for (guint i = 0; i < calibration->sources->len; i++)
    if (((const SwCalibrationSource *)calibration->sources->pdata[i])->frames->len > 0)
      return TRUE;
  return calibration->common.compat == SW_COMPAT_FULL;
}

GPtrArray *
sw_calibration_check (const SwCalibration *calibration, const SwSheet *sheet,
                      const GError *sheet_error)
{
  const SwCalibrationCheck check = {
    .calibration = calibration,
    .sheet = sheet,
    .text = calibration->own->text,
    .engine = calibration->rules->name,
    .knows_defaults = knows_defaults (calibration),
    .problems = sw_problems_new (),
  };

  check_sheet (&check, sheet_error);
  check_size (&check);
  sw_check_calibration_lines (&check);
  sw_check_calibration_frames (&check);
  sw_check_calibration_animations (&check);
  sw_problems_sort (check.problems);
  return check.problems;
}
