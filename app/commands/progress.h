#pragma once

#include "model/common/progress.h"

/* A line such as "Checking 40%" on standard error, rewritten in place. It shows on a terminal
 * only. Clear it before printing anything else, and at the end. */
void sw_progress_show (const char *label, double fraction);
void sw_progress_clear (void);

/* Shows that line, with a translated label, for work that takes an SwProgress. */
SwProgress sw_progress_on_terminal (const char *label);
