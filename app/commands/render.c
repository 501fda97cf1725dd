#include "app/commands/render.h"

#include <glib/gi18n.h>

#include "app/commands/calibration-input.h"
#include "app/commands/commands.h"
#include "io/disk/path.h"
#include "io/files/calibration-file.h"
#include "io/files/output.h"

static void
options_clear (SwRenderOptions *options)
{
  g_free (options->output);
  g_free (options->engine);
  g_free (options->tick);
  g_free (options->ticks);
  g_free (options->camera);
  g_free (options->zoom);
  g_free (options->size);
  g_free (options->animation);
  g_free (options->base);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwRenderOptions, options_clear)

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_auto (SwRenderOptions) options = { 0 };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_("The PNG or GIF to write"),
      "OUT" },
    SW_ENGINE_OPTION (&options.engine),
    SW_ENCODING_OPTION,
    { "tick", 0, 0, G_OPTION_ARG_STRING, &options.tick, N_("The tick to draw; 0 is the first"),
      "N" },
    { "ticks", 0, 0, G_OPTION_ARG_STRING, &options.ticks, N_("The ticks to put in a GIF"),
      "A..B" },
    { "camera", 0, 0, G_OPTION_ARG_STRING, &options.camera,
      N_("Where the camera is, in the units of its bounds"), "X,Y" },
    { "zoom", 0, 0, G_OPTION_ARG_STRING, &options.zoom, N_("The camera’s zoom"), "Z" },
    { "size", 0, 0, G_OPTION_ARG_STRING, &options.size, N_("The size of the screen, in pixels"),
      "WxH" },
    { "animation", 0, 0, G_OPTION_ARG_STRING, &options.animation,
      N_("The animation of a calibration to put in a GIF"), "NAME" },
    SW_BASE_OPTION (&options.base),
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!sw_command_parse (self, words, entries, 1, 1))
    return SW_EXIT_FAILURE;
  if (!options.output)
    return sw_command_fail_usage (self);

  /* Each kind of file has its own words for any other name. */
  gboolean is_gif = sw_path_has_suffix (options.output, ".gif");
  if ((is_gif || sw_path_has_suffix (options.output, ".png"))
      && !sw_output_check (options.output, is_gif ? SW_OUTPUT_GIF : SW_OUTPUT_PNG, &error))
    return sw_command_fail (error);

  gboolean is_calibration
      = options.animation || options.base || sw_path_is_calibration ((*words)[1]);
  return (is_calibration ? sw_render_calibration : sw_render_stage) ((*words)[1], &options, &error)
             ? SW_EXIT_SUCCESS
             : sw_command_fail (error);
}

const SwCommand sw_command_render = {
  "render",
  "FILE -o OUT",
  N_("Draw a frame as a PNG, or an animation as a GIF"),
  run,
};
