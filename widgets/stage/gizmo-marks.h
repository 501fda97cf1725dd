#pragma once

#include "model/stage-editor/camera/gizmo.h"
#include "widgets/stage/stage-canvas.h"

/* Gizmos as they appear on a stage's canvas. Points are the widget's pixels. */

typedef enum
{
  SW_GIZMO_FAINT, /* its line alone, in a mode that cannot drag it */
  SW_GIZMO_READY,
  SW_GIZMO_ACTIVE, /* under the pointer, or chosen */
} SwGizmoLook;

void sw_gizmo_paint (SwCanvas *canvas, cairo_t *cr, SwGizmoId id, SwGizmoLook look);

/* The gizmo of these families, a mask of SW_BIT(), whose handle or else whose line is at `point`.
 */
SwGizmoId sw_gizmo_pick_handle (SwCanvas *canvas, guint families, SwPoint point);
SwGizmoId sw_gizmo_pick_line (SwCanvas *canvas, guint families, SwPoint point);

/* How far across the map its handle is shown from where it belongs. A walking limit that lies
 * beyond the canvas waits at its edge. */
double sw_gizmo_get_displacement (SwCanvas *canvas, SwGizmoId id);
