#pragma once

#include <glib.h>

#include "model/axis.h"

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
