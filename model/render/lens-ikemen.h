#pragma once

#include "model/render/place-rules.h"

/* What Ikemen GO makes of a layer's keys under one camera. */
typedef struct
{
  double camera[SW_N_AXES]; /* in stage units; y is multiplied by the zoom */
  double scroll[SW_N_AXES]; /* in sprite pixels */
  double zoom_delta[SW_N_AXES];
  gboolean has_auto_zoom_delta;
  double zoom[SW_N_AXES], size_zoom[SW_N_AXES];
} SwLens;

SwLens sw_ikemen_get_lens (const SwShot *shot, const SwLayer *layer, const SwLayerState *state);
gboolean sw_ikemen_get_window (const SwShot *shot, const SwLayer *layer, const SwLayerState *state,
                               SwBox *window);
