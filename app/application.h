#pragma once

#include "app/window.h"

GtkApplication *sw_application_new (void);

/* Opens a file in `from` if that is still empty, or else in a new window; a file that is already
 * open has its window presented. Returns that window, or NULL after a notice in `from`. */
SwWindow *sw_application_open (SwWindow *from, const char *path);

/* The same for a page that has been made already. */
SwWindow *sw_application_show (SwWindow *from, SwPage *page);
