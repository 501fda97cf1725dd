#pragma once

#include "model/calibration/sheet.h"

/* How well one silhouette can be laid over another. */
typedef struct
{
  double likeness; /* shared pixels over all pixels, from 0 to 1 */
  int x, y;        /* where its bounds then lie, from the other's top left */
} SwOverlay;

/* Free its `solid`. */
SwSilhouette sw_silhouette_flip (const SwSilhouette *shape);

SwOverlay sw_silhouette_overlay (const SwSilhouette *moved, const SwSilhouette *fixed);

/* The left edge, in the cell, of the band of columns that holds the most pixels. */
int sw_silhouette_find_densest_band (const SwSilhouette *shape, int width);
