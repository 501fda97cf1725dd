#pragma once

#include "model/common/problem-list.h"
#include "model/text/selection.h"
#include "widgets/common/source-pane.h"
#include "widgets/common/workspace.h"

/* A problem list, with the chosen problem's message and fix beside it. Choosing one
 * selects its section and line; a mode goes further by following the list's "chosen". */
#define SW_TYPE_PROBLEMS_PANE (sw_problems_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwProblemsPane, sw_problems_pane, SW, PROBLEMS_PANE, GtkBox)

/* Adds the pane as the next bottom tab, and its actions. */
SwProblemsPane *sw_problems_pane_attach (SwWorkspace *workspace, SwActionSet *actions,
                                         SwDocument *document, SwSelection *selection,
                                         SwProblemList *list, SwSourcePane *source);

/* Into the bar below the list. */
void sw_problems_pane_add_to_bar (SwProblemsPane *self, GtkWidget *widget);
