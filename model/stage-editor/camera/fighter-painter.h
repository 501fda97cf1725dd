#pragma once

#include "model/render/scene.h"
#include "model/stage-editor/camera/character.h"

#define SW_NO_PLAYER (-1)

/* Paints two fighters with their shadows and reflections. It keeps what it painted last, so each
 * thread needs its own. */
typedef struct SwFighterPainter SwFighterPainter;

/* `character` may be NULL, for the drawn fighters. */
SwFighterPainter *sw_fighter_painter_new (const SwCharacter *character);
void sw_fighter_painter_free (SwFighterPainter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwFighterPainter, sw_fighter_painter_free)

/* `cr` is in the pixels of the view's screen. Of the `unseen` player, which may be SW_NO_PLAYER,
 * only the shadow and the reflection are painted. */
void sw_fighter_painter_paint (SwFighterPainter *self, cairo_t *cr, SwScene *scene, int tick,
                               const SwView *view, const SwFighter fighters[SW_N_PLAYERS],
                               int unseen);
