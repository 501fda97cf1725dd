#pragma once

#include "model/sprites/sprite-number.h"

#define SW_PALETTE_SIZE 256

/* Straight alpha. */
typedef struct
{
  guint8 red, green, blue, alpha;
} SwColour;

static inline guint32
sw_colour_pack (SwColour colour)
{
  return (guint32)colour.alpha << 24 | colour.red << 16 | colour.green << 8 | colour.blue;
}

/* Filled in by whoever makes it, then immutable and reference counted. Alpha is as the engines take
 * it, so colour 0 of a file older than 2.01 is transparent and the rest opaque. */
typedef struct
{
  SwSpriteNumber number;
  guint n_colours;
  SwColour colours[SW_PALETTE_SIZE];
} SwPalette;

SwPalette *sw_palette_new (void);
SwPalette *sw_palette_ref (const SwPalette *palette);
void sw_palette_unref (SwPalette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPalette, sw_palette_unref)

/* Swaps the caller's reference for one to a full-length copy, which it may change. */
SwPalette *sw_palette_unshare (SwPalette **palette);

/* Either may be NULL. */
gboolean sw_palette_same_colours (const SwPalette *a, const SwPalette *b);
