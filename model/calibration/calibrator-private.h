#pragma once

#include "model/calibration/calibrator.h"

/* Shared by the calibrator*.c files only. */
struct _SwCalibrator
{
  GObject parent_instance;

  SwDocument *document;
  SwCalibration *calibration;
  SwCalibration *settled; /* as it was outside a drag */
  SwSheet *sheet;
  GError *sheet_error;
  SwAids aids;

  SwCell chosen[SW_N_CELLS];
  guint n_chosen;
  SwSelection *selection;
  gboolean is_selecting;

  SwCells reviewed;
  SwSuggestions suggestions; /* for `settled` */
  SwCells suggested;
  SwCellFrame shown[SW_N_CELLS];

  char *animation_name;
  SwSide side;
  SwClock *clock;
};

/* Suggests afresh, and tells the views. */
void sw_calibrator_refresh (SwCalibrator *self, gboolean is_new_choice);

void sw_calibrator_follow_selection (SwCalibrator *self);

/* Falls back on the first animation if the chosen one is gone. */
void sw_calibrator_keep_animation (SwCalibrator *self);
