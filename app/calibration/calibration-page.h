#pragma once

#include "app/page.h"
#include "widgets/calibrator/calibrator-panes.h"

#define SW_TYPE_CALIBRATION_PAGE (sw_calibration_page_get_type ())
G_DECLARE_FINAL_TYPE (SwCalibrationPage, sw_calibration_page, SW, CALIBRATION_PAGE, SwPage)

SwPage *sw_calibration_page_new (SwDocument *document, const char *path);

/* Takes an INI or its sheet. The page's path is the INI's, even before that exists. */
SwPage *sw_calibration_page_open (const char *path, GError **error);

const SwCalibratorPanes *sw_calibration_page_get_panes (SwCalibrationPage *self);

/* NULL while there is no sheet. */
const char *sw_calibration_page_get_sheet_path (SwCalibrationPage *self);
