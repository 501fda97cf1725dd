#pragma once

#include <gtk/gtk.h>

/* Opens the installed manual in the browser, at the page about the pane that has the focus. */
void sw_manual_show (GtkWindow *window);
