#include "model/stage-checks/files.h"

static void
finding_free (gpointer data)
{
  SwFileFinding *finding = data;

  g_free (finding->spelling);
  g_free (finding->damage);
  g_free (finding);
}

GHashTable *
sw_file_findings_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finding_free);
}

SwFileFinding *
sw_file_findings_add (GHashTable *findings, const char *typed)
{
  SwFileFinding *finding = g_new0 (SwFileFinding, 1);

  g_hash_table_insert (findings, g_strdup (typed), finding);
  return finding;
}

GStrv
sw_stage_list_paths (const SwStage *stage)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    {
      const SwSchema *schema = sw_stage_schema (kind);

      for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
        {
          g_autofree char *typed = key->shape.kind == SW_KIND_PATH
                                       ? sw_stage_dup_setting (stage, kind, key->name)
                                       : NULL;

          if (typed)
            g_strv_builder_add (paths, typed);
        }
    }
  return g_strv_builder_end (paths);
}
