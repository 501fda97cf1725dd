#pragma once

#include "widgets/common/verbs.h"

/* Arranges the submenus of a window's verbs and of its page's, which may be NULL. */
GMenuModel *sw_main_menu_new (SwVerbs *window_verbs, SwVerbs *page_verbs);
