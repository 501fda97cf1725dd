#pragma once

#include "widgets/common/action-set.h"

/* Arranges the submenus of a window's actions and of its page's, which may be NULL. */
GMenuModel *sw_main_menu_new (SwActionSet *window_actions, SwActionSet *page_actions);
