#pragma once

#include "model/calibration/calibrator.h"

/* What the user does to the chosen animation. Each is one undo step, and moves the playhead to the
 * step concerned. A step that does not exist changes nothing. */

/* The new animation becomes the chosen one. The name must be valid and free. */
void sw_calibrator_add_animation (SwCalibrator *self, const char *name);
void sw_calibrator_rename_animation (SwCalibrator *self, const char *name);
void sw_calibrator_remove_animation (SwCalibrator *self);

/* Inserts the chosen cells, in the order of choosing. A position is a gap between steps, and any
 * past the last is the end. */
void sw_calibrator_insert_steps (SwCalibrator *self, SwSide side, guint position);
void sw_calibrator_move_step (SwCalibrator *self, SwSide side, int step, guint position);
void sw_calibrator_remove_step (SwCalibrator *self, SwSide side, int step);
void sw_calibrator_mirror_side (SwCalibrator *self, SwSide side);
