#pragma once

#include "model/stage-checks/holes/patch.h"
#include "model/stage-checks/holes/report.h"

/* The gaps that count as covered. */
typedef struct
{
  int thickness;         /* in pixels; 0 for none */
  SwBoxSide strict_side; /* but not along this side of the screen */
} SwSeamRule;

/* Shows that patches cover the screen in every view between the corners that they were seen from.
 *
 * The screen is divided along lines that move with one patch or another, until each part lies on
 * solid texels of a single patch. A part is known by its box in every patch's plane, taken over all
 * corners. So layers that move together meet without a seam, however far the range reaches. */
typedef struct
{
  const SwPatch *patches;
  guint n_patches, n_corners;

  /* Gets pixels that could not be shown to be covered, and returns whether to carry on. Without it
   * the proof fails there. */
  gboolean (*doubt) (cairo_rectangle_int_t pixels, gpointer data);
  gpointer data;

  gboolean *relied_on;   /* by layer: set for those that covered a part; may be NULL */
  gint64 work, max_work; /* beyond which it doubts all that is left */
  SwSeamRule seam;

  /*< private >*/
  SwBox screen;
} SwProof;

gboolean sw_proof_run (SwProof *proof, cairo_rectangle_int_t pixels);
