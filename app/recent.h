#pragma once

#include <gtk/gtk.h>

/* The window's action that the menu's items run, with a path as a bytestring. */
#define SW_ACTION_OPEN_RECENT "open-recent"

void sw_recent_add (const char *path);
GMenu *sw_recent_menu_new (void);

/* The files opened last, one click from being passed to `open`. It refreshes when it is shown. */
typedef void (*SwOpenFunc) (gpointer data, const char *path);
GtkWidget *sw_recent_list_new (SwOpenFunc open, gpointer data);
