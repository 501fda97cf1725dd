#pragma once

#include "model/checks/checkup.h"
#include "widgets/stage/stage-panes.h"

/* The Problems tab, with the hole search's verbs and progress. The checkup must live as long as the
 * panes. */
void sw_stage_problems_attach (const SwStagePanes *panes, SwCheckup *checkup);

/* Holes on the canvas and on the camera map. */
void sw_hole_marks_attach (const SwStagePanes *panes, SwCheckup *checkup);
