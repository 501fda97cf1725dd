#pragma once

#include "model/stage/camera.h"

/* A map of the stage, in the camera's units: where the screen is at a view, and all that it can
 * ever cover. */
SwBox sw_view_get_coverage (const SwStage *stage, const SwView *view);
SwBox sw_view_get_widest_coverage (const SwStage *stage, const SwView *view);

/* The nearest camera to the view's that play can reach. */
SwCamera sw_view_clamp_camera (const SwStage *stage, const SwView *view);
