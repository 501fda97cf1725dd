#pragma once

#include <glib-object.h>

#include "model/common/geometry.h"
#include "model/common/progress.h"
#include "model/sprites/bitmap.h"
#include "model/sprites/palette.h"

typedef enum
{
  SW_SFF_1_01,
  SW_SFF_2_00,
  SW_SFF_2_01,
} SwSffVersion;

/* Linked sprites share a bitmap. */
typedef struct
{
  SwSpriteNumber number;
  int axis[SW_N_AXES];
  SwBitmap *bitmap;
  SwPalette *palette; /* NULL unless the bitmap is indexed */
} SwSprite;

/* Its width or height; 0 for no sprite. */
static inline int
sw_sprite_get_side (const SwSprite *sprite, SwAxis axis)
{
  return !sprite ? 0 : axis == SW_X ? sprite->bitmap->width : sprite->bitmap->height;
}

/* For a sprite that holds references of its own. */
SwSprite sw_sprite_copy (const SwSprite *sprite);
void sw_sprite_clear (SwSprite *sprite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSprite, sw_sprite_clear)

/* `pixels` are those of the sprite's bitmap. */
static inline SwColour
sw_sprite_get_colour (const SwSprite *sprite, const guint8 *pixels, int x, int y)
{
  gsize at = (gsize)y * sprite->bitmap->width + x;

  return sprite->palette ? sprite->palette->colours[pixels[at]] : ((const SwColour *)pixels)[at];
}

/* The sprites of one SFF, in file order. Once filled it is immutable, so that it can be the
 * document's sprites and be read by any thread; an edit makes a new bank. */
#define SW_TYPE_SPRITE_BANK (sw_sprite_bank_get_type ())
G_DECLARE_FINAL_TYPE (SwSpriteBank, sw_sprite_bank, SW, SPRITE_BANK, GObject)

SwSpriteBank *sw_sprite_bank_new (SwSffVersion version);

/* For whoever makes the bank. Both take references of their own. */
void sw_sprite_bank_add (SwSpriteBank *self, const SwSprite *sprite);
void sw_sprite_bank_add_palette (SwSpriteBank *self, const SwPalette *palette);

/* The file that the sprites were loaded from, before any edits; NULL if that is not known. */
void sw_sprite_bank_set_origin (SwSpriteBank *self, const char *path);
const char *sw_sprite_bank_get_origin (SwSpriteBank *self);

SwSffVersion sw_sprite_bank_get_version (SwSpriteBank *self);
const SwSprite *sw_sprite_bank_get (SwSpriteBank *self, guint index);

/* The palette table of a version 2 file, in its order. */
guint sw_sprite_bank_count_palettes (SwSpriteBank *self);
const SwPalette *sw_sprite_bank_get_palette (SwSpriteBank *self, guint index);

/* These take NULL for a stage without sprites. Where a number repeats they find the first, as both
 * engines do. */
guint sw_sprite_bank_count (SwSpriteBank *self);
gint64 sw_sprite_bank_count_pixels (SwSpriteBank *self);
const SwSprite *sw_sprite_bank_find (SwSpriteBank *self, SwSpriteNumber number);
const SwPalette *sw_sprite_bank_find_palette (SwSpriteBank *self, SwSpriteNumber number);

/* Fails, naming the number, if a sprite has it. */
gboolean sw_sprite_bank_check_free (SwSpriteBank *self, SwSpriteNumber number, GError **error);

/* Decodes the sprites that never were, so that sw_bitmap_get_damage() knows about them. It passes
 * over those that would take the count past `max_pixels`. Damage is no failure here, but being
 * stopped is, and so is a file that cannot be read. `self` may be NULL. */
gboolean sw_sprite_bank_verify (SwSpriteBank *self, gint64 max_pixels, const SwProgress *progress,
                                GError **error);
