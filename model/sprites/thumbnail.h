#pragma once

#include <cairo.h>

#include "model/sprites/bank.h"

/* An ARGB32 picture of the sprite, shrunk in proportion to fit `width` × `height` but never
 * enlarged, or NULL if the sprite is damaged. Any thread may call it, and it keeps no pixels. */
cairo_surface_t *sw_sprite_make_thumbnail (const SwSprite *sprite, int width, int height);
