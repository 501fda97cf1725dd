#pragma once

#include "model/stage-checks/holes/search.h"

/* Tries small moves of the layers round a seam. If one closes it, that layer becomes its culprit.
 */
void sw_seam_find_move (SwCover *cover, const SwHoleOptions *options, SwHole *seam);
