#pragma once

#include "widgets/common/action-set.h"

/* Fills the bar with the menus that these actions name. `page_actions` may be NULL. */
void sw_menu_bar_fill (GtkMenuBar *bar, SwActionSet *window_actions, SwActionSet *page_actions);
