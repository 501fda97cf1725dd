#pragma once

#include "model/stage-editor/live-checks.h"
#include "widgets/stage/stage-panes.h"

/* The Problems tab, with the hole search's actions and progress. `checks` must live as long as the
 * panes. */
void sw_stage_problems_attach (const SwStagePanes *panes, SwLiveChecks *checks);

/* Holes on the canvas and on the camera map. */
void sw_hole_marks_attach (const SwStagePanes *panes, SwLiveChecks *checks);
