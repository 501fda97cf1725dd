#pragma once

#include "widgets/common/action-set.h"
#include "widgets/common/canvas.h"

/* Adds the zoom actions for `canvas`, and returns a button that shows its zoom and offers them. */
GtkWidget *sw_zoom_menu_new (SwCanvas *canvas, SwActionSet *actions);
