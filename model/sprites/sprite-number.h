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
