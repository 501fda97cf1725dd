#pragma once

#include "model/stage-checks/check.h"

/* Every problem that the stage's engine would have with it, in the order of their lines. It reads
 * only immutable values, so any thread may run it. All but `stage` may be NULL. */
GPtrArray *sw_stage_check (const SwStage *stage, SwSpriteBank *sprites, GHashTable *files,
                           const SwHoleReport *holes);

/* Every SwStageCheck, in a new array. */
GPtrArray *sw_stage_list_checks (void);
