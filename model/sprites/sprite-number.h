#pragma once

#include <glib.h>

/* How a stage names a sprite, and an SFF a palette. */
typedef struct
{
  int group;
  int index;
} SwSpriteNumber;

static inline gboolean
sw_sprite_number_equal (SwSpriteNumber a, SwSpriteNumber b)
{
  return a.group == b.group && a.index == b.index;
}

/* A key for a hash table. An SFF stores both halves of a number in 16 bits. */
static inline gpointer
sw_sprite_number_pack (SwSpriteNumber number)
{
  return GUINT_TO_POINTER ((guint)(guint16)number.group << 16 | (guint16)number.index);
}
