#pragma once

#include "model/calibration/calibration.h"

/* The option that every command takes for a calibration. `base` is a char **. */
#define SW_BASE_OPTION(base)                                                                       \
  {                                                                                                \
    "base", 0, 0, G_OPTION_ARG_FILENAME, base,                                                     \
        N_("The defaults that a calibration is laid over"), "FILE"                                \
  }

/* Reads `text`, which is that of the INI at `path`, as --engine and --base say; both may be NULL.
 */
SwCalibration *sw_command_read_calibration (const SwText *text, const char *path,
                                            const char *engine_id, const char *base,
                                            GError **error);

/* The same from an INI or its sheet. */
SwCalibration *sw_command_load_calibration (const char *path, const char *engine_id,
                                            const char *base, GError **error);

/* For commands that take either kind of file. A calibration is put in `calibration`; for a stage
 * that stays NULL, and `text` becomes one that is edited for the engine. */
gboolean sw_command_read_either (SwText **text, const char *path, const char *engine_id,
                                 const char *base, SwCalibration **calibration, GError **error);
