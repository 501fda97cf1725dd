#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/stage-editor.h"

/* The stage's outline, with a search field above it. Widgets added to the box go below the list.
 * It emits "rename-asked" for a double click on a layer or folder. */
#define SW_TYPE_LAYER_LIST (sw_layer_list_get_type ())
G_DECLARE_FINAL_TYPE (SwLayerList, sw_layer_list, SW, LAYER_LIST, GtkBox)

SwLayerList *sw_layer_list_new (SwStageEditor *editor);
GtkTreeView *sw_layer_list_get_view (SwLayerList *self);

/* NULL past the end. */
const SwOutlineRow *sw_layer_list_get_row (SwLayerList *self, int index);

/* The row at this height in the view, or NULL. */
const SwOutlineRow *sw_layer_list_get_row_at (SwLayerList *self, double y);

/* Where the row that was chosen last is in the view; its top if the row is out of sight. */
GdkRectangle sw_layer_list_locate_current (SwLayerList *self);

/* A folder or run is selected when all its layers are. */
gboolean sw_layer_list_is_selected (SwLayerList *self, const SwOutlineRow *row);
void sw_layer_list_select_row (SwLayerList *self, const SwOutlineRow *row);

/* Whether the row that was chosen last is a folder's. */
gboolean sw_layer_list_is_on_folder (SwLayerList *self);

/* Selects a layer, or its whole folder while that is closed. SW_NO_SECTION selects nothing. */
void sw_layer_list_pick (SwLayerList *self, SwSectionId id);

void sw_layer_list_reveal_selection (SwLayerList *self);
