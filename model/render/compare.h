#pragma once

#include "model/render/draw-list.h"

/* Two pixels agree if no channel differs by more than this. */
#define SW_LEVEL_TOLERANCE 8

/* Counts the pixels in which two RGB24 images of one size differ. `marks`, an A8 image of that size
 * or NULL, becomes opaque there and clear elsewhere. */
guint sw_count_differences (cairo_surface_t *a, cairo_surface_t *b, cairo_surface_t *marks);

typedef enum
{
  SW_DIFFERS_ONLY_FIRST, /* only the first picture has it */
  SW_DIFFERS_ONLY_SECOND,
  SW_DIFFERS_SPRITE,
  SW_DIFFERS_PLACE,
  SW_DIFFERS_LOOK, /* size, tiling, blend or sampling */
} SwDifferenceKind;

typedef struct
{
  guint layer;
  SwDifferenceKind kind;
  SwPoint shift;  /* from the first picture to the second, in pixels */
  guint n_pixels; /* where both it and the whole pictures differ */
} SwLayerDifference;

/* The layers that make two engines' pictures of one text and region differ, worst first. Any thread
 * may call it. `n_pixels` gets the count for the whole pictures. */
GArray *sw_compare_layers (const SwDrawList *first, const SwDrawList *second, guint *n_pixels);
