#pragma once

#include "model/calibration/layer.h"

/* The games know their five characters without any file. `stem` is a name such as "mario-2". */

/* A layer with that character's hitbox size, or NULL if it is none of them. */
SwCalibrationLayer *sw_stock_layer_new (const char *stem);
