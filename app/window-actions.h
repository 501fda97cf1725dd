#pragma once

#include "app/window.h"

/* The actions that every window has, in the submenus New, File, Edit and General. */
void sw_window_actions_attach (SwWindow *window);
