#pragma once

#include "app/calibration/calibration-page.h"

/* The files that go with a calibration: its sheet, and the sources below it. They are read again
 * when another program saves them. The page owns this. */
typedef struct SwCompanions SwCompanions;

SwCompanions *sw_companions_attach (SwCalibrationPage *page);
void sw_companions_load (SwCompanions *self, SwCalibrationEngine engine);

/* NULL while no sheet has been found or chosen. */
const char *sw_companions_get_sheet_path (SwCompanions *self);
