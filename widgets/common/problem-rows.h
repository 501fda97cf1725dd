#pragma once

#include <gtk/gtk.h>

#include "model/common/problem.h"

/* A list of problems, gravest first. */
#define SW_TYPE_PROBLEM_ROWS (sw_problem_rows_get_type ())
G_DECLARE_FINAL_TYPE (SwProblemRows, sw_problem_rows, SW, PROBLEM_ROWS, GtkTreeView)

SwProblemRows *sw_problem_rows_new (SwDocument *document);

/* Keeps the scroll position, and the selection where its problem remains. */
void sw_problem_rows_fill (SwProblemRows *self, GPtrArray *problems, SwSeverity least);

int sw_problem_rows_count (SwProblemRows *self);
const SwProblem *sw_problem_rows_get (SwProblemRows *self, int index); /* NULL past either end */

/* -1 for none. */
int sw_problem_rows_get_selected (SwProblemRows *self);
void sw_problem_rows_select (SwProblemRows *self, int index);
