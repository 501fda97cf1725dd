#pragma once

/* The layout of an SFF, for its reader and its writer. Integers are little-endian. */

#include "model/sprites/bank.h"

#define SFF_SIGNATURE "ElecbyteSpr"

enum
{
  SFF_AT_VERSION = 12, /* four bytes, least significant first */
  SFF_HEADER_SIZE = 512,

  SFF1_AT_GROUP_COUNT = 16,
  SFF1_AT_SPRITE_COUNT = 20,
  SFF1_AT_FIRST_SPRITE = 24,
  SFF1_AT_SPRITE_SIZE = 28,

  /* Each table and block is an offset followed by a count or length. */
  SFF2_AT_VERSION_AGAIN = 24,
  SFF2_AT_SPRITE_TABLE = 36,
  SFF2_AT_PALETTE_TABLE = 44,
  SFF2_AT_FIRST_BLOCK = 52,
  SFF2_AT_SECOND_BLOCK = 60,
  SFF2_HEADER_USED = 68,
};

enum
{
  SFF1_SPRITE_NEXT = 0,
  SFF1_SPRITE_LENGTH = 4,
  SFF1_SPRITE_AXIS = 8,
  SFF1_SPRITE_NUMBER = 12,
  SFF1_SPRITE_LINK = 16,
  SFF1_SPRITE_BORROWS = 18,
  SFF1_SPRITE_SIZE = 32,
};

enum
{
  SFF2_SPRITE_NUMBER = 0,
  SFF2_SPRITE_WIDTH = 4,
  SFF2_SPRITE_HEIGHT = 6,
  SFF2_SPRITE_AXIS = 8,
  SFF2_SPRITE_LINK = 12,
  SFF2_SPRITE_FORMAT = 14,
  SFF2_SPRITE_BITS = 15,
  SFF2_SPRITE_OFFSET = 16,
  SFF2_SPRITE_LENGTH = 20,
  SFF2_SPRITE_PALETTE = 24,
  SFF2_SPRITE_FLAGS = 26,
  SFF2_SPRITE_SIZE = 28,
};

enum
{
  SFF2_PALETTE_NUMBER = 0,
  SFF2_PALETTE_COLOURS = 4,
  SFF2_PALETTE_LINK = 6,
  SFF2_PALETTE_OFFSET = 8,
  SFF2_PALETTE_LENGTH = 12,
  SFF2_PALETTE_SIZE = 16,
};

typedef enum
{
  SFF2_RAW = 0,
  SFF2_RLE8 = 2,
  SFF2_RLE5 = 3,
  SFF2_LZ5 = 4,
  SFF2_PNG8 = 10,
  SFF2_PNG24 = 11,
  SFF2_PNG32 = 12,
} SwSffFormat;

/* Every format but raw starts with its decoded size, which a bitmap's encoded bytes leave out. */
#define SFF2_SIZE_PREFIX 4

#define SFF2_RLE8_MARK 0x40
#define SFF2_RLE8_MAX_RUN 0x3F

typedef struct
{
  SwCodec codec;
  SwSffFormat format;
  int bits;
  SwPixelFormat pixels;
} SwSffCodec;

/* Both give NULL for what version 2 does not have. Only raw data needs `bits` to be told apart. */
const SwSffCodec *sw_sff_codec_find (int format, int bits);
const SwSffCodec *sw_sff_codec_of (const SwBitmap *bitmap);
