#pragma once

#include "model/calibration/calibration.h"
#include "model/calibration/sheet.h"
#include "model/common/problem.h"

/* The problems that the calibration's game would have, in the order of their lines. `sheet` may be
 * NULL, and then `sheet_error` may say why. */
GPtrArray *sw_calibration_check (const SwCalibration *calibration, const SwSheet *sheet,
                                 const GError *sheet_error);

/* The cell that a problem is about, or SW_CELL_NONE. */
SwCell sw_problem_get_cell (const SwProblem *problem);
