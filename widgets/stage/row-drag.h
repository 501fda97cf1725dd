#pragma once

#include "widgets/stage/stage-panes.h"

typedef struct
{
  SwOutlineRow row; /* that of the players, or one with layers */
  gboolean is_above;
  gboolean is_inside; /* the row's folder */
} SwRowDrop;

typedef void (*SwRowsDropped) (const SwRowDrop *drop, gpointer data);

/* Lets the selected layers be dragged to another place in the list. GTK's own row dragging takes
 * only one row, and would move it in the store rather than in the file. */
void sw_row_drag_attach (const SwStagePanes *panes, SwRowsDropped dropped, gpointer data);
