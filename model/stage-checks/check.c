#include "model/stage-checks/check.h"

SwValue
sw_checker_read (const SwStageChecker *checker, SwSectionKind kind, const SwSection *section,
                 const char *key)
{
  return sw_key_read (sw_stage_key (kind, key), checker->reading, section);
}

gboolean
sw_checker_is_anim_used (const SwStageChecker *checker, const SwAnim *anim)
{
  return g_hash_table_contains (checker->used_anims, anim);
}

gboolean
sw_checker_has_layer_id (const SwStageChecker *checker, int id)
{
  return g_hash_table_contains (checker->layer_ids, GINT_TO_POINTER (id));
}

const SwSprite *
sw_checker_find_sprite (const SwStageChecker *checker, const SwLayer *layer)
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

SwProblem *
sw_problem_note_if (SwProblem *problem, gboolean is_harmless)
{
  return is_harmless ? sw_problem_soften (problem, SW_SEVERITY_NOTE) : problem;
}

void
sw_problem_offer_numbers (SwProblem *problem, SwFixKind kind, const double *numbers, guint count)
{
  g_autofree char *value = sw_format_numbers (numbers, count);

  sw_problem_offer_value (problem, kind, value);
}
