/* The sprites themselves. */

#include "model/stage-checks/rules/lists.h"

#define MAX_TEXTURE_SIZE 4096

/* The sprites that some layer can show. */
static GHashTable *
collect_used (const SwStageChecker *checker)
{
  const SwStage *stage = checker->stage;
  GHashTable *used = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < stage->n_layers; i++)
    if (stage->layers[i].shows == SW_SHOWS_SPRITE)
      g_hash_table_add (used, (gpointer)sw_checker_find_sprite (checker, &stage->layers[i]));
  for (const SwAnim *anim = stage->anims; anim < stage->anims + stage->n_anims; anim++)
    for (guint i = 0; i < anim->frames->len; i++)
      g_hash_table_add (used, (gpointer)sw_sprite_bank_find (checker->sprites,
                                                             sw_anim_get_frame (anim, i)->sprite));
  return used;
}

#define report_on_file(checker, ...)                                                               \
  sw_report (checker, (checker)->stage->sections[SW_SECTION_BG_DEF], "spr", __VA_ARGS__)

static gboolean
is_hidden_by_original (SwSpriteBank *sprites, const SwSprite *sprite)
{
  return sw_sprite_bank_find (sprites, sprite->number) != sprite;
}

static void
check_unused (SwStageChecker *checker)
{
  /* The portraits of the stage select screen. */
  const int portrait_group = 9000;
  g_autoptr (GHashTable) used = collect_used (checker);
  const SwSprite *first = NULL;
  guint count = 0;

  for (guint i = 0; i < sw_sprite_bank_count (checker->sprites); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (checker->sprites, i);

      if (sprite->number.group == portrait_group || g_hash_table_contains (used, sprite)
          || is_hidden_by_original (checker->sprites, sprite))
        continue;
      if (count++ == 0)
        first = sprite;
    }
  if (first)
    report_on_file (
        checker,
        ngettext ("%u sprite is never shown (%d, %d). Removing it makes the file smaller.",
                  "%u sprites are never shown, starting with %d, %d. Removing them makes the file "
                  "smaller.",
                  count),
        count, first->number.group, first->number.index);
}

static void
check_repeated (SwStageChecker *checker)
{
  g_autoptr (GHashTable) used = collect_used (checker);

  for (guint i = 0; i < sw_sprite_bank_count (checker->sprites); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (checker->sprites, i);
      const SwSprite *first = sw_sprite_bank_find (checker->sprites, sprite->number);

      if (first != sprite)
        sw_problem_note_if (
            report_on_file (
                checker,
                _("The sprite file has more than one sprite %d, %d, and only the first is "
                   "shown. Renumber the others."),
                sprite->number.group, sprite->number.index),
            first->bitmap == sprite->bitmap || !g_hash_table_contains (used, first));
    }
}

static void
check_size (SwStageChecker *checker)
{
  for (guint i = 0; i < sw_sprite_bank_count (checker->sprites); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (checker->sprites, i);

      if (MAX (sprite->bitmap->width, sprite->bitmap->height) > MAX_TEXTURE_SIZE)
        report_on_file (checker,
                        _("Sprite %d, %d is more than 4096 pixels wide or tall, which older "
                           "graphics cards cannot draw. Split it."),
                        sprite->number.group, sprite->number.index);
    }
}

static void
check_damage (SwStageChecker *checker)
{
  for (guint i = 0; i < sw_sprite_bank_count (checker->sprites); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (checker->sprites, i);
      const GError *damage = sw_bitmap_get_damage (sprite->bitmap);

      if (damage)
        report_on_file (checker, _("Sprite %d, %d cannot be read (%s). Replace it."),
                        sprite->number.group, sprite->number.index, damage->message);
    }
}

static void
check_true_colour_pcx (SwStageChecker *checker, const SwLayer *layer)
{
  const SwSprite *sprite = sw_checker_find_sprite (checker, layer);

  if (sprite && sw_bitmap_get_quirk (sprite->bitmap) == SW_CODEC_PCX_24)
    sw_report (checker, layer->section, "spriteno",
               _("Sprite %d, %d is a true-colour PCX, which %s shows as noise. Replace it."),
               sprite->number.group, sprite->number.index, checker->base.engine_name);
}

static void
check_version (SwStageChecker *checker)
{
  g_autofree char *version = sw_stage_dup_setting (checker->stage, SW_SECTION_INFO, "mugenversion");

  if (version && g_str_has_prefix (version, "1.1"))
    return;
  for (guint i = 0; i < sw_sprite_bank_count (checker->sprites); i++)
    {
      const SwCodec *codec = sw_sprite_bank_get (checker->sprites, i)->bitmap->codec;

      if (!codec || g_ascii_strncasecmp (codec->name, "png", strlen ("png")) != 0)
        continue;

      const SwSection *info = checker->stage->sections[SW_SECTION_INFO];
      SwProblem *problem = sw_report (checker, info, "mugenversion",
                                      _("The sprites are PNG, which M.U.G.E.N 1.0 cannot read. "
                                         "Mark the stage as made for 1.1."));

      if (info)
        sw_problem_offer_value (problem, SW_FIX_PROPOSED, "1.1");
      return;
    }
}

const SwStageCheck sw_sprite_checks[] = {
  { SW_STAGE_CHECK ("sprite-repeated", WARNING, WARNING), .stage = check_repeated },
  { SW_STAGE_CHECK ("sprite-too-large", NOTE, NOTE), .stage = check_size },
  { SW_STAGE_CHECK ("sprite-damaged", WARNING, WARNING), .stage = check_damage },
  { SW_STAGE_CHECK ("sprite-pcx-24", NONE, WARNING), .layer = check_true_colour_pcx },
  { SW_STAGE_CHECK ("png-needs-version", NOTE, NONE), .stage = check_version },
  { SW_STAGE_CHECK ("sprites-unused", NOTE, NOTE), .stage = check_unused },
  { .base.id = NULL },
};
