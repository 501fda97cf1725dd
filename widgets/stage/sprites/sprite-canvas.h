#pragma once

#include "model/sprites/bank.h"
#include "widgets/common/canvas.h"

#define SW_MODE_AXIS "axis"
#define SW_MODE_KEY_COLOUR "key-colour"

/* One sprite on a chequerboard; the plane is its pixels. By its mode it emits "axis-dragged" or
 * "pixel-picked", each with an x and a y. */
#define SW_TYPE_SPRITE_CANVAS (sw_sprite_canvas_get_type ())
G_DECLARE_FINAL_TYPE (SwSpriteCanvas, sw_sprite_canvas, SW, SPRITE_CANVAS, SwCanvas)

SwSpriteCanvas *sw_sprite_canvas_new (void);
void sw_sprite_canvas_show (SwSpriteCanvas *self, const SwSprite *sprite);
