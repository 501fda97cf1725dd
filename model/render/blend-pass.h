#pragma once

#include "model/render/draw-item.h"
#include "model/render/rows.h"

/* A weighed pixel is what a pass adds or subtracts, with its alpha saying how much of the pixel
 * behind goes. */

/* Weighs entries of the item's palette. */
void sw_blend_pass_weigh_palette (SwPixel *out, guint first, guint count, const SwDrawItem *item,
                                  const SwBlendPass *pass);

/* Weighs samples of a true-colour sprite. `in` may be `out`. */
void sw_blend_pass_weigh_pixels (SwPixel *out, const SwPixel *in, int count, const SwDrawItem *item,
                                 const SwBlendPass *pass, const SwRows *rows);
