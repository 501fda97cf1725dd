#pragma once

#include "widgets/stage/sprites/sprite-list.h"
#include "widgets/stage/stage-panes.h"

/* Adds the Sprites tab with its actions and editor. The actions that need files must exist already:
 * “import-sprites”, “replace-sprite” and “export-sprites”. */
void sw_sprites_tab_attach (const SwStagePanes *panes, SwSpriteList *list);

/* Makes a layer of each selected sprite, centred on a point of the editor's screen. */
void sw_sprites_tab_make_layers (const SwStagePanes *panes, SwSpriteList *list, SwPoint point);

/* The middle of that screen. */
SwPoint sw_sprites_tab_get_middle (const SwStagePanes *panes);
