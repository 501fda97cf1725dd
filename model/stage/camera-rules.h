#pragma once

#include "model/stage/camera.h"

/* All that differs between the engines' cameras. */
typedef struct
{
  gboolean starts_in_pixels;

  /* Gets `size`, `half` and `floor` filled in. */
  void (*frame) (const SwStage *stage, int width, int height, SwFraming *framing);

  double (*get_widest_zoom) (const SwStage *stage, const SwFraming *framing);
  SwBox (*get_reach) (const SwStage *stage, const SwFraming *framing, double widest, double zoom);
} SwCameraRules;

extern const SwCameraRules sw_mugen_camera_rules;
extern const SwCameraRules sw_ikemen_camera_rules;

/* `cutlow`, or the default that both engines share. */
static inline double
sw_stage_get_cut_low (const SwStage *stage, const SwFraming *framing)
{
  return sw_is_given (stage->camera.cut_low)
             ? stage->camera.cut_low
             : trunc (0.95 * framing->size[SW_Y] - stage->space.z_offset);
}
