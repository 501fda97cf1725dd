#pragma once

#include "model/stage-editor/comparison.h"
#include "widgets/stage/stage-panes.h"

/* While the comparison is on, it covers the canvas with both engines' pictures. */
void sw_compare_tool_add (SwCanvas *canvas, SwComparison *comparison);

/* The comparison's controls, and the layers that differ. */
GtkWidget *sw_compare_pane_new (const SwStagePanes *panes, SwComparison *comparison);
