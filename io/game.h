#pragma once

#include <gio/gio.h>

#include "model/stage/engine.h"

/* How to start a game. `launcher`, such as "wine", may be empty; it is split into words as a shell
 * would, but no shell runs. */
typedef struct
{
  SwEngine engine;
  const char *program;
  const char *launcher;
  const char *character;
} SwGameSetup;

/* [LAUNCHER...] PROGRAM CHAR CHAR -s STAGE, with the stage's path as that engine wants it. */
GStrv sw_game_make_command (const SwGameSetup *setup, const char *stage_path, GError **error);

/* Starts a match from the game's folder, and finishes when the game ends. If it ends badly, that is
 * an error, and `output` is what the game printed, as UTF-8. A stage that would not load
 * from where it lies is played from a copy; see stage-copy.h. */
void sw_game_run_async (const SwGameSetup *setup, const char *stage_path,
                        GAsyncReadyCallback callback, gpointer data);
gboolean sw_game_run_finish (GAsyncResult *result, char **output, GError **error);
