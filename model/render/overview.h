#pragma once

#include "model/render/scene.h"

/* A picture of all that the camera can see, with each layer once, from the middle of the camera's
 * reach at its widest zoom. It is RGB24, and `width` × `height`, which must have the shape of
 * sw_view_get_widest_coverage(). */
cairo_surface_t *sw_scene_draw_overview (SwScene *scene, int tick, const SwView *view, int width,
                                         int height);
