#pragma once

#include "model/stage-edits/sprites.h"

/* Gives `document`, whose stage is `stage`, those of `sprites` that the text of `part` names. One
 * that it already has is not added again. Where a number differs there, `part` is edited to follow.
 * Both need an open transaction, which the caller cancels on failure. */
gboolean sw_sprites_carry (SwDocument *part, SwSpriteBank *sprites, SwDocument *document,
                           const SwStage *stage, GError **error);
