#include "model/stage-checks/holes/patch.h"

/* A cut that shows nothing by itself is worth this much of one that does. */
#define BLIND_PROMISE 1e-3

#define NO_CUT NAN

/* How one side of a box lies on the tiles. */
typedef struct
{
  double low, high;
  double share;     /* of it that lies among them */
  gboolean is_held; /* it has neither their outer edge nor a gap in it */
  double cut;       /* at such an edge, or between two tiles */
  double origin;    /* of the one tile that it lies on, or NAN */
  int first, end;   /* the texels that it may show */
} Side;

static gboolean
is_within (const SwPatch *patch, const Side *side, double cut)
{
  return cut > side->low + patch->slack && cut < side->high - patch->slack;
}

static double
choose_cut (const SwPatch *patch, const Side *side, double best, double next_best)
{
  return is_within (patch, side, best)        ? best
         : is_within (patch, side, next_best) ? next_best
                                              : NO_CUT;
}

static gboolean
measure (const SwPatch *patch, SwAxis axis, Side *side)
{
  int first = patch->silhouette->first[axis], end = patch->silhouette->end[axis];
  double pitch = patch->pitch[axis], wobble = patch->wobble[axis];
  SwCopies copies = patch->copies[axis];
  double start = copies.first * pitch + first + wobble, stop = copies.last * pitch + end - wobble;
  double low = MAX (side->low, start), high = MIN (side->high, stop);

  if (!(high - low > patch->slack))
    return FALSE;
  side->share = (high - low) / (side->high - side->low);
  side->cut = choose_cut (patch, side, start, stop);
  side->is_held = !sw_is_given (side->cut);

  low += patch->slack - wobble;
  high += wobble - patch->slack;
  double origin = copies.first == copies.last
                      ? copies.first * pitch
                      : CLAMP (floor ((low - first) / pitch), copies.first, copies.last) * pitch;
  if (high <= origin + end)
    {
      side->origin = origin;
      side->first = (int)CLAMP (low - origin, first, end - 1);
      side->end = (int)CLAMP (ceil (high - origin), side->first + 1, end);
      return TRUE;
    }

  gboolean has_gaps = pitch > end - first + patch->slack;
  double middle = origin + floor ((high - low) / pitch / 2) * pitch;

  if (side->is_held)
    side->cut = choose_cut (patch, side, middle + end - wobble, middle + pitch + first + wobble);
  side->origin = NAN;
  side->first = first;
  side->end = end;
  side->is_held &= !has_gaps;
  side->share *= has_gaps ? (end - first) / pitch : 1;
  return side->is_held || sw_is_given (side->cut);
}

static SwPatchVerdict
divide (SwAxis axis, double cut, double promise)
{
  return (SwPatchVerdict){ SW_PATCH_DIVIDES, axis, cut, promise };
}

static SwPatchVerdict
cut_at_tile (const Side sides[SW_N_AXES], double promise)
{
  /* Rows first, as they are level even on a sheared layer. */
  SwAxis axis = sw_is_given (sides[SW_Y].cut) && (!sides[SW_Y].is_held || sides[SW_X].is_held)
                    ? SW_Y
                    : SW_X;

  return divide (axis, sides[axis].cut, promise);
}

static SwPatchVerdict
halve (const SwPatch *patch, const Side sides[SW_N_AXES], double promise)
{
  SwPatchVerdict verdict = { SW_PATCH_USELESS };
  double longest = 0;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      const Side *side = &sides[axis];
      double length = side->high - side->low;
      double cut = side->origin + round ((side->low + side->high) / 2 - side->origin);

      if (length > MAX (longest, patch->wobble[axis]) && is_within (patch, side, cut))
        {
          longest = length;
          verdict = divide (axis, cut, promise);
        }
    }
  return verdict;
}

SwPatchVerdict
sw_patch_judge (const SwPatch *patch, SwBox box, gint64 *work)
{
  Side sides[SW_N_AXES] = { { box.left, box.right }, { box.top, box.bottom } };
  const Side *x = &sides[SW_X], *y = &sides[SW_Y];
  const SwCoverShape *silhouette = patch->silhouette;

  if (!measure (patch, SW_X, &sides[SW_X]) || !measure (patch, SW_Y, &sides[SW_Y]))
    return (SwPatchVerdict){ SW_PATCH_USELESS };

  int n_rows = y->end - y->first;
  int top = sw_silhouette_count_rows (silhouette, TRUE, x->first, x->end, y->first, y->end, 1);
  double share = x->share * y->share;

  *work += top;
  if (top == n_rows)
    return x->is_held && y->is_held ? (SwPatchVerdict){ SW_PATCH_COVERS }
                                    : cut_at_tile (sides, share);

  int clear = sw_silhouette_count_rows (silhouette, FALSE, x->first, x->end, y->first, y->end, 1);
  int bottom
      = sw_silhouette_count_rows (silhouette, TRUE, x->first, x->end, y->end - 1, y->first - 1, -1);
  double band_edge = top > bottom ? y->origin + y->first + top - patch->wobble[SW_Y]
                                  : y->origin + y->end - bottom + patch->wobble[SW_Y];

  *work += clear + bottom;
  if (clear == n_rows)
    return (SwPatchVerdict){ SW_PATCH_USELESS };
  if (MAX (top, bottom) * 4 >= n_rows && is_within (patch, y, band_edge))
    return divide (SW_Y, band_edge, share * MAX (top, bottom) / n_rows);
  if (sw_is_given (x->cut) || sw_is_given (y->cut))
    return cut_at_tile (sides, share * BLIND_PROMISE);
  return halve (patch, sides, share * BLIND_PROMISE);
}
