#include "model/common/problem-list.h"

#include "model/signals.h"

struct _SwProblemList
{
  GObject parent_instance;
  GPtrArray *problems;
  GHashTable *by_section; /* id → GPtrArray of borrowed problems */
};

G_DEFINE_FINAL_TYPE (SwProblemList, sw_problem_list, G_TYPE_OBJECT)

static guint changed_signal, chosen_signal;

static void
sw_problem_list_finalize (GObject *object)
{
  SwProblemList *self = SW_PROBLEM_LIST (object);

  g_hash_table_unref (self->by_section);
  g_ptr_array_unref (self->problems);
  G_OBJECT_CLASS (sw_problem_list_parent_class)->finalize (object);
}

static void
sw_problem_list_class_init (SwProblemListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_problem_list_finalize;
  changed_signal = sw_signal_new (SW_TYPE_PROBLEM_LIST, "changed");
  chosen_signal = g_signal_new ("chosen", SW_TYPE_PROBLEM_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
sw_problem_list_init (SwProblemList *self)
{
  self->problems = sw_problems_new ();
  self->by_section = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

SwProblemList *
sw_problem_list_new (void)
{
  return g_object_new (SW_TYPE_PROBLEM_LIST, NULL);
}

void
sw_problem_list_set (SwProblemList *self, GPtrArray *problems)
{
  g_autoptr (GPtrArray) previous = self->problems;

  self->problems = g_ptr_array_ref (problems);
  g_hash_table_remove_all (self->by_section);
  for (guint i = 0; i < problems->len; i++)
    {
      SwProblem *problem = problems->pdata[i];
      gpointer id = GUINT_TO_POINTER (problem->section);

      if (!g_hash_table_contains (self->by_section, id))
        g_hash_table_insert (self->by_section, id, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (self->by_section, id), problem);
    }
  g_signal_emit (self, changed_signal, 0);
}

GPtrArray *
sw_problem_list_get (SwProblemList *self)
{
  return self->problems;
}

const SwProblem *
sw_problem_list_find (SwProblemList *self, SwSectionId section, const char *key)
{
  const GPtrArray *problems = g_hash_table_lookup (self->by_section, GUINT_TO_POINTER (section));
  const SwProblem *gravest = NULL;

  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const SwProblem *problem = problems->pdata[i];

      if (key != NULL && (problem->key == NULL || g_ascii_strcasecmp (problem->key, key) != 0))
        continue;
      if (gravest == NULL || problem->severity > gravest->severity)
        gravest = problem;
    }
  return gravest;
}

void
sw_problem_list_choose (SwProblemList *self, const SwProblem *problem)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_ref (self->problems);

  g_return_if_fail (g_ptr_array_find (kept, problem, NULL));
  g_signal_emit (self, chosen_signal, 0, problem);
}
