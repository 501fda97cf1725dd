#pragma once

#include <gio/gio.h>

/* Every error from io/ reads "PATH: what is wrong". */
void sw_file_prefix_error (GError **error, const char *path);

GBytes *sw_file_read (const char *path, goffset max_size, GError **error);

/* Replaces the file in one step or not at all, through symbolic links and keeping its mode. */
gboolean sw_file_write (const char *path, GBytes *bytes, GError **error);

/* Writes at `stand_in` what is to be renamed to `path`, with that file's mode and errors. */
gboolean sw_file_write_stand_in (const char *path, const char *stand_in, GBytes *bytes,
                                 GError **error);

/* Ignores case. `suffix` includes the dot. */
gboolean sw_path_has_suffix (const char *path, const char *suffix);

/* Follows `relative`, as typed in a game's file, from `folder`: either slash and any letter case
 * will do. Returns the path of what exists there, or NULL. */
char *sw_path_find (const char *folder, const char *relative);

/* The file that `path` names, once any symbolic links at its end are followed. */
char *sw_path_follow_links (const char *path);

/* The way from `folder` to `path`, with forward slashes; or `path` if it is on another drive. */
char *sw_path_get_relative (const char *folder, const char *path);

/* Whether both lead to one file, through whatever links. It need not exist; NULL leads to none. */
gboolean sw_path_is_same (const char *a, const char *b);
