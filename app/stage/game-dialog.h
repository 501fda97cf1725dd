#pragma once

#include <gtk/gtk.h>

#include "model/stage/engine.h"

/* Each engine's "program", "launcher" and "character". */
GSettings *sw_game_settings_new (SwEngine engine);

/* Lets the user edit them, and returns whether they were accepted. */
gboolean sw_game_dialog_run (GtkWidget *from, SwEngine engine);

void sw_game_dialog_show_failure (GtkWidget *from, const GError *error, const char *output);
