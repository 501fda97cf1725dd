#pragma once

#include "model/stage/stage.h"

/* As far as authors nest folders below a game's stages/. */
#define SW_MAX_DEPTH_IN_GAME 4

/* Like sw_text_file_load(), but fails with SW_TEXT_ERROR_KIND on a file that is no stage. */
SwText *sw_stage_file_load (const char *path, GError **error);

/* Where a path typed in the stage at `stage_path` leads, or NULL. It is sought beside the DEF, from
 * the game's folder and its data/, and by its bare name beside the DEF, as in a stage that has been
 * unpacked outside a game. */
char *sw_stage_file_find (const char *stage_path, const char *typed);

/* The same for `typed`, a path decoded from `text`. The engines open a path's bytes, so a wrong
 * guess at the file's encoding must not lose it. */
char *sw_stage_file_find_named (const char *stage_path, const SwText *text, const char *typed);

/* The spelling by which that finds it: `typed`, or its bytes. */
char *sw_stage_file_name_on_disk (const char *stage_path, const SwText *text, const char *typed);

/* Finds `spr`, with an error that names the stage's line. */
char *sw_stage_file_find_sprites (const char *stage_path, const SwStage *stage, GError **error);
