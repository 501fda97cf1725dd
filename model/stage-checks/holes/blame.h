#pragma once

#include "model/render/scene.h"
#include "model/stage-checks/holes/report.h"

/* Reading a hole's mask. */

/* The thickest gap, in pixels, that is still a seam on a screen of this width. */
int sw_seam_get_thickness (int screen_width);

/* Whether the hole is thin everywhere. One that runs along `strict_side` of the screen is not. */
gboolean sw_hole_is_seam (const SwHole *hole, SwBoxSide strict_side);

/* The layers that border the hole, the longest border first, and then those that end near a seam.
 * It fills in at most `count` of them, and returns how many. */
guint sw_hole_list_suspects (const SwHole *hole, SwScene *scene, SwLayerSide *suspects,
                             guint count);
