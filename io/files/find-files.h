#pragma once

#include "io/files/game-folder.h"
#include "model/sprites/bank.h"
#include "model/stage-checks/files.h"

/* Where the engines look for the files that a stage names; docs/engines.md has the table. */

/* Looks for `path`, which is bytes of `text`, where the engine does, and failing that wherever else
 * the author may have meant. */
SwFileFinding *sw_file_find (const SwGameFolder *game, const SwText *text, SwEngine engine,
                             SwFileRole role, SwSlice path);

/* Where that search ends for an SFF, whether or not the engine would get there; or NULL. */
char *sw_file_find_sprites (const char *stage_path, const SwText *text, SwEngine engine,
                            SwSlice path);

/* Looks for every file that the stage at `stage_path` names; see model/stage-checks/files.h.
 * `sff_error`, which may be NULL, is why its sprites could not be loaded. */
GHashTable *sw_stage_find_files (const char *stage_path, const SwStage *stage,
                                 const GError *sff_error);

/* The same for a stage in the editor, which has these sprites or none. */
GHashTable *sw_edited_stage_find_files (const char *path, const SwStage *stage,
                                        SwSpriteBank *sprites);
