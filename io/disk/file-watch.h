#pragma once

#include <gio/gio.h>

/* Watches one path, which need not exist, however other programs save to it. It goes by content
 * and never by time, so our own saves and saves that change nothing are no news.
 *
 * "touched": something was done to the file, and seems to be finished. Ask for the state. */
#define SW_TYPE_FILE_WATCH (sw_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (SwFileWatch, sw_file_watch, SW, FILE_WATCH, GObject)

typedef enum
{
  SW_WATCHED_SAME,
  SW_WATCHED_CHANGED,
  SW_WATCHED_GONE,
} SwWatchedState;

SwFileWatch *sw_file_watch_new (const char *path, goffset max_size);
const char *sw_file_watch_get_path (SwFileWatch *self);

/* Says what the file holds, if there is one. A new watch expects no file. */
void sw_file_watch_expect (SwFileWatch *self, GBytes *bytes);
GBytes *sw_file_watch_get_expected (SwFileWatch *self);

/* Expects what is there now, and lends it. NULL if it cannot be read. */
GBytes *sw_file_watch_accept (SwFileWatch *self);

/* Reads the file, so the answer holds even where the system sends no events. */
SwWatchedState sw_file_watch_get_state (SwFileWatch *self);
