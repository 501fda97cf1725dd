#pragma once

#include "model/sprites/palette.h"

/* 0xAARRGGBB, as cairo has it, with the colour already multiplied by alpha. */
typedef guint32 SwPixel;

#define SW_OPAQUE 0xff000000u

/* Filter weights are 128ths. */
#define SW_WEIGHT_BITS 7
#define SW_FULL_WEIGHT (1 << SW_WEIGHT_BITS)

static inline guint
sw_pixel_alpha (SwPixel pixel)
{
  return pixel >> 24;
}

/* `level` · `share` / 255, rounded. */
static inline guint
sw_scale_level (guint level, guint share)
{
  return (level * share + 128) * 257 >> 16;
}

/* Puts the channels of an SwColour, read as one number, in a pixel's order. */
static inline guint32
sw_pixel_from_bytes (guint32 bytes)
{
  bytes = GUINT32_FROM_LE (bytes);
  return (bytes & 0xff00ff00) | (bytes & 0xff) << 16 | (bytes >> 16 & 0xff);
}

/* Multiplies the colour by its alpha, as sw_scale_level() does, two channels at a time. */
static inline SwPixel
sw_pixel_multiply (guint32 straight)
{
  const guint32 mask = 0x00ff00ff, alpha = straight >> 24;
  guint32 even = (straight & mask) * alpha + 0x00800080;
  guint32 green = (straight & 0xff00) * alpha + 0x8000;

  return (straight & SW_OPAQUE) | ((even + (even >> 8 & mask)) >> 8 & mask)
         | ((green + (green >> 8)) >> 8 & 0xff00);
}

/* `weight` of `b`, and the rest of `a`. Two channels are worked at a time. */
static inline SwPixel
sw_pixel_mix (SwPixel a, SwPixel b, guint weight)
{
  const guint32 mask = 0x00ff00ff, half = 0x00400040;
  guint32 even = (a & mask) * (SW_FULL_WEIGHT - weight) + (b & mask) * weight + half;
  guint32 odd = (a >> 8 & mask) * (SW_FULL_WEIGHT - weight) + (b >> 8 & mask) * weight + half;

  return (even >> SW_WEIGHT_BITS & mask) | (odd >> SW_WEIGHT_BITS & mask) << 8;
}
