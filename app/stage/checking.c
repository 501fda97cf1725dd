#include "app/stage/checking.h"

#include "io/files/find-files.h"
#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/signals.h"
#include "widgets/stage/stage-problems.h"

static GHashTable *
find_files (const char *path, const SwStage *stage, SwSpriteBank *sprites)
{
  g_autofree char *typed = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");
  g_autofree char *sff = typed ? sw_stage_file_find_named (path, stage->text, typed) : NULL;
  g_autoptr (GError) error = NULL;

  /* Only to learn why the window has none. */
  g_autoptr (SwSpriteBank) again = sff && !sprites ? sw_sff_load (sff, &error) : NULL;

  GHashTable *files = sw_stage_find_files (path, stage, again ? NULL : error);

  /* Sprites that have not been saved yet are not missing. */
  if (sprites && typed && !sff)
    g_hash_table_remove (files, typed);
  return files;
}

static void
follow_path (SwLiveChecks *checks, SwPage *page)
{
  sw_live_checks_set_path (checks, sw_page_get_path (page));
}

void
sw_checking_attach (SwStagePage *page)
{
  const SwStagePanes *panes = sw_stage_page_get_panes (page);
  SwLiveChecks *checks = sw_live_checks_new (panes->editor, find_files);

  g_object_set_data_full (G_OBJECT (page), "sw-checkup", checks, g_object_unref);
  sw_signal_follow (page, "destroy", sw_live_checks_end, checks);
  sw_signal_follow (page, "path-changed", follow_path, checks);
  sw_signal_follow (page, "saved", follow_path, checks);
  follow_path (checks, SW_PAGE (page));
  sw_stage_problems_attach (panes, checks);
}
