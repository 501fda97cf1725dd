#pragma once

#include "model/calibration/source.h"

/* The engines know their five characters without any file. `stem` is a name such as "mario-2". */

/* A source with that character's hitbox size, or NULL if it is none of them. */
SwCalibrationSource *sw_stock_source_new (const char *stem);
