#pragma once

#include <gtk/gtk.h>

#include "model/common/problem.h"

/* Applies the fixes of `problems`, or only the certain and safe ones, for as long as a popover
 * shows the lines that change. Its button keeps the change, as one undo step. */
void sw_fix_preview_pop (GtkWidget *relative_to, SwDocument *document, GPtrArray *problems,
                         gboolean only_safe);
