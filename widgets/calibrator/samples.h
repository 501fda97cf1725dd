#pragma once

#include <cairo.h>

#include "model/common/geometry.h"

/* Stand-ins for what a character carries and rides, drawn to fill `box`. */
void sw_sample_draw_item (cairo_t *cr, SwBox box);
void sw_sample_draw_mount (cairo_t *cr, SwBox box, gboolean faces_right);
