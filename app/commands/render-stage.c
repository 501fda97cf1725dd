#include <glib/gi18n.h>

#include "app/commands/command.h"
#include "app/commands/progress.h"
#include "app/commands/render.h"
#include "app/commands/stage-input.h"
#include "io/disk/path.h"
#include "io/stage-export.h"

#define refuse(error, ...)                                                                         \
  (g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, __VA_ARGS__), FALSE)

static gboolean
is_tick (double number)
{
  return number >= 0 && number <= G_MAXINT && number == floor (number);
}

static gboolean
choose_ticks (const SwRenderOptions *options, SwStageExport *export, GError **error)
{
  double ticks[2] = { 0 };

  if (options->tick && options->ticks)
    return refuse (error, _("Give either --tick or --ticks, not both"));
  if (options->tick
      && (!sw_command_read_numbers (options->tick, "..", ticks, 1) || !is_tick (ticks[0])))
    return refuse (error, _("--tick takes a whole number from 0 to %d, not “%s”"), G_MAXINT,
                   options->tick);
  if (options->ticks
      && (!sw_command_read_numbers (options->ticks, "..", ticks, 2) || !is_tick (ticks[0])
          || !is_tick (ticks[1]) || ticks[1] < ticks[0]
          || ticks[1] - ticks[0] >= SW_MAX_EXPORT_TICKS))
    return refuse (error, _("--ticks takes a range of at most %d ticks, such as 0..119, not “%s”"),
                   SW_MAX_EXPORT_TICKS, options->ticks);

  export->first_tick = (int)ticks[0];
  export->last_tick = (int)fmax (ticks[0], ticks[1]);
  return TRUE;
}

static gboolean
choose_camera (const SwRenderOptions *options, SwCamera *camera, GError **error)
{
  double place[] = { camera->x, camera->y };

  if (options->camera && !sw_command_read_numbers (options->camera, ",", place, SW_N_AXES))
    return refuse (error, _("--camera takes two numbers, such as -40,0, not “%s”"),
                   options->camera);
  if (options->zoom
      && (!sw_command_read_numbers (options->zoom, ",", &camera->zoom, 1) || camera->zoom <= 0))
    return refuse (error, _("--zoom takes a number above 0, such as 0.8, not “%s”"),
                   options->zoom);
  camera->x = place[SW_X];
  camera->y = place[SW_Y];
  return TRUE;
}

/* Says why layers are not in the picture of `tick`. */
static void
report_gaps (const char *path, const SwStage *stage, SwSpriteBank *sprites, SwScene *scene,
             int tick)
{
  g_autofree char *shown = g_filename_display_name (path);
  const SwLayerState *states = sw_scene_seek (scene, tick);

  for (guint i = 0; i < stage->n_layers; i++)
    {
      const SwPose *pose = &states[i].pose;
      const SwSprite *sprite = sw_sprite_bank_find (sprites, pose->sprite);
      int line = sw_text_get_key_line (stage->text, stage->layers[i].section->id,
                                       states[i].anim ? "actionno" : "spriteno")
                 + 1;

      if (!states[i].enabled || !states[i].visible || pose->n_draws == 0 || pose->sprite.group < 0)
        continue;
      if (!sprite)
        sw_print_message (_("%s:%d: Sprite %d, %d is not in the sprite file"), shown, line,
                          pose->sprite.group, pose->sprite.index);
      else if (sw_bitmap_get_damage (sprite->bitmap))
        sw_print_message (_("%s:%d: Sprite %d, %d is damaged"), shown, line, pose->sprite.group,
                          pose->sprite.index);
    }
}

gboolean
sw_render_stage (const char *path, const SwRenderOptions *options, GError **error)
{
  SwStageExport export = { 0 };
  SwProgress progress = sw_progress_on_terminal (_("Exporting…"));
  gboolean is_gif = sw_path_has_suffix (options->output, ".gif");

  if (!is_gif && (options->ticks || !sw_path_has_suffix (options->output, ".png")))
    return refuse (
        error, _("The output’s name must end in .png for a frame, or in .gif for an animation"));

  g_autoptr (SwStage) stage = sw_command_load_stage (path, options->engine, error);
  if (!stage || !choose_ticks (options, &export, error)
      || !sw_command_choose_view (stage, options->size, &export.view, error)
      || !choose_camera (options, &export.view.camera, error))
    return FALSE;

  g_autoptr (SwSpriteBank) sprites = sw_command_load_sprites (path, stage);
  g_autoptr (SwScene) scene = export.scene = sw_scene_new (stage, sprites, NULL);
  gboolean is_saved = is_gif ? sw_stage_export_gif (&export, options->output, &progress, error)
                             : sw_stage_export_png (&export, options->output, error);

  sw_progress_clear ();
  if (sprites)
    report_gaps (path, stage, sprites, scene, export.first_tick);
  return is_saved;
}
