#pragma once

#include "io/disk/replacement.h"
#include "model/common/progress.h"
#include "model/sprites/bank.h"

/* Reads versions 1.01, 2.00 and 2.01. Pixels are decoded on first use. A sprite that is damaged or
 * past a limit keeps its place with a refused bitmap, so only a file without a usable header fails.
 */
SwSpriteBank *sw_sff_parse (GBytes *bytes, GError **error);
SwSpriteBank *sw_sff_load (const char *path, GError **error);

/* Writes the bank's own version. Identical pictures and palettes become links. It fails, naming the
 * sprite, rather than lose or change one. */
GBytes *sw_sff_encode (SwSpriteBank *bank, GError **error);
gboolean sw_sff_write (SwSpriteBank *bank, SwReplacement *out, const SwProgress *progress,
                       GError **error);
gboolean sw_sff_save (const char *path, SwSpriteBank *bank, GError **error);

/* Puts a new sprite's pixels in the form that version 2.01 stores, so that they take less memory
 * and no save has to compress them again. */
gboolean sw_sff_compress (SwSprite *sprite, GError **error);
