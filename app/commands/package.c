#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/input.h"
#include "io/disk/path.h"
#include "io/files/output.h"
#include "io/package.h"
#include "model/common/problem.h"

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *output = NULL, *engine_id = NULL;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The zip to write"), "OUT.zip" },
    SW_ENGINE_OPTION (&engine_id),
    SW_ENCODING_OPTION,
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!sw_command_parse (self, words, options, 1, 1))
    return SW_EXIT_FAILURE;
  if (!output || !sw_path_has_suffix (output, ".zip"))
    return sw_command_fail_usage (self);
  if (!sw_output_check (output, SW_OUTPUT_ZIP, &error))
    return sw_command_fail (error);

  const char *path = (*words)[1];
  g_autoptr (SwStage) stage = sw_command_load_stage (path, engine_id, &error);
  SwProgress checking = sw_progress_on_terminal (_("Checking"));
  g_autoptr (SwPackage) package
      = stage ? sw_package_new (path, stage, NULL, &checking, &error) : NULL;

  sw_progress_clear ();
  if (!package)
    return sw_command_fail (error);
  for (guint i = 0; i < package->errors->len; i++)
    {
      const SwProblem *problem = package->errors->pdata[i];

      sw_print_message ("%s:%u: %s", path, problem->line + 1, problem->message);
    }
  for (guint i = 0; i < package->remarks->len; i++)
    sw_print_message ("%s: %s", path, (char *)package->remarks->pdata[i]);

  SwProgress writing = sw_progress_on_terminal (_("Packaging…"));
  gboolean is_saved = sw_package_save (package, output, &writing, &error);

  sw_progress_clear ();
  if (!is_saved)
    return sw_command_fail (error);
  sw_print_result ("%s", package->select_line);
  return package->errors->len + package->remarks->len > 0 ? SW_EXIT_FOUND_WANTING : SW_EXIT_SUCCESS;
}

const SwCommand sw_command_package = {
  .name = "package",
  .operands = "STAGE -o OUT.zip",
  .summary = N_("Write a zip that players unpack into their game"),
  .run = run,
};
