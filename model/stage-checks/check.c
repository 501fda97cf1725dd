#include "model/stage-checks/check.h"

#define MAX_QUOTED_CHARACTERS 40

static void
add_outcome (const SwChecker *checker, SwProblem *problem)
{
  const SwCheck *check = checker->check;
  g_autofree char *outcome = NULL;

  if (check->states_outcome)
    return;
  if (problem->severity == SW_SEVERITY_ERROR)
    /* Translators: %s is the name of a game engine, here and wherever a sentence starts so. */
    outcome = g_strdup_printf (_("%s will not load the stage as it is."), checker->engine_name);
  else if (check->otherwise)
    outcome = g_strdup (_(check->otherwise));
  else
    return;

  g_autofree char *fault = problem->message;
  problem->message = g_strconcat (fault, " ", outcome, NULL);
}

G_GNUC_PRINTF (4, 0)
static SwProblem *
report (SwChecker *checker, SwSectionId section, const char *key, const char *format,
        va_list arguments)
{
  SwProblem *problem = sw_problems_add_valist (checker->problems, checker->stage->text,
                                               checker->check->severity[checker->stage->engine],
                                               checker->check->id, section, key, format, arguments);

  add_outcome (checker, problem);
  return problem;
}

SwProblem *
sw_report (SwChecker *checker, const SwSection *section, const char *key, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  SwProblem *problem
      = report (checker, section ? section->id : SW_NO_SECTION, key, format, arguments);
  va_end (arguments);
  return problem;
}

SwProblem *
sw_report_line (SwChecker *checker, guint line, const char *key, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  SwProblem *problem = report (checker, SW_NO_SECTION, key, format, arguments);
  va_end (arguments);
  sw_problem_set_line (problem, checker->stage->text, line);
  return problem;
}

SwValue
sw_checker_read (const SwChecker *checker, SwSectionKind kind, const SwSection *section,
                 const char *key)
{
  return sw_key_read (sw_stage_key (kind, key), checker->reading, section);
}

char *
sw_checker_quote (const SwChecker *checker, SwSlice bytes)
{
  g_autofree char *whole = sw_text_decode (checker->stage->text, bytes);

  if (g_utf8_strlen (whole, -1) <= MAX_QUOTED_CHARACTERS)
    return g_steal_pointer (&whole);

  g_autofree char *start = g_utf8_substring (whole, 0, MAX_QUOTED_CHARACTERS);
  return g_strconcat (start, "…", NULL);
}

guint
sw_checker_get_line (const SwChecker *checker, const SwSection *section, guint index)
{
  return sw_text_get_first_line (checker->stage->text, section->id) + index;
}

gboolean
sw_checker_is_anim_used (const SwChecker *checker, const SwAnim *anim)
{
  return g_hash_table_contains (checker->used_anims, anim);
}

gboolean
sw_checker_has_layer_id (const SwChecker *checker, int id)
{
  return g_hash_table_contains (checker->layer_ids, GINT_TO_POINTER (id));
}

const SwSprite *
sw_checker_find_sprite (const SwChecker *checker, const SwLayer *layer)
{
  const SwSprite *sprite = NULL;

  if (layer->shows == SW_SHOWS_SPRITE)
    return sw_sprite_bank_find (checker->sprites, layer->sprite);
  for (guint i = 0; layer->anim && i < layer->anim->frames->len && !sprite; i++)
    sprite = sw_sprite_bank_find (checker->sprites, sw_anim_get_frame (layer->anim, i)->sprite);
  return sprite;
}

char *
sw_format_numbers (const double *numbers, guint count)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *number = sw_number_format (numbers[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", number);
    }
  return g_string_free (text, FALSE);
}

void
sw_problem_offer_numbers (SwProblem *problem, SwFixKind kind, const double *numbers, guint count)
{
  g_autofree char *value = sw_format_numbers (numbers, count);

  sw_problem_offer_value (problem, kind, value);
}
