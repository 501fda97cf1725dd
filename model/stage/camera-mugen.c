#include "model/stage/camera-rules.h"
#include "model/stage/camera.h"
#include "model/stage/links.h"

/* How far the picture moves down on a screen that is `lost` stage units shorter than the stage. */
static double
get_drop (const SwStage *stage, const SwFraming *framing, double lost)
{
  const SwCameraSettings *camera = &stage->camera;
  double cut_low = sw_stage_get_cut_low (stage, framing);

  if (lost <= 0)
    return fmax (trunc (-lost / 2), -lost - camera->overdraw_low);
  if (!sw_is_given (camera->cut_low))
    cut_low = stage->space.z_offset_link >= 0 ? 0 : fmax (0, cut_low);

  double both = camera->cut_high + cut_low;
  return -fmax (both == 0 ? 0 : trunc (lost * camera->cut_high / both), lost - cut_low);
}

static void
frame (const SwStage *stage, int width, int height, SwFraming *framing)
{
  const SwLayer *carrier = sw_stage_find_floor_layer (stage);
  const SwLayer *leader = carrier ? sw_layer_get_leader (stage, carrier) : NULL;
  double unit = (double)width / framing->size[SW_X];
  double lost = framing->size[SW_Y] - floor (height / unit + 0.5);

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      framing->unit[axis] = unit;
      framing->scale[axis]
          = sw_is_given (stage->space.scale[axis]) ? stage->space.scale[axis] : framing->half;
    }
  framing->aspect = (float)width / (float)height;
  /* Where it rests. Placing follows the layer as it moves. */
  framing->floor += (carrier ? carrier->start[SW_Y] : 0) + (leader ? leader->start[SW_Y] : 0);
  framing->pivot = framing->floor;
  framing->drop = get_drop (stage, framing, lost);

  /* The engine takes these stage units for pixels. */
  if (lost < 0 && stage->camera.overdraw_low == 0)
    framing->bar_height = (int)CLAMP (framing->drop - stage->camera.overdraw_high, 0, height);
}

static double
get_widest_zoom (const SwStage *stage, const SwFraming *framing)
{
  return stage->camera.zoom_out;
}

static SwBox
get_reach (const SwStage *stage, const SwFraming *framing, double widest, double zoom)
{
  const SwCameraSettings *camera = &stage->camera;
  double extra = framing->size[SW_X] / 2.0 * (1 / widest - 1 / zoom);

  return (SwBox){ camera->bound_left - extra, camera->bound_high, camera->bound_right + extra,
                  camera->bound_low };
}

const SwCameraRules sw_mugen_camera_rules = { TRUE, frame, get_widest_zoom, get_reach };
