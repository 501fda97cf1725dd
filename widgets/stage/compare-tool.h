#pragma once

#include "model/stage-editor/comparison.h"
#include "widgets/common/canvas.h"

/* While the comparison is on, it covers a stage's canvas with both engines' pictures. */
void sw_compare_tool_add (SwCanvas *canvas, SwComparison *comparison);
