#pragma once

#include "model/text/line.h"

/* Arrays of SwSectionId. */

static inline GArray *
sw_ids_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SwSectionId));
}

static inline SwSectionId
sw_ids_get (const GArray *ids, guint index)
{
  return g_array_index (ids, SwSectionId, index);
}
