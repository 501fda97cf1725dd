#pragma once

#include "model/sprites/artwork.h"

/* Whether this PNG has the chunk that announces an animation. */
gboolean sw_apng_is_animated (GBytes *png);

/* Adds each frame to `artwork`, whole and as a viewer shows it. */
gboolean sw_apng_parse (GBytes *png, SwArtwork *artwork, GError **error);
