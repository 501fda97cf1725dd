#pragma once

#include <cairo.h>

#include "model/common/geometry.h"

/* The drawing of a stand-in fighter. It faces right with its feet at the origin, in the units of a
 * character made for a screen 320 wide. */

#define SW_FIGHTER_HEIGHT 100

/* No pose reaches beyond this. */
#define SW_FIGHTER_FRAME ((SwBox){ -36, -106, 40, 3 })

typedef struct
{
  double stride; /* as in SwFighter */
  double tuck;   /* from 0 on the floor to 1 with its knees drawn up */
} SwFighterPose;

void sw_fighter_paint (cairo_t *cr, guint player, SwFighterPose pose);
