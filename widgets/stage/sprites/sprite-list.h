#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/stage-editor.h"

/* What a drag from the list offers. It carries nothing: the sprites are those selected. */
#define SW_SPRITES_TARGET "application/x-stagewright-sprites"

/* A stage's sprites by group, with search. It emits "changed" when the selected sprites do, and
 * "activated" on Enter or a double click. Sprites are named by their indices in the bank. */
#define SW_TYPE_SPRITE_LIST (sw_sprite_list_get_type ())
G_DECLARE_FINAL_TYPE (SwSpriteList, sw_sprite_list, SW, SPRITE_LIST, GtkBox)

SwSpriteList *sw_sprite_list_new (SwStageEditor *editor);
GtkWidget *sw_sprite_list_get_view (SwSpriteList *self);

/* Lent until the next "changed", in the list's order. */
const GArray *sw_sprite_list_get_selected (SwSpriteList *self);

/* The one selected sprite, or NULL. */
const SwSprite *sw_sprite_list_get_single (SwSpriteList *self, guint *index);

/* Selects the sprites from `first` to the end of the bank, as after an import. */
void sw_sprite_list_select_from (SwSpriteList *self, guint first);
