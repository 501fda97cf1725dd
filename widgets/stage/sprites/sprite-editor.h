#pragma once

#include "widgets/stage/sprites/sprite-list.h"
#include "widgets/stage/stage-panes.h"

/* The selected sprite, large, with its number and axis. It covers the canvas while it is open. */
#define SW_TYPE_SPRITE_EDITOR (sw_sprite_editor_get_type ())
G_DECLARE_FINAL_TYPE (SwSpriteEditor, sw_sprite_editor, SW, SPRITE_EDITOR, GtkEventBox)

/* It adds its own actions, and shows buttons for “trim-sprites”, “replace-sprite” and
 * “export-sprites”, which must exist. */
void sw_sprite_editor_attach (const SwStagePanes *panes, SwSpriteList *list);
