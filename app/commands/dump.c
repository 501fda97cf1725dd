#include <glib/gi18n.h>

#include "app/commands/calibration-input.h"
#include "app/commands/commands.h"
#include "app/commands/dump-calibration.h"
#include "app/commands/dump-stage.h"
#include "app/commands/json.h"
#include "app/commands/stage-input.h"
#include "io/files/calibration-file.h"

static gboolean
dump_stage_file (JsonBuilder *builder, const char *path, const char *engine_id, GError **error)
{
  g_autoptr (SwStage) stage = sw_command_load_stage (path, engine_id, error);

  if (stage)
    sw_dump_stage (builder, stage);
  return stage != NULL;
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *engine_id = NULL, *base = NULL;
  const GOptionEntry options[] = {
    SW_ENGINE_OPTION (&engine_id),
    SW_ENCODING_OPTION,
    SW_BASE_OPTION (&base),
    { NULL },
  };
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_autoptr (GError) error = NULL;

  if (!sw_command_parse (self, words, options, 1, 1))
    return SW_EXIT_FAILURE;
  if (base || sw_path_is_calibration ((*words)[1])
          ? !sw_dump_calibration_file (builder, (*words)[1], engine_id, base, &error)
          : !dump_stage_file (builder, (*words)[1], engine_id, &error))
    return sw_command_fail (error);
  sw_json_print (builder);
  return SW_EXIT_SUCCESS;
}

const SwCommand sw_command_dump = {
  "dump",
  "FILE",
  N_("Print a file’s typed values as JSON"),
  run,
};
