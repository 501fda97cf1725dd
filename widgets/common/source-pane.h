#pragma once

#include "model/common/advice.h"
#include "model/common/problem-list.h"
#include "model/text/selection.h"
#include "widgets/common/action-set.h"
#include "widgets/common/workspace.h"

/* The file's text, with search and the help for the caret's line beside it. The caret and the
 * selection follow each other. */
#define SW_TYPE_SOURCE_PANE (sw_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwSourcePane, sw_source_pane, SW, SOURCE_PANE, GtkBox)

/* Adds the pane as the next bottom tab, and its actions. */
SwSourcePane *sw_source_pane_attach (SwWorkspace *workspace, SwActionSet *actions,
                                     SwDocument *document, SwSelection *selection,
                                     SwProblemList *problems, SwAdviser adviser);

/* Brings the pane to the front, with the caret and the focus on this line, from 0. */
void sw_source_pane_show_line (SwSourcePane *self, guint line);

/* Puts the caret there without raising the pane, for whenever it is next seen. */
void sw_source_pane_mark_line (SwSourcePane *self, guint line);
