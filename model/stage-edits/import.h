#pragma once

#include "model/stage-edits/sprites.h"

/* Bringing artworks and sprites into a stage. Like all edits these need an open transaction. */

/* Where new layers go, and what has been given out so far. */
typedef struct
{
  SwDocument *document;
  SwStage *stage; /* as it was before the first of them */
  SwSpriteUsage *usage;
  SwSectionId before;
  int next_anim;
} SwImport;

SwImport sw_import_start (SwDocument *document, const SwStage *stage);
void sw_import_clear (SwImport *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwImport, sw_import_clear)

/* Adds the frames as a new group, or under the number in their name. A GIF or PNG animation also
 * gets an action, to keep its timing. On failure nothing is changed. */
gboolean sw_import_sprites (SwImport *self, const SwArtwork *artwork, GError **error);

/* Adds the frames as a new group, and a layer that shows them in front of the others. Its `start`
 * is where the middle of the bottom edge goes. On failure nothing is changed. */
SwSectionId sw_import_layer (SwImport *self, const SwArtwork *artwork,
                             const double start[SW_N_AXES], GError **error);

/* A layer for a sprite that the stage already has. */
SwSectionId sw_import_layer_for_sprite (SwImport *self, const SwSprite *sprite,
                                        const double start[SW_N_AXES]);
