#pragma once

#include "model/sprites/artwork.h"
#include "model/text/document.h"

#define SW_MIN_STAGE_SIDE 64
#define SW_MAX_STAGE_SIDE 4096

typedef struct
{
  int width, height;
} SwStageSize;

/* The sizes that games use, smallest first. */
const SwStageSize *sw_stage_sizes_get (guint *count);

/* The largest of them that the pictures fill. */
SwStageSize sw_stage_size_suggest (GPtrArray *artworks);

/* A playable stage from `artworks`, back to front, with its sprites as the sprites. Neither is
 * saved yet. */
SwDocument *sw_new_stage (const char *name, SwStageSize size, GPtrArray *artworks, GError **error);
