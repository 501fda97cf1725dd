#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/stage-editor.h"

/* The stage's outline, with a search field above it. Widgets added to the box go below the list.
 * It emits "rename-asked" for a double click on a layer. */
#define SW_TYPE_LAYER_LIST (sw_layer_list_get_type ())
G_DECLARE_FINAL_TYPE (SwLayerList, sw_layer_list, SW, LAYER_LIST, GtkBox)

SwLayerList *sw_layer_list_new (SwStageEditor *editor);
GtkTreeView *sw_layer_list_get_view (SwLayerList *self);

/* NULL past the end. */
const SwOutlineRow *sw_layer_list_get_row (SwLayerList *self, int index);

/* The row at this height in the view, or NULL. */
const SwOutlineRow *sw_layer_list_get_row_at (SwLayerList *self, double y);

/* Where a section's row is in the view; its top if the row is out of sight. */
GdkRectangle sw_layer_list_locate (SwLayerList *self, SwSectionId id);

void sw_layer_list_reveal_selection (SwLayerList *self);
