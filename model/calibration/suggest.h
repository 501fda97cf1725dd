#pragma once

#include "model/calibration/calibration.h"
#include "model/calibration/sheet.h"

/* Where the hitbox of each of `cells` probably belongs. */
typedef struct
{
  SwCells cells;
  SwCellFrame frames[SW_N_CELLS];
} SwSuggestions;

/* The cells that have art, and offsets in no source. */
SwCells sw_suggest_find_lacking (const SwCalibration *calibration, const SwSheet *sheet);

/* Works from the art and from the frames outside `wanted`. Cells without art get none. */
void sw_suggest (const SwCalibration *calibration, const SwSheet *sheet, const SwCells *wanted,
                 SwSuggestions *suggestions);

/* The frame for the twin of `cell`, with the hitbox in the same place on the mirrored art. `sheet`
 * may be NULL. */
SwCellFrame sw_cell_frame_mirror (const SwCellFrame *frame, SwCell cell, const SwCommon *common,
                                  const SwSheet *sheet);

/* Whether a frame that says it ducks has its feet at the standing height, as many templates do. */
gboolean sw_cell_frame_ducks_falsely (const SwCellFrame *frame, SwCell cell, const SwCommon *common,
                                      const SwSheet *sheet);

/* A hitbox size that suits the art, for a character that has none. FALSE if there is no art. */
gboolean sw_suggest_size (const SwSheet *sheet, SwCommon *common);
