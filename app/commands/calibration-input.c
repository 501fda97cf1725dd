#include "app/commands/calibration-input.h"

#include <glib/gi18n.h>

#include "app/commands/command.h"
#include "io/files/calibration-file.h"
#include "model/stage/read-rules.h"

SwCalibration *
sw_command_read_calibration (const SwText *text, const char *path, const char *engine_id,
                             const char *base, GError **error)
{
  SwCalibrationEngine engine = sw_text_get_calibration_engine (text);

  if (engine_id && !sw_calibration_engine_from_id (engine_id, &engine))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _("A calibration’s engine is moondust, thextech or smbx2, not “%s”"),
                   engine_id);
      return NULL;
    }

  g_autoptr (GPtrArray) sources = sw_calibration_file_load_sources (path, engine, base, error);
  return sources ? sw_calibration_read (text, sources, engine) : NULL;
}

SwCalibration *
sw_command_load_calibration (const char *path, const char *engine_id, const char *base,
                             GError **error)
{
  g_autofree char *ini_path = sw_calibration_file_get_path (path);
  g_autoptr (SwText) text = sw_calibration_file_load (path, error);

  return text ? sw_command_read_calibration (text, ini_path, engine_id, base, error) : NULL;
}

gboolean
sw_command_read_either (SwText **text, const char *path, const char *engine_id, const char *base,
                        SwCalibration **calibration, GError **error)
{
  SwEngine engine;

  if (sw_text_get_dialect (*text) == &sw_dialect_ini)
    {
      *calibration = sw_command_read_calibration (*text, path, engine_id, base, error);
      return *calibration != NULL;
    }
  if (base)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _("Only a calibration takes --base"));
      return FALSE;
    }
  if (!sw_command_choose_engine (engine_id, *text, &engine, error))
    return FALSE;
  *text
      = sw_text_with_end_mark_obeyed (*text, sw_engine_get_read_rules (engine)->stops_at_end_mark);
  return TRUE;
}
