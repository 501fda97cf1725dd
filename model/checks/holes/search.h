#pragma once

#include "model/checks/holes/cover.h"

/* A frame in which nothing covers some pixels. Its numbers read back exactly once written. */
typedef struct
{
  int tick;
  SwCamera camera;
  guint pixels;
  cairo_surface_t *mask; /* those pixels as an A8 image of the screen, if asked for */
  SwBox extent;          /* of those pixels */
} SwHole;

typedef enum
{
  SW_EFFORT_QUICK, /* for checking many stages */
  SW_EFFORT_THOROUGH,
} SwEffort;

typedef struct
{
  int width, height; /* the game's screen; 0 for the stage's own */
  SwEffort effort;
  guint haste; /* divides the work that the effort allows */
  gboolean keeps_masks;
  GCancellable *cancellable;
  void (*progress) (double fraction, gpointer data); /* called on the searching thread */
  gpointer data;
} SwHoleOptions;

/* Immutable and reference counted. */
typedef struct
{
  GArray *holes; /* of SwHole, worst first: the earliest in each part of the camera's range */
  int width, height;
  int last_tick;  /* from 0; SW_EVERY_TICK where the answer holds for ever */
  double settled; /* the share of views that was settled; the rest was only sampled */
} SwHoleReport;

#define SW_EVERY_TICK G_MAXINT

SwHoleReport *sw_hole_report_ref (const SwHoleReport *report);
void sw_hole_report_unref (SwHoleReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwHoleReport, sw_hole_report_unref)

/* Why the stage cannot be searched, translated, or NULL if it can. */
const char *sw_holes_get_obstacle (const SwStage *stage, SwSpriteBank *sprites);

/* Any thread may search. A cancelled search returns what it has found. */
SwHoleReport *sw_holes_search (const SwStage *stage, SwSpriteBank *sprites,
                               const SwHoleOptions *options);

/* The same in steps, for those who search several times. With `wants_any` it stops at the first
 * hole, leaves its pixels uncounted, and passes over the view that the stage starts with. */
SwCover *sw_holes_prepare (const SwStage *stage, SwSpriteBank *sprites,
                           const SwHoleOptions *options);
SwHoleReport *sw_holes_search_cover (SwCover *cover, const SwHoleOptions *options,
                                     gboolean wants_any);
