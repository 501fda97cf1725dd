#pragma once

#include "model/common/progress.h"
#include "model/stage/sprite-usage.h"

/* Of SwSharer, by name: the other DEFs that name the SFF, beside the stage and beside the SFF. */
GPtrArray *sw_sharers_find (const char *stage_path, const char *sff_path,
                            const SwProgress *progress, GError **error);
