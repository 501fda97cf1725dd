#pragma once

#include "widgets/calibrator/calibrator-panes.h"

/* The parts of the Animations tab. */

/* Adds the actions that the other parts' buttons run. */
void sw_animation_actions_attach (const SwCalibratorPanes *panes);

/* Every animation, with buttons to add, rename and remove one. */
GtkWidget *sw_animation_list_new (const SwCalibratorPanes *panes);

/* A popover that asks for a name, offering the standard ones, and then adds that animation or
 * renames the chosen one. */
#define SW_TYPE_ANIMATION_NAMER (sw_animation_namer_get_type ())
G_DECLARE_FINAL_TYPE (SwAnimationNamer, sw_animation_namer, SW, ANIMATION_NAMER, GtkPopover)

SwAnimationNamer *sw_animation_namer_new (SwCalibrator *calibrator, GtkWidget *relative_to);
void sw_animation_namer_pop (SwAnimationNamer *self, gboolean renames);

/* The steps of one side, as thumbnails. */
GtkWidget *sw_animation_strip_new (const SwCalibratorPanes *panes, SwSide side);
