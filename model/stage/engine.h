#pragma once

#include "model/stage/read-rules.h"

typedef enum
{
  SW_ENGINE_MUGEN,
  SW_ENGINE_IKEMEN,
  SW_N_ENGINES,
} SwEngine;

/* As on the command line: "mugen" or "ikemen". */
const char *sw_engine_get_id (SwEngine engine);
gboolean sw_engine_from_id (const char *id, SwEngine *engine);

const char *sw_engine_get_name (SwEngine engine);
const SwReadRules *sw_engine_get_read_rules (SwEngine engine);
const SwReading *sw_engine_get_reading (SwEngine engine);
