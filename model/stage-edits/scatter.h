#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

typedef struct
{
  guint count;
  double size[SW_N_AXES]; /* of an area around the layer, in the units of its `start` */
  gboolean varies_phase;  /* of its animation and its sway */
  guint32 seed;
} SwScatter;

/* Adds copies of a layer in front of it, in a folder, and returns their ids. They use only what
 * both engines play alike. It needs an open transaction, and the document's `stage`. */
GArray *sw_layer_scatter (SwDocument *document, const SwStage *stage, const SwLayer *layer,
                          const SwScatter *scatter);
