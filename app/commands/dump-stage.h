#pragma once

#include <json-glib/json-glib.h>

#include "model/stage/stage.h"

void sw_dump_stage (JsonBuilder *builder, const SwStage *stage);
