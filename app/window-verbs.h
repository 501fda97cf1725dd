#pragma once

#include "app/window.h"

/* The verbs that every window has, in the submenus New, File, Edit and General. */
void sw_window_verbs_attach (SwWindow *window);
