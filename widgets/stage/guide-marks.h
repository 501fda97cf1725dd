#pragma once

#include "model/stage-editor/guides/guide.h"
#include "widgets/stage/stage-canvas.h"

/* Guides as they appear on a stage's canvas. Points are the widget's pixels. */

typedef enum
{
  SW_GUIDE_FAINT, /* its line alone, in a mode that cannot drag it */
  SW_GUIDE_READY,
  SW_GUIDE_ACTIVE, /* under the pointer, or chosen */
} SwGuideLook;

void sw_guide_paint (SwCanvas *canvas, cairo_t *cr, SwGuideId id, SwGuideLook look);

/* The guide of these families, a mask of SW_BIT(), whose handle or else whose line is at `point`.
 */
SwGuideId sw_guide_pick_handle (SwCanvas *canvas, guint families, SwPoint point);
SwGuideId sw_guide_pick_line (SwCanvas *canvas, guint families, SwPoint point);

/* How far across the map its handle is shown from where it belongs. A walking limit that lies
 * beyond the canvas waits at its edge. */
double sw_guide_get_displacement (SwCanvas *canvas, SwGuideId id);
