#pragma once

#include <gio/gio.h>

/* The window's action that opens one, with a path as a bytestring. */
#define SW_ACTION_OPEN_RECENT "open-recent"

void sw_recent_add (const char *path);
GMenu *sw_recent_menu_new (void);

/* The paths of the files opened last that still exist, newest first. */
GStrv sw_recent_list (void);
