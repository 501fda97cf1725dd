#include <gio/gio.h>
#include <glib/gi18n.h>

#include "app/commands/calibration-input.h"
#include "app/commands/command.h"
#include "app/commands/render.h"
#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/calibration-file.h"
#include "io/sheet-export.h"
#include "model/calibration/animation.h"

static gboolean
check_options (const SwRenderOptions *options, GError **error)
{
  const char *fault = NULL;

  if (options->tick || options->ticks || options->camera || options->zoom || options->size)
    fault = _("A calibration has no ticks, camera, zoom or size");
  else if (!sw_path_has_suffix (options->output, options->animation ? ".gif" : ".png"))
    fault = _("The sheet is written as a .png, and an --animation as a .gif");
  if (fault)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, fault);
  return !fault;
}

static const SwAnimation *
find_animation (const SwCalibration *calibration, const char *path, const char *name,
                GError **error)
{
  const SwAnimation *animation = sw_calibration_find_animation (calibration, name);

  for (guint i = 0; !animation && i < calibration->animations->len; i++)
    if (g_ascii_strcasecmp (((SwAnimation *)calibration->animations->pdata[i])->name, name) == 0)
      animation = calibration->animations->pdata[i];
  if (animation && sw_animation_count_steps (animation) > 0)
    return animation;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _("There is no animation “%s” with any cells"), name);
  sw_file_prefix_error (error, path);
  return NULL;
}

gboolean
sw_render_calibration (const char *path, const SwRenderOptions *options, GError **error)
{
  g_autofree char *ini_path = sw_calibration_file_get_path (path);
  g_autofree char *sheet_path = sw_sheet_file_find (ini_path);

  if (!check_options (options, error)
      || !sw_sheet_check_output (ini_path, sheet_path, options->output, error))
    return FALSE;

  g_autoptr (SwCalibration) calibration
      = sw_command_load_calibration (path, options->engine, options->base, error);
  if (!calibration)
    return FALSE;

  /* Hitboxes can be drawn without art, but an animation is nothing else. */
  g_autoptr (GError) sheet_error = NULL;
  g_autoptr (SwSheet) sheet = sw_sheet_file_load_for (ini_path, calibration->engine, &sheet_error);

  if (!sheet
      && (options->animation || !g_error_matches (sheet_error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)))
    {
      g_propagate_error (error, g_steal_pointer (&sheet_error));
      return FALSE;
    }
  if (!sheet)
    sw_print_message ("%s", sheet_error->message);
  if (!options->animation)
    return sw_sheet_save_with_hitboxes (calibration, sheet, options->output, error);

  const SwAnimation *animation = find_animation (calibration, ini_path, options->animation, error);
  return animation
         && sw_animation_save_gif (animation, calibration, sheet,
                                   sw_animation_get_delay_ms (animation), options->output, error);
}
