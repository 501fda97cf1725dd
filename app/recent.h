#pragma once

#include "app/window.h"

void sw_recent_add (const char *path);

/* The files opened last, one click from opening in `window`. It refreshes when it is shown. */
GtkWidget *sw_recent_list_new (SwWindow *window);
GtkWidget *sw_recent_popover_new (SwWindow *window);
