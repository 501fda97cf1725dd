#pragma once

#include "model/stage-checks/holes/cover.h"
#include "model/stage-checks/holes/report.h"

/* Finds where ordinary play brings the cut edge of a wide layer into view, with another layer
 * showing beyond it. Adds an SwHole to `edges` for each such side of a layer. It looks at tick 0.
 */
void sw_edges_find (SwCover *cover, GCancellable *cancellable, GArray *edges);
