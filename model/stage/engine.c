#include "model/stage/engine.h"

const SwReadRules *
sw_engine_get_read_rules (SwEngine engine)
{
  static const SwReadRules *const rules[] = { &sw_mugen_read_rules, &sw_ikemen_read_rules };

  return rules[engine];
}

const char *
sw_engine_get_id (SwEngine engine)
{
  return sw_engine_get_read_rules (engine)->id;
}

gboolean
sw_engine_from_id (const char *id, SwEngine *engine)
{
  for (SwEngine candidate = 0; candidate < SW_N_ENGINES; candidate++)
    {
      if (g_ascii_strcasecmp (id, sw_engine_get_id (candidate)) == 0)
        {
          *engine = candidate;
          return TRUE;
        }
    }
  return FALSE;
}

const char *
sw_engine_get_name (SwEngine engine)
{
  return sw_engine_get_read_rules (engine)->name;
}

const SwReading *
sw_engine_get_reading (SwEngine engine)
{
  return &sw_engine_get_read_rules (engine)->reading;
}
