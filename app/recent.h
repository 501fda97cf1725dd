#pragma once

#include <gtk/gtk.h>

void sw_recent_add (const char *path);

/* The files opened last, one click from being passed to `open`. It refreshes when it is shown. */
typedef void (*SwOpenFunc) (gpointer data, const char *path);
GtkWidget *sw_recent_list_new (SwOpenFunc open, gpointer data);
