#pragma once

#include "model/sprites/bank.h"

typedef struct
{
  SwSprite sprite; /* without a number or an axis yet */
  double seconds;  /* 0 where the file gives no time */
} SwArtworkFrame;

/* A picture or an animation on its way into a stage. Filled in by whoever makes it, then immutable
 * and reference counted. */
typedef struct
{
  char *name; /* UTF-8, without folder or suffix */
  GArray *frames;
  gboolean key_is_assumed; /* colour 0 is transparent by custom; the file cannot say */
} SwArtwork;

SwArtwork *sw_artwork_new (const char *name);
SwArtwork *sw_artwork_ref (const SwArtwork *artwork);
void sw_artwork_unref (SwArtwork *artwork);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwArtwork, sw_artwork_unref)

/* An empty array that owns its artworks. */
GPtrArray *sw_artworks_new (void);

void sw_artwork_add_frame (SwArtwork *artwork, const SwSprite *sprite, double seconds);
SwSprite *sw_artwork_get_sprite (const SwArtwork *artwork, guint frame);
gboolean sw_artwork_is_opaque (const SwArtwork *artwork);

/* How long a frame lasts in the game. Running totals are rounded, so the errors do not add up. */
int sw_artwork_get_ticks (const SwArtwork *artwork, guint frame);

/* A new array in which still pictures whose names differ only in a closing number, such as fire1
 * and fire2, have become one animation in the order of those numbers. */
GPtrArray *sw_artworks_join_numbered (GPtrArray *artworks);

/* The number in a name such as “5-2”, which is how sprites are exported. */
gboolean sw_artwork_get_number (const SwArtwork *artwork, SwSpriteNumber *number);
gboolean sw_artworks_are_exported (GPtrArray *artworks);
