#include <glib/gi18n.h>

#include "app/commands/calibration-input.h"
#include "app/commands/commands.h"
#include "app/commands/dump-calibration.h"
#include "app/commands/dump-stage.h"
#include "app/commands/json.h"
#include "io/calibration-file.h"
#include "io/stage-file.h"

static gboolean
dump_stage_file (JsonBuilder *builder, const char *path, const char *engine_id, GError **error)
{
  g_autoptr (SwText) text = sw_stage_file_load (path, error);
  SwEngine engine;

  if (!text || !sw_command_choose_engine (engine_id, text, &engine, error))
    return FALSE;

  g_autoptr (SwStage) stage = sw_stage_read (text, engine, NULL);
  sw_dump_stage (builder, stage);
  return TRUE;
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *engine_id = NULL, *base = NULL;
  const GOptionEntry options[] = {
    { "engine", 0, 0, G_OPTION_ARG_STRING, &engine_id, N_("Read it as this engine does"), "E" },
      SW_BASE_OPTION (&base), { NULL },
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
  N_("Print a file’s typed values as JSON"), run,
  };
