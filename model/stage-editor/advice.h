#pragma once

#include "model/common/advice.h"

/* Its data is the SwStageEditor. */
extern const SwSourceFormat sw_stage_source_format;
