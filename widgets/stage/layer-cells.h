#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/stage-editor.h"

/* The layer list's store has one column, a pointer to the SwOutlineRow. */
const SwOutlineRow *sw_layer_cells_get_row (GtkTreeModel *model, GtkTreeIter *iter);

/* The columns that draw those rows. Free them after the view is destroyed. */
typedef struct SwLayerCells SwLayerCells;

SwLayerCells *sw_layer_cells_new (GtkTreeView *view, SwStageEditor *editor);
void sw_layer_cells_free (SwLayerCells *self);

/* Call it once the rows are those of the edited stage. It has them drawn again only if they look
 * different, which they do not while a layer is dragged. */
void sw_layer_cells_follow_edit (SwLayerCells *self);

gboolean sw_layer_cells_is_on_arrow (const SwOutlineRow *row, double x);

/* Hides, solos or locks the row's layers if the press is on that mark, and says whether it was. */
gboolean sw_layer_cells_press (SwLayerCells *self, const SwOutlineRow *row,
                               const GdkEventButton *event);
