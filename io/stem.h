#pragma once

#include <glib.h>

/* A file's name without its folder and suffix, such as "mario-2". The first is in the file system's
 * encoding, and the second in UTF-8. */
char *sw_path_get_stem (const char *path);
char *sw_path_get_display_stem (const char *path);
