#pragma once

#include <gtk/gtk.h>

/* What a window shows until it has a file. Its buttons run the window's actions. */
GtkWidget *sw_welcome_new (void);
