#pragma once

#include <gio/gio.h>

/* Replaces two files, both or neither. Each is first written whole under a hidden name; renaming
 * the `leader` commits the save, and renaming the `follower` completes it. */
gboolean sw_file_pair_write (const char *leader, GBytes *leader_bytes, const char *follower,
                             GBytes *follower_bytes, GError **error);

/* Completes a save that was cut off between its two renames. Call it before reading `follower`. */
void sw_file_pair_recover (const char *leader, const char *follower);
