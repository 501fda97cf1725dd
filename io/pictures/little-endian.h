#pragma once

#include <glib.h>

static inline guint16
sw_get_u16 (const guint8 *at)
{
  return at[0] | at[1] << 8;
}

static inline guint32
sw_get_u32 (const guint8 *at)
{
  return sw_get_u16 (at) | (guint32)sw_get_u16 (at + 2) << 16;
}

static inline void
sw_put_u16 (guint8 *at, guint value)
{
  at[0] = value & 0xFF;
  at[1] = value >> 8 & 0xFF;
}

static inline void
sw_put_u32 (guint8 *at, guint32 value)
{
  sw_put_u16 (at, value);
  sw_put_u16 (at + 2, value >> 16);
}
