#pragma once

#include <glib.h>

/* Which ticks a strip of pixels shows. */
typedef struct
{
  double left, width; /* in the widget */
  double first;       /* the tick at `left` */
  double zoom;        /* pixels per tick */
} SwTimeScale;

double sw_time_scale_to_x (const SwTimeScale *scale, double tick);
double sw_time_scale_to_tick (const SwTimeScale *scale, double x);

/* The tick at the right edge. */
double sw_time_scale_get_last (const SwTimeScale *scale);

/* Shows tick 0 to a little past `length`. */
void sw_time_scale_fit (SwTimeScale *scale, int length);
void sw_time_scale_pan (SwTimeScale *scale, double pixels);

/* `x` goes on showing the same tick. */
void sw_time_scale_zoom (SwTimeScale *scale, double factor, double x);

/* Turns the page if the tick is out of view, and returns whether it did. */
gboolean sw_time_scale_reveal (SwTimeScale *scale, int tick);

/* The shortest round time, in ticks, that is at least so many pixels long and
 * divides `within`, unless that is 0. */
int sw_time_scale_choose_interval (const SwTimeScale *scale, double pixels, int within);

/* Draws a dragged tick to the nearest of those offered, if one is within a few pixels. */
typedef struct
{
  double wanted, reach;
  int tick;
} SwSnap;

SwSnap sw_snap_begin (const SwTimeScale *scale, double wanted);
void sw_snap_offer (SwSnap *snap, double tick);
