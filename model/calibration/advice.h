#pragma once

#include "model/common/advice.h"

/* Its data is the SwCalibrator. */
extern const SwSourceFormat sw_calibration_source_format;
