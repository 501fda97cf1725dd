#pragma once

#include "model/render/draw-item.h"

/* The pixels that one copy of a sprite has in one row: from `left` up to, but without, `right`.
 * Pixel `left` + i shows the sprite's point (u + i·du, v + i·dv) / (q + i·dq). Unless the item is
 * turned, dv and dq are 0 and q is 1. */
typedef struct
{
  int left, right;
  double u, v, q;
  double du, dv, dq;
} SwSpan;

typedef void (*SwSpanFunc) (const SwSpan *span, gpointer data);

/* Calls `func` for the item's spans in row `y` and within columns `left`..`right`, in the order in
 * which they are drawn. The compositor, picking and coverage all get their geometry here. */
void sw_draw_item_foreach_span (const SwDrawItem *item, int y, int left, int right, SwSpanFunc func,
                                gpointer data);

/* How many rows from `y` on, from 1 to `limit`, have the same spans but for their v. If there are
 * several, `vs` gets that of each. */
int sw_draw_item_count_like_rows (const SwDrawItem *item, int y, int limit, double *vs);
