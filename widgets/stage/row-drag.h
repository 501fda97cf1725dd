#pragma once

#include "widgets/stage/stage-panes.h"

/* `row` is a layer's or the players'. */
typedef void (*SwRowsDropped) (const SwOutlineRow *row, gboolean above, gpointer data);

/* Lets the selected layers be dragged to another place in the list. GTK's own row dragging takes
 * only one row, and would move it in the store rather than in the file. */
void sw_row_drag_attach (const SwStagePanes *panes, SwRowsDropped dropped, gpointer data);
