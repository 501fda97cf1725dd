#pragma once

#include <glib.h>

/* A PNG stores each row as a byte that names a filter, and then the row's differences from what
 * that filter predicts. */
typedef enum
{
  SW_PNG_FILTER_NONE,
  SW_PNG_FILTER_SUB,
  SW_PNG_FILTER_UP,
  SW_PNG_FILTER_AVERAGE,
  SW_PNG_FILTER_PAETH,
} SwPngFilter;

/* Restores the `size` bytes of one row, in which a pixel takes `step`. That many zeros must lie
 * before `row` and before `above`. FALSE for an unknown filter. */
gboolean sw_png_unfilter_row (guint8 *row, const guint8 *above, const guint8 *stored, gsize size,
                              gsize step);

#ifdef __SSE2__
/* Restores a whole picture of 8-bit RGB or RGBA, as an SwColour a pixel, with vector code. `stored`
 * may lie in `pixels`, if no row begins before the place that it gets there. */
gboolean sw_png_unfilter_colours (guint8 *pixels, const guint8 *stored, int width, int height,
                                  int n_channels, gboolean keeps_alpha);
#endif
