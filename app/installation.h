#pragma once

#include <gio/gio.h>

/* Finds the program's data beside the program itself, installed under any prefix or in the build
 * folder, and sets up translation. */
void sw_installation_init (const char *program);

GSettings *sw_installation_get_settings (void);
char *sw_installation_dup_language_folder (void);

/* `page` is the name of one in docs/, without its suffix. */
char *sw_installation_dup_manual_page (const char *page);

#define SW_EXAMPLE_STAGE "harbour.def"
#define SW_EXAMPLE_CALIBRATION "pip.ini"

/* Copies the examples to the user's data folder, where they can be saved, and gives one's path. An
 * example that is already there is left as the user has it. */
char *sw_installation_unpack_example (const char *name, GError **error);
