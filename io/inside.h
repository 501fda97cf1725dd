#pragma once

#include <glib.h>

/* For names from other people's files, which must not lead to whatever else is on this disk. */

/* Whether `path` is a file below `folder` that is reached without a symbolic link. `path` must be
 * canonical, as a `..` after a link leads elsewhere than it seems to. */
gboolean sw_path_is_inside (const char *path, const char *folder);
