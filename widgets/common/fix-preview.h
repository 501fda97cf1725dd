#pragma once

#include <gtk/gtk.h>

#include "model/common/problem.h"

/* Applies `problem`'s fix, or for NULL all the certain ones of `problems`, for as long as a popover
 * shows the lines that change. Its button keeps the change, as one undo step. */
void sw_fix_preview_pop (GtkWidget *relative_to, SwDocument *document, GPtrArray *problems,
                         const SwProblem *problem);
