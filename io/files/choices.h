#pragma once

#include <glib.h>

/* What the user has chosen for a file that the file itself has no place for, such as its encoding.
 * The choices are kept in the user's state folder, for the window and the commands alike; see
 * docs/files.md. Any thread may call these. */

/* NULL if there is no such choice. It may be out of date, so check it against the file. */
char *sw_choices_get (const char *path, const char *key);

/* A NULL `value` forgets the choice. One that cannot be stored is only asked for again. */
void sw_choices_set (const char *path, const char *key, const char *value);
