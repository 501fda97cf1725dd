#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/stage-editor.h"

/* The layer list's store has one column, a pointer to the SwOutlineRow. */
const SwOutlineRow *sw_layer_cells_get_row (GtkTreeModel *model, GtkTreeIter *iter);

/* Adds the columns that draw those rows. */
void sw_layer_cells_attach (GtkTreeView *view, SwStageEditor *editor);

/* Hides, solos or locks the row's layer if the press is on that mark, and returns whether it was.
 */
gboolean sw_layer_cells_press (GtkTreeView *view, const SwOutlineRow *row,
                               const GdkEventButton *event);
