#pragma once

#include "model/stage/sprite-usage.h"

/* What the Sprites tab says about a stage's sprites. */
typedef struct
{
  const SwStage *stage;
  SwSpriteBank *bank;
  const SwSpriteUsage *usage;
} SwSpriteListing;

/* The indices of the sprites, by group and index, whose number, description or users contain every
 * word of `search`. */
GArray *sw_sprite_listing_find (const SwSpriteListing *listing, const char *search);

/* “sky, Action 3”, or why there are no users. */
char *sw_sprite_listing_describe_users (const SwSpriteListing *listing, guint index);

/* “640 × 480 · PNG8”, or why it cannot be read. */
char *sw_sprite_describe (const SwSprite *sprite);
