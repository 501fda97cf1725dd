#include "app/stage/checking.h"

#include "io/sff.h"
#include "io/stage-file.h"
#include "io/stage-survey.h"
#include "model/signals.h"
#include "widgets/stage/stage-problems.h"

static GHashTable *
survey (const char *path, const SwStage *stage, SwSpriteBank *sprites)
{
  g_autofree char *typed = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");
  g_autofree char *sff = typed ? sw_stage_file_find_named (path, stage->text, typed) : NULL;
  g_autoptr (GError) error = NULL;

  /* Only to learn why the window has none. */
  g_autoptr (SwSpriteBank) again = sff && !sprites ? sw_sff_load (sff, &error) : NULL;

  GHashTable *files = sw_stage_survey_files (path, stage, again ? NULL : error);

  /* Sprites that have not been saved yet are not missing. */
  if (sprites && typed && !sff)
    g_hash_table_remove (files, typed);
  return files;
}

static void
follow_path (SwCheckup *checkup, SwPage *page)
{
  sw_checkup_set_path (checkup, sw_page_get_path (page));
}

void
sw_checking_attach (SwStagePage *page)
{
  const SwStagePanes *panes = sw_stage_page_get_panes (page);
  SwCheckup *checkup = sw_checkup_new (panes->editor, survey);

  g_object_set_data_full (G_OBJECT (page), "sw-checkup", checkup, g_object_unref);
  sw_signal_follow (page, "destroy", sw_checkup_end, checkup);
  sw_signal_follow (page, "path-changed", follow_path, checkup);
  sw_signal_follow (page, "saved", follow_path, checkup);
  follow_path (checkup, SW_PAGE (page));
  sw_stage_problems_attach (panes, checkup);
}
