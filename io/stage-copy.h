#pragma once

#include <gio/gio.h>

#include "model/stage/engine.h"

/* A stage that lies outside a game may not load in it: M.U.G.E.N cannot reach another drive, and
 * paths such as `stages/x.sff` lead into the game. It is then played from a copy, in a new folder
 * within `stages_folder`.
 *
 * `copy` gets the copy's DEF, or NULL if the stage can be played where it is. */
gboolean sw_stage_copy_into_game (const char *stage_path, SwEngine engine, const char *game_folder,
                                  const char *stages_folder, char **copy, GError **error);

/* Removes that folder again. */
void sw_stage_copy_remove (const char *copy);
