#pragma once

#include "model/stage-editor/layer-probe.h"

/* Choosing a layer's `delta`. It always stays put as seen from the start camera: where that is not
 * at 0, 0, its `start` makes up for the change. */

/* The unlocked layers whose `delta` is in force for the selected ones, in file order. */
GArray *sw_list_delta_owners (SwStageEditor *editor);

/* Whether the editor's camera is far enough from the start camera for a delta to show. */
gboolean sw_depth_can_be_seen (SwStageEditor *editor);

/* Moves the editor's camera sideways to the further bound. */
void sw_depth_look_aside (SwStageEditor *editor);

/* Changes `here`, so that `part` of it is seen `travel` further on. `at_start` is the same layer
 * from the start camera. An axis along which the two cameras agree is left alone. */
void sw_depth_solve (SwLayerProbe *here, const SwLayerProbe *at_start, SwPoint part,
                     SwPoint travel);

/* For a probe at the start camera. */
void sw_depth_set (SwLayerProbe *probe, const double delta[SW_N_AXES]);

/* The delta that a flat layer needs to move like this part of `layer`. */
void sw_depth_measure (SwStageEditor *editor, const SwLayer *layer, SwPoint part,
                       double delta[SW_N_AXES]);

/* Calls `change` with a probe at the start camera for each delta owner of the selection, and writes
 * the probes as one undo step. TRUE if any call gave TRUE. */
typedef gboolean (*SwDepthChange) (SwStageEditor *editor, SwLayerProbe *probe);
gboolean sw_depth_change_owners (SwStageEditor *editor, const char *label, SwDepthChange change);

/* Gives the selection the largest delta at which no edge that is off the screen at the start comes
 * into view; behind the players, no more than theirs. FALSE if no layer has such an edge. */
gboolean sw_depth_fit_to_art (SwStageEditor *editor);
