#pragma once

#include "model/stage-checks/holes/search.h"

/* Translated sentences. */
char *sw_hole_describe (const SwHole *hole);

/* What was searched, so that "none found" can be weighed. */
char *sw_hole_report_describe (const SwHoleReport *report);

const char *sw_holes_explain_no_fit (void);
