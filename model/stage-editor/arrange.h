#pragma once

#include "model/stage-editor/stage-editor.h"

/* Lining up the selected, unlocked layers as the editor's camera sees them, by the rectangles of
 * their sprites. Each is one undo step. */

typedef enum
{
  SW_ALIGN_LEFT,
  SW_ALIGN_CENTRE,
  SW_ALIGN_RIGHT,
  SW_ALIGN_TOP,
  SW_ALIGN_MIDDLE,
  SW_ALIGN_BOTTOM,
  SW_ALIGN_FLOOR, /* their bottom edges on the row where the players stand */
} SwAlignment;

/* Several line up with each other, and a lone one with the screen. */
void sw_align_layers (SwStageEditor *editor, SwAlignment alignment);

/* Makes the gaps between them equal. The outermost two stay. */
void sw_distribute_layers (SwStageEditor *editor, SwAxis axis);
