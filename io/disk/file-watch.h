#pragma once

#include <gio/gio.h>

/* Watches one path, which need not exist, however other programs save to it. It emits "touched"
 * when something was done to the file and seems to be finished; that may have changed nothing. */
#define SW_TYPE_FILE_WATCH (sw_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (SwFileWatch, sw_file_watch, SW, FILE_WATCH, GObject)

SwFileWatch *sw_file_watch_new (const char *path);
