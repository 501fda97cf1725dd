#pragma once

#include "widgets/common/canvas.h"
#include "widgets/common/verbs.h"

/* Adds the zoom verbs for `canvas`, and returns a button that shows its zoom and offers them. */
GtkWidget *sw_zoom_menu_new (SwCanvas *canvas, SwVerbs *verbs);
