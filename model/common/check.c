#include "model/common/check.h"

#define MAX_QUOTED_CHARACTERS 40

static void
run_check (SwChecker *checker, const SwCheck *check)
{
  checker->check = check;
  if (check->severity[checker->engine] != SW_SEVERITY_NONE)
    checker->suite->run (checker, check);
}

GPtrArray *
sw_checker_find_problems (SwChecker *checker)
{
  g_autoptr (GPtrArray) checks = checker->suite->list_checks ();

  checker->problems = sw_problems_new ();
  for (guint i = 0; i < checks->len; i++)
    run_check (checker, checks->pdata[i]);
  sw_problems_sort (checker->problems);
  sw_problems_find_safe_fix (checker->problems, checker->text);
  return g_steal_pointer (&checker->problems);
}

guint
sw_checker_count_obstacles (SwChecker *checker)
{
  g_autoptr (GPtrArray) checks = checker->suite->list_checks ();
  guint count = 0;

  for (guint i = 0; i < checks->len; i++)
    {
      const SwCheck *check = checks->pdata[i];

      if (!check->leaves_nothing && check->severity[checker->engine] != SW_SEVERITY_ERROR)
        continue;
      checker->problems = sw_problems_new ();
      run_check (checker, check);
      count += check->leaves_nothing ? checker->problems->len
                                     : sw_problems_count (checker->problems, SW_SEVERITY_ERROR);
      g_clear_pointer (&checker->problems, g_ptr_array_unref);
    }
  return count;
}

/* Takes `message`. `line` is negative for the whole file. */
static SwProblem *
report (SwChecker *checker, int line, const char *key, char *message)
{
  SwProblem *problem = sw_problems_add (checker->problems, checker->check->id,
                                        checker->check->severity[checker->engine], key, message);

  problem->fix.judge = &checker->suite->judge;
  if (line >= 0)
    sw_problem_set_line (problem, checker->text, line);
  checker->suite->finish_problem (checker, problem);
  return problem;
}

static int
find_line (const SwText *text, const SwSection *section, const char *key)
{
  const SwLine *entry = key ? sw_section_get_entry (section, key) : NULL;
  SwSectionId holder = section->id;

  if (!entry)
    return sw_text_get_first_line (text, holder);

  /* Where sections of one title were merged, the problem belongs to the one that has the key. */
  for (guint i = 0; section->lines[i] != entry; i++)
    if (sw_line_starts_section (section->lines[i]))
      holder = section->lines[i]->section_id;
  return sw_text_get_key_line (text, holder, key);
}

SwProblem *
sw_report (gpointer checker, const SwSection *section, const char *key, const char *format, ...)
{
  const SwText *text = ((SwChecker *)checker)->text;
  va_list arguments;

  va_start (arguments, format);
  char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return report (checker, section ? find_line (text, section, key) : -1, key, message);
}

SwProblem *
sw_report_line (gpointer checker, guint line, const char *key, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return report (checker, (int)line, key, message);
}

char *
sw_checker_quote (gconstpointer checker, SwSlice bytes)
{
  g_autofree char *whole = sw_text_decode (((const SwChecker *)checker)->text, bytes);

  if (g_utf8_strlen (whole, -1) <= MAX_QUOTED_CHARACTERS)
    return g_steal_pointer (&whole);

  g_autofree char *start = g_utf8_substring (whole, 0, MAX_QUOTED_CHARACTERS);
  return g_strconcat (start, "…", NULL);
}

guint
sw_checker_get_line (gconstpointer checker, const SwSection *section, guint index)
{
  return sw_text_get_first_line (((const SwChecker *)checker)->text, section->id) + index;
}
