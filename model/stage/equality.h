#pragma once

#include "model/stage/stage.h"

/* Whether the engine that read both stages takes the same from each: values, names, paths and
 * frames, section by section. Keys and sections that the schema lacks count too, as an engine may
 * know more than we do. So FALSE only means that they may differ. */
gboolean sw_stage_plays_same (const SwStage *a, const SwStage *b);
