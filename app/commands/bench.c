#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/input.h"
#include "app/commands/json.h"
#include "model/stage-editor/benchmark.h"

typedef struct
{
  const char *name, *label;
  double milliseconds;
} Figure;

static void
print_figures (const SwBenchmark *result, gboolean as_json)
{
  const Figure figures[] = {
    { "load_ms", _("Loading and decoding"), result->load },
    { "frame_ms", _("A typical frame"), result->frame },
    { "frame_p99_ms", _("The slowest frame in a hundred"), result->slow_frame },
    { "seek_cold_ms", _("The first jump to ten minutes"), result->cold_seek },
    { "seek_ms", _("A later jump"), result->seek },
    { "edit_ms", _("From an edit to its picture"), result->edit },
  };
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      sw_json_set_number (builder, figures[i].name, figures[i].milliseconds);
      if (!as_json)
        sw_print_result ("%10.3f ms  %s", figures[i].milliseconds, figures[i].label);
    }
  json_builder_end_object (builder);
  if (as_json)
    sw_json_print (builder);
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *engine_id = NULL, *size = NULL;
  gboolean as_json = FALSE;
  const GOptionEntry options[] = {
    SW_ENGINE_OPTION (&engine_id),
    { "size", 0, 0, G_OPTION_ARG_STRING, &size, N_("The size of the screen, in pixels"), "WxH" },
    SW_JSON_OPTION (&as_json),
    { NULL },
  };
  g_autoptr (GError) error = NULL;
  SwBenchmark result;
  SwView view;

  if (!sw_command_parse (self, words, options, 1, 1))
    return SW_EXIT_FAILURE;

  gint64 began = g_get_monotonic_time ();
  g_autoptr (SwStage) stage = sw_command_load_stage ((*words)[1], engine_id, &error);
  if (!stage || !sw_command_choose_view (stage, size, &view, &error))
    return sw_command_fail (error);

  g_autoptr (SwSpriteBank) sprites = sw_command_load_sprites ((*words)[1], stage);
  double reading = sw_milliseconds_since (began);
  result = sw_benchmark_run (stage, sprites, &view);
  result.load += reading;
  print_figures (&result, as_json);
  return SW_EXIT_SUCCESS;
}

const SwCommand sw_command_bench = {
  "bench",
  "STAGE",
  N_("Time drawing, seeking and editing a stage"),
  run,
};
