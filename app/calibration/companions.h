#pragma once

#include "app/calibration/calibration-page.h"

/* The files that go with a calibration: its sheet, and the layers below it. They are read again
 * when another program saves them. The page owns this. */
typedef struct SwCompanions SwCompanions;

SwCompanions *sw_companions_attach (SwCalibrationPage *page);
void sw_companions_load (SwCompanions *self, SwGame game);

/* NULL while no sheet has been found or chosen. */
const char *sw_companions_get_sheet_path (SwCompanions *self);
