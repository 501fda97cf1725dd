#pragma once

#include "model/stage/stage.h"

/* Like sw_text_file_load(), but fails with SW_TEXT_ERROR_KIND on a file that is no stage. */
SwText *sw_stage_file_load (const char *path, GError **error);

/* Where a path typed in the stage at `stage_path` leads, or NULL. It is sought beside the DEF, from
 * the game's folder and its data/, and by its bare name beside the DEF, as in a stage that has been
 * unpacked outside a game. */
char *sw_stage_file_find (const char *stage_path, const char *typed);

/* The same for `spr`, with an error that names the stage's line. */
char *sw_stage_file_find_sprites (const char *stage_path, const SwStage *stage, GError **error);
