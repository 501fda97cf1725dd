#pragma once

#include "app/window.h"

/* Lists the keys of the window's actions and its page's, and the canvas's gestures. */
void sw_shortcuts_show (SwWindow *window);
