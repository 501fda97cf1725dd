#pragma once

#include <cairo.h>

#include "model/stage/camera.h"

/* A frame in which nothing covers some pixels. Its numbers read back exactly once written. */
typedef struct
{
  int tick;
  SwCamera camera;
  guint pixels;
  cairo_surface_t *mask; /* those pixels as an A8 image of the screen, if asked for */
  SwBox extent;          /* of those pixels */
} SwHole;

void sw_hole_clear (SwHole *hole);

/* Immutable and reference counted. */
typedef struct
{
  GArray *holes; /* of SwHole, worst first: the earliest in each part of the camera's range */
  int width, height;
  int last_tick;  /* from 0; SW_EVERY_TICK where the answer holds for ever */
  double settled; /* the share of views that was settled; the rest was only sampled */
} SwHoleReport;

#define SW_EVERY_TICK G_MAXINT

/* Takes those of `holes` that have pixels. The caller fills in the rest before sharing it. */
SwHoleReport *sw_hole_report_new (const SwHole *holes, guint count);
SwHoleReport *sw_hole_report_ref (const SwHoleReport *report);
void sw_hole_report_unref (SwHoleReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwHoleReport, sw_hole_report_unref)

/* Translated sentences. */
char *sw_hole_describe (const SwHole *hole);

/* What was searched, so that "none found" can be weighed. */
char *sw_hole_report_describe (const SwHoleReport *report);
