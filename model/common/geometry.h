#pragma once

#include <glib.h>

/* Pairs are arrays of two, so that one loop serves both axes. x runs right and y down. */
typedef enum
{
  SW_X,
  SW_Y,
  SW_N_AXES,
} SwAxis;

typedef struct
{
  double x, y;
} SwPoint;

typedef struct
{
  double left, top, right, bottom;
} SwBox;

static inline gboolean
sw_box_contains (SwBox box, SwPoint point)
{
  return point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
}

static inline gboolean
sw_box_overlaps (SwBox a, SwBox b)
{
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}
