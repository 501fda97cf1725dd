#pragma once

#include "model/sprites/bank.h"
#include "model/stage-checks/files.h"

/* Looks for every file that the stage at `stage_path` names; see model/stage-checks/files.h.
 * `sff_error`, which may be NULL, is why its sprites could not be loaded. */
GHashTable *sw_stage_find_files (const char *stage_path, const SwStage *stage,
                                 const GError *sff_error);

/* The same for a stage in the editor, which has these sprites or none. */
GHashTable *sw_edited_stage_find_files (const char *path, const SwStage *stage,
                                        SwSpriteBank *sprites);
