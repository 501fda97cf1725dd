#pragma once

/* What the writers of the two versions share. */

#include "io/sff/format.h"

/* Per sprite, the index of the first sprite with the same pixels. */
guint *sw_sff_find_originals (SwSpriteBank *bank);

void sw_sff_put_number (guint8 *at, SwSpriteNumber number);
void sw_sff_put_axis (guint8 *at, const SwSprite *sprite);

/* Fails once the file has grown past what we would read again. */
gboolean sw_sff_check_size (const GByteArray *out, GError **error);

/* `out` holds a header that has only its signature. */
gboolean sw_sff_write_version_1 (SwSpriteBank *bank, GByteArray *out, GError **error);
gboolean sw_sff_write_version_2 (SwSpriteBank *bank, GByteArray *out, GError **error);
