/* The files that a stage names. */

#include "model/stage-checks/rules/lists.h"

/* NULL unless the line names a file that somebody has looked for. */
static const SwFileFinding *
find (const SwStageChecker *checker, const SwCheckedLine *at)
{
  if (!checker->files || !at->key || at->key->shape.kind != SW_KIND_PATH || at->in_force != at->line
      || !sw_key_is_obeyed (at->key, checker->reading))
    return NULL;

  g_autofree char *typed
      = sw_text_decode (checker->stage->text, sw_slice_unquote (at->line->value));
  return g_hash_table_lookup (checker->files, typed);
}

static gboolean
names_sprites (const SwCheckedLine *at)
{
  return at->kind == SW_SECTION_BG_DEF && at->key && g_str_equal (at->key->name, "spr");
}

static gboolean
names_round (const SwCheckedLine *at)
{
  return at->kind == SW_SECTION_INFO && at->key && g_str_has_prefix (at->key->name, "round");
}

static void
report_if_missing (SwStageChecker *checker, const SwCheckedLine *at)
{
  const SwFileFinding *finding = find (checker, at);

  if (!finding || finding->state == SW_FILE_FOUND)
    return;

  g_autofree char *typed = sw_checker_quote (checker, sw_slice_unquote (at->line->value));
  if (finding->state == SW_FILE_MISSING)
    sw_report_line (checker, at->number, at->key->name,
                    _("The file “%s” was not found. Put it there, or correct the name."), typed);
  else
    sw_problem_offer_value (sw_report_line (checker, at->number, at->key->name,
                                            _("The game will not find “%s”, though a file of that "
                                               "name lies beside the stage. Correct the path."),
                                            typed),
                            names_sprites (at) || names_round (at) ? SW_FIX_NEEDED
                                                                   : SW_FIX_PROPOSED,
                            finding->spelling);
}

static void
check_sprites_named (SwStageChecker *checker)
{
  const SwSection *section = checker->stage->sections[SW_SECTION_BG_DEF];
  g_autofree char *typed = sw_stage_dup_setting (checker->stage, SW_SECTION_BG_DEF, "spr");
  gboolean is_only_a_model = checker->stage->n_layers == 0 && sw_stage_has_model (checker->stage);

  if (section && !typed && !is_only_a_model)
    sw_report (checker, section, "spr", _("The stage names no sprite file. Set spr to its SFF."));
}

static void
check_sprites_found (SwStageChecker *checker, const SwCheckedLine *at)
{
  if (names_sprites (at))
    report_if_missing (checker, at);
}

static void
check_sprites_readable (SwStageChecker *checker, const SwCheckedLine *at)
{
  const SwFileFinding *finding = names_sprites (at) ? find (checker, at) : NULL;

  if (finding && finding->damage)
    sw_report_line (checker, at->number, "spr",
                    _("The sprite file cannot be read (%s). Restore it from a copy."),
                    finding->damage);
}

static void
check_sprites_quoted (SwStageChecker *checker, const SwCheckedLine *at)
{
  SwSlice bare = sw_slice_unquote (at->line->value);

  if (!names_sprites (at) || at->in_force != at->line || bare.length == 0
      || bare.length == at->line->value.length)
    return;

  g_autofree char *path = sw_text_decode (checker->stage->text, bare);
  sw_problem_offer_value (
      sw_report_line (
          checker, at->number, "spr",
          _("The game takes the quotation marks as part of the file’s name. Remove them.")),
      SW_FIX_CERTAIN, path);
}

static void
check_round_found (SwStageChecker *checker, const SwCheckedLine *at)
{
  if (names_round (at))
    report_if_missing (checker, at);
}

static void
check_music_found (SwStageChecker *checker, const SwCheckedLine *at)
{
  if (at->kind == SW_SECTION_MUSIC)
    report_if_missing (checker, at);
}

static void
check_others_found (SwStageChecker *checker, const SwCheckedLine *at)
{
  if (at->kind != SW_SECTION_MUSIC && !names_sprites (at) && !names_round (at))
    report_if_missing (checker, at);
}

static void
check_spelling (SwStageChecker *checker, const SwCheckedLine *at)
{
  const SwFileFinding *finding = find (checker, at);

  if (!finding || finding->state != SW_FILE_FOUND)
    return;

  g_autofree char *typed
      = sw_text_decode (checker->stage->text, sw_slice_unquote (at->line->value));
  if (!g_str_equal (typed, finding->spelling))
    sw_problem_offer_value (sw_report_line (checker, at->number, at->key->name,
                                            _("The file is really “%s”. The game finds it, but "
                                               "other tools may not outside Windows."),
                                            finding->spelling),
                            SW_FIX_CERTAIN, finding->spelling);
}

const SwStageCheck sw_file_checks[] = {
  { SW_STAGE_CHECK ("sff-unnamed", ERROR, WARNING), .stage = check_sprites_named,
    SW_LEAVES_STAGE_EMPTY },
  { SW_STAGE_CHECK ("sff-missing", ERROR, WARNING), .line = check_sprites_found,
    SW_LEAVES_STAGE_EMPTY },
  { SW_STAGE_CHECK ("sff-damaged", ERROR, WARNING), .line = check_sprites_readable,
    SW_LEAVES_STAGE_EMPTY },
  { SW_STAGE_CHECK ("sff-quoted", ERROR, NONE), .line = check_sprites_quoted },
  { SW_STAGE_CHECK ("round-missing", NONE, ERROR), .line = check_round_found },
  { SW_STAGE_CHECK ("music-missing", NOTE, NOTE), .line = check_music_found,
    .otherwise = N_("That music will not play.") },
  { SW_STAGE_CHECK ("file-missing", NONE, WARNING), .line = check_others_found },
  { SW_STAGE_CHECK ("path-spelling", NOTE, NOTE), .line = check_spelling },
  { .base.id = NULL },
};
