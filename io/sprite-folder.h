#pragma once

#include <gio/gio.h>

#include "model/sprites/bank.h"

/* Sprites as loose pictures, listed in sprites.tsv with their numbers and axes. Both directions go
 * on past a bad sprite, and add a sentence about it to `complaints`, an array that owns strings. */

gboolean sw_sprite_folder_export (SwSpriteBank *bank, const char *folder, GPtrArray *complaints,
                                  GCancellable *cancellable, GError **error);

/* A number that the table repeats is kept, as released files do that, and goes into `remarks`. */
SwSpriteBank *sw_sprite_folder_load (const char *table_path, SwSffVersion version,
                                     GPtrArray *complaints, GPtrArray *remarks, GError **error);
