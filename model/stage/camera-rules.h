#pragma once

#include "model/stage/framing.h"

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
