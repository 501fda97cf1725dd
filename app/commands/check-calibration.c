#include "app/commands/calibration-input.h"
#include "app/commands/check-kind.h"
#include "io/files/calibration-file.h"
#include "model/calibration/check.h"

static gboolean
has_engine (const char *id)
{
  SwCalibrationEngine engine;

  return sw_calibration_engine_from_id (id, &engine);
}

static GPtrArray *
check (const char *path, const SwText *text, const SwCheckOptions *options, GError **error)
{
  g_autoptr (SwCalibration) calibration
      = sw_command_read_calibration (text, path, options->engine, options->base, error);

  if (!calibration)
    return NULL;

  g_autoptr (GError) sheet_error = NULL;
  g_autoptr (SwSheet) sheet = sw_sheet_file_load_for (path, calibration->engine, &sheet_error);

  return sw_calibration_check (calibration, sheet, sheet_error);
}

const SwCheckKind sw_check_kind_calibration = {
  .suffix = ".ini",
  .claims = sw_path_is_calibration,
  .has_engine = has_engine,
  .get_text_path = sw_calibration_file_get_path,
  .load = sw_calibration_file_load,
  .check = check,
};
