#pragma once

#include "model/calibration/cell.h"
#include "model/calibration/stock.h"

/* What TheXTech shows this cell for, translated, such as “Climbing”. NULL if it never shows the
 * cell for this character, or does not know the character. */
const char *sw_cell_get_role (SwCell cell, SwStockName name);
