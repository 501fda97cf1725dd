#include "model/stage-checks/stage-checks.h"

#include "model/stage-checks/rules/lists.h"

static const SwCheck *const lists[] = {
  sw_text_checks,       sw_section_checks, sw_key_checks,     sw_number_checks, sw_file_checks,
  sw_camera_checks,     sw_layer_checks,   sw_look_checks,    sw_sprite_checks, sw_anim_checks,
  sw_controller_checks, sw_motion_checks,  sw_picture_checks,
};

GPtrArray *
sw_stage_list_checks (void)
{
  GPtrArray *checks = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const SwCheck *check = lists[i]; check->id; check++)
      g_ptr_array_add (checks, (gpointer)check);
  return checks;
}

static void
index_stage (SwChecker *checker)
{
  const SwStage *stage = checker->stage;

  for (guint i = 0; i < stage->n_layers; i++)
    {
      g_hash_table_add (checker->layer_ids, GINT_TO_POINTER (stage->layers[i].id));
      g_hash_table_add (checker->used_anims, (gpointer)stage->layers[i].anim);
    }
  for (guint i = 0; i < stage->n_controllers; i++)
    if (stage->controllers[i].type == SW_CONTROLLER_ANIM)
      g_hash_table_add (checker->used_anims,
                        (gpointer)sw_stage_find_anim (stage, stage->controllers[i].action_no));
}

static void
list_section_lines (const SwChecker *checker, const SwSection *section, GArray *lines)
{
  SwCheckedLine at = { section, sw_stage_get_kind (checker->stage, section->id) };

  if (at.kind == SW_SECTION_UNKNOWN)
    return;

  const SwSchema *schema = sw_stage_schema (at.kind);
  g_autofree const SwLine **in_force = g_new0 (const SwLine *, schema->n_keys + 1);
  guint first = sw_checker_get_line (checker, section, 0);

  at.type = sw_schema_read_type (schema, checker->reading, section);
  for (guint i = 1; i < section->n_lines; i++)
    {
      at.line = section->lines[i];
      if (at.line->content.length == 0)
        continue;
      at.number = first + i;
      at.key = at.line->kind == SW_LINE_ENTRY && schema->n_keys > 0
                   ? sw_schema_find_slice (schema, at.line->name, at.type)
                   : NULL;
      if (at.key && !in_force[at.key - schema->keys])
        in_force[at.key - schema->keys] = at.line;
      at.in_force = at.key ? in_force[at.key - schema->keys] : NULL;
      g_array_append_val (lines, at);
    }
}

static void
run_check (SwChecker *checker, const SwCheck *check, const GArray *lines)
{
  const SwStage *stage = checker->stage;

  checker->check = check;
  if (check->stage)
    check->stage (checker);
  for (guint i = 1; check->section && i < sw_text_count_sections (stage->text); i++)
    check->section (checker, sw_stage_get_section (stage, i));
  for (guint i = 0; check->line && i < lines->len; i++)
    check->line (checker, &g_array_index (lines, SwCheckedLine, i));
  for (guint i = 0; check->layer && i < stage->n_layers; i++)
    check->layer (checker, &stage->layers[i]);
  for (guint i = 0; check->anim && i < stage->n_anims; i++)
    check->anim (checker, &stage->anims[i]);
  for (guint i = 0; check->controller && i < stage->n_controllers; i++)
    check->controller (checker, &stage->controllers[i]);
}

GPtrArray *
sw_stage_check (const SwStage *stage, SwSpriteBank *sprites, GHashTable *files,
                const SwHoleReport *holes)
{
  g_autoptr (GHashTable) used_anims = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) layer_ids = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (SwCheckedLine));
  g_autoptr (GPtrArray) checks = sw_stage_list_checks ();
  SwChecker checker = {
    .stage = stage,
    .reading = sw_engine_get_reading (stage->engine),
    .engine_name = sw_engine_get_name (stage->engine),
    .sprites = sprites,
    .files = files,
    .holes = holes,
    .problems = sw_problems_new (),
    .used_anims = used_anims,
    .layer_ids = layer_ids,
  };

  index_stage (&checker);
  for (guint i = 1; i < sw_text_count_sections (stage->text); i++)
    list_section_lines (&checker, sw_stage_get_section (stage, i), lines);

  for (guint i = 0; i < checks->len; i++)
    {
      const SwCheck *check = checks->pdata[i];

      if (check->severity[stage->engine] != SW_SEVERITY_NONE)
        run_check (&checker, check, lines);
    }
  sw_problems_sort (checker.problems);
  return checker.problems;
}
