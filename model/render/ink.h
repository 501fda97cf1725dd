#pragma once

#include "model/render/draw-item.h"
#include "model/render/rows.h"

/* An inked pixel is what a pass adds or subtracts, with its alpha saying how much of the pixel
 * behind goes. */

/* Inks entries of the item's palette. */
void sw_ink_palette (SwPixel *out, guint first, guint count, const SwDrawItem *item,
                     const SwInk *ink);

/* Inks samples of a true-colour sprite. `in` may be `out`. */
void sw_ink_pixels (SwPixel *out, const SwPixel *in, int count, const SwDrawItem *item,
                    const SwInk *ink, const SwRows *rows);
