#include "model/signals.h"
#include "widgets/common/problems-pane.h"

static void
mark (SwFormView *view)
{
  SwForm *form = sw_form_view_get_form (view);

  sw_form_view_clear_remarks (view);
  if (!form)
    return;

  SwProblemList *problems = sw_problem_list_for_document (sw_form_get_document (form));
  const SwSchema *schema = sw_form_get_schema (form);

  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    {
      SwKeyRow *row = sw_form_view_find_row (view, key->name);
      const SwSection *section
          = row ? SW_FORM_GET_CLASS (form)->find_section (form, 0, key->name) : NULL;
      const SwProblem *problem
          = section ? sw_problem_list_find (problems, section->id, key->name) : NULL;

      if (problem && problem->severity != SW_SEVERITY_NOTE)
        sw_key_row_set_remark (row, problem->message, sw_severity_get_id (problem->severity));
    }
}

void
sw_form_view_mark_problems (SwFormView *view, SwDocument *document)
{
  g_signal_connect (view, "loaded", G_CALLBACK (mark), NULL);
  sw_signal_follow (sw_problem_list_for_document (document), "changed", mark, view);
  mark (view);
}
