#include "app/commands/check-kind.h"
#include "app/commands/command.h"
#include "io/files/find-files.h"
#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/stage-checks/stage-checks.h"

static gboolean
has_engine (const char *id)
{
  SwEngine engine;

  return sw_engine_from_id (id, &engine);
}

static SwHoleReport *
find_worst_hole (const SwStage *stage, SwSpriteBank *sprites, SwProgress progress)
{
  if (sw_holes_get_obstacle (stage, sprites))
    return NULL;

  SwHoleReport *report = sw_holes_search (
      stage, sprites, &(SwHoleOptions){ .effort = SW_EFFORT_QUICK, .progress = progress });
  g_array_set_size (report->holes, MIN (report->holes->len, 1));
  return report;
}

static GPtrArray *
check (const char *path, const SwText *text, const SwCheckOptions *options, GError **error)
{
  SwEngine engine;

  if (!sw_command_choose_engine (options->engine, text, &engine, error))
    return NULL;

  g_autoptr (SwStage) stage = sw_stage_read (text, engine, NULL);
  g_autoptr (GError) sff_error = NULL;
  g_autofree char *sff = sw_stage_file_find_sprites (path, stage, NULL);
  g_autoptr (SwSpriteBank) sprites = sff ? sw_sff_load (sff, &sff_error) : NULL;
  g_autoptr (GHashTable) files = sw_stage_find_files (path, stage, sff_error);
  SwProgressPart parts[] = { { options->progress, 0, 0.5 }, { options->progress, 0.5, 1 } };
  SwProgress verifying = sw_progress_for_part (&parts[1]);
  g_autoptr (SwHoleReport) holes
      = find_worst_hole (stage, sprites, sw_progress_for_part (&parts[0]));

  /* This comes second, as it passes over the sprites that the search has decoded. */
  if (!sw_sprite_bank_verify (sprites, G_MAXINT64, &verifying, error))
    return NULL;
  return sw_stage_check (stage, sprites, files, holes);
}

const SwCheckKind sw_check_kind_stage = {
  .suffix = ".def",
  .has_engine = has_engine,
  .load = sw_stage_file_load,
  .check = check,
};
