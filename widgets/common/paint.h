#pragma once

#include <gtk/gtk.h>

#include "model/common/geometry.h"

/* The look of everything drawn over art. Coordinates are the widget's pixels. */

typedef enum
{
  SW_OVERLAY_SELECTION,
  SW_OVERLAY_GUIDE,
  SW_OVERLAY_CAMERA,
  SW_OVERLAY_PLAYERS,
  SW_OVERLAY_MOTION,
  SW_OVERLAY_WARNING,
  SW_OVERLAY_ERROR,
} SwOverlayColour;

void sw_paint_set_colour (cairo_t *cr, SwOverlayColour colour, double alpha);

/* For what is drawn on a pane: its text colour, or a colour that the theme or our CSS names. */
void sw_paint_set_text (GtkWidget *widget, cairo_t *cr, double alpha);
void sw_paint_set_named (GtkWidget *widget, cairo_t *cr, const char *name, double alpha);

/* These add to the path, placed so that a one-pixel stroke is sharp. */
void sw_paint_box_path (cairo_t *cr, SwBox box);
void sw_paint_line (cairo_t *cr, SwPoint from, SwPoint to);
void sw_paint_line_to (cairo_t *cr, SwPoint to);

/* Strokes the path with a dark edge, so that it shows on any art. */
void sw_paint_stroke (cairo_t *cr, SwOverlayColour colour);

#define SW_HANDLE_REACH 7
void sw_paint_handle (cairo_t *cr, SwPoint at, SwOverlayColour colour);

/* Text on a dark plate. `align` says which part of it lies at `at`: 0, 0 is its top left corner and
 * 1, 1 its bottom right. */
void sw_paint_tag (GtkWidget *widget, cairo_t *cr, SwPoint at, SwPoint align, const char *text,
                   SwOverlayColour colour);
