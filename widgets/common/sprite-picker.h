#pragma once

#include <gtk/gtk.h>

#include "model/sprites/bank.h"

/* `numbers` are in the bank's order, and there is at least one. */
typedef void (*SwSpritesPicked) (const SwSpriteNumber *numbers, guint count, gpointer data);

/* Pops up a searchable grid of sprites, and returns the popover, as sw_popover_show() does.
 * A click picks one, and Ctrl or Shift several. `bank` and `current` may be NULL. */
GtkWidget *sw_sprite_picker_pop (GtkWidget *relative_to, SwSpriteBank *bank,
                                 const SwSpriteNumber *current, SwSpritesPicked picked,
                                 gpointer data);
