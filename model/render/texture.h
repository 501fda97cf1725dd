#pragma once

#include "model/render/pixel.h"
#include "model/sprites/bitmap.h"

/* Texels from `start` up to, but without, `end`. */
typedef struct
{
  guint16 start, end;
} SwRun;

typedef struct
{
  SwRun *runs;
  guint32 *row_starts; /* one more than there are rows */
} SwRuns;

/* A bitmap in the form that drawing needs. Indexed ones stay indexed, and take index 0 as clear. */
typedef struct
{
  int width, height;
  guint8 *indices; /* either these, */
  SwPixel *pixels; /* or these; neither if the bitmap is damaged */
  SwRuns inked;    /* all that is not clear, with short gaps bridged */
  SwRuns solid;    /* long opaque stretches */
  gboolean has_alpha;
} SwTexture;

/* Made on first use and kept with the bitmap. Any thread may call it. */
const SwTexture *sw_texture_get (const SwBitmap *bitmap);
