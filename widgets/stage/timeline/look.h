#pragma once

#include <gtk/gtk.h>

#include "model/common/geometry.h"

/* The Frames tab lines its side up with the dope sheet's labels. */
#define SW_DOPE_LABEL_WIDTH 230
#define SW_DOPE_RULER_HEIGHT 28

/* What the timeline's drawn widgets share: the theme's colours, shapes and text. */

void sw_look_set_accent (GtkWidget *widget, cairo_t *cr, double alpha);

void sw_look_fill (cairo_t *cr, SwBox box);
void sw_look_rounded_path (cairo_t *cr, SwBox box, double radius);

typedef enum
{
  SW_TEXT_SMALL = 1 << 0,
  SW_TEXT_BOLD = 1 << 1,
  SW_TEXT_CENTRED = 1 << 2,
  SW_TEXT_WHOLE = 1 << 3,   /* left out if it does not fit, not shortened */
  SW_TEXT_WRAPPED = 1 << 4, /* on as many lines as it needs */
} SwTextStyle;

/* Text in the current colour, level with the middle of `box`. Returns its right end. */
double sw_look_write (GtkWidget *widget, cairo_t *cr, SwBox box, const char *text, guint style);

/* “240 ticks · 4.00 s” */
char *sw_look_describe_duration (gint64 ticks);
