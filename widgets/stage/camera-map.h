#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/stage-editor.h"

/* A small map of all that the camera can see, on which the preview camera is dragged, with a zoom
 * slider. It emits "draw-marks" (cairo_t) for others to draw on the map. */
#define SW_TYPE_CAMERA_MAP (sw_camera_map_get_type ())
G_DECLARE_FINAL_TYPE (SwCameraMap, sw_camera_map, SW, CAMERA_MAP, GtkBox)

SwCameraMap *sw_camera_map_new (SwStageEditor *editor);

/* Where the screen is on the map for this camera, in the pixels of "draw-marks". */
SwBox sw_camera_map_locate (SwCameraMap *self, SwCamera camera);

/* Folded, it shows only its slider and buttons. */
void sw_camera_map_set_folded (SwCameraMap *self, gboolean folded);
void sw_camera_map_add_button (SwCameraMap *self, GtkWidget *button);
