#pragma once

#include <gtk/gtk.h>

#include "model/editor/outline.h"
#include "model/editor/stage-editor.h"

/* The stage's outline, with a search field above it. Widgets added to the box go below the list. */
#define SW_TYPE_LAYER_LIST (sw_layer_list_get_type ())
G_DECLARE_FINAL_TYPE (SwLayerList, sw_layer_list, SW, LAYER_LIST, GtkBox)

SwLayerList *sw_layer_list_new (SwStageEditor *editor);
GtkTreeView *sw_layer_list_get_view (SwLayerList *self);

/* NULL past the end. */
const SwOutlineRow *sw_layer_list_get_row (SwLayerList *self, int index);
