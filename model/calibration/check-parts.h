#pragma once

#include <glib/gi18n.h>

#include "model/calibration/check.h"
#include "model/calibration/titles.h"

/* Shared by the check*.c files only. */

typedef struct
{
  const SwCalibration *calibration;
  const SwSheet *sheet;
  const SwText *text;
  const char *engine;
  gboolean knows_defaults; /* if not, the game may have sources that were not found here */
  GPtrArray *problems;
} SwCalibrationCheck;

/* `section` is a merged one of the source, or NULL for the whole file; `key` may be NULL. */
SwProblem *sw_check_report (const SwCalibrationCheck *check, SwSeverity severity, const char *id,
                            const SwSection *section, const char *key, const char *format, ...)
    G_GNUC_PRINTF (6, 7);
void sw_problem_set_place (SwProblem *problem, SwGridPosition position);

void sw_check_calibration_lines (const SwCalibrationCheck *check);
void sw_check_calibration_frames (const SwCalibrationCheck *check);
void sw_check_calibration_animations (const SwCalibrationCheck *check);
