#include "model/calibration/suggest.h"

#include "model/calibration/silhouette.h"

#define FOOT_OVERLAP 2     /* feet mostly reach this far below the hitbox */
#define TEMPLATE_SHARE 0.9 /* of frames with one offset, on a sheet drawn over a template */
#define FARTHEST 100000    /* keeps sums of a file's absurd numbers within an int */

/* What is known while suggesting: the frames that have art and can be trusted. */
typedef struct
{
  const SwSheet *sheet;
  const SwCommon *common;
  const SwCellFrame *frames[SW_N_CELLS];
} Evidence;

static int
tame (int number)
{
  return CLAMP (number, -FARTHEST, FARTHEST);
}

static int
get_bottom (const SwSilhouette *shape)
{
  return shape->top + shape->height;
}

SwCellFrame
sw_cell_frame_mirror (const SwCellFrame *frame, SwCell cell, const SwCommon *common,
                      const SwSheet *sheet)
{
  SwCell twin = sw_cell_get_twin (cell);
  SwCellFrame mirrored = *frame;
  int far_edge = tame (frame->offset[SW_X]) + tame (common->width);

  mirrored.faces_right = sw_cell_get_side (twin) == SW_SIDE_RIGHT;
  mirrored.offset[SW_X] = sw_sheet_get_cell_width (sheet) - far_edge;
  if (sw_sheet_has_art (sheet, cell) && sw_sheet_has_art (sheet, twin))
    {
      const SwSilhouette *from = &sheet->silhouettes[cell], *to = &sheet->silhouettes[twin];

      mirrored.offset[SW_X] = to->left + from->left + from->width - far_edge;
      mirrored.offset[SW_Y] = tame (frame->offset[SW_Y]) + get_bottom (to) - get_bottom (from);
    }
  return mirrored;
}

gboolean
sw_cell_frame_ducks_falsely (const SwCellFrame *frame, SwCell cell, const SwCommon *common,
                             const SwSheet *sheet)
{
  if (!frame->ducks || frame->rides || !sw_sheet_has_art (sheet, cell))
    return FALSE;

  int feet = get_bottom (&sheet->silhouettes[cell]) - FOOT_OVERLAP - tame (frame->offset[SW_Y]);
  return abs (feet - tame (common->height)) < abs (feet - tame (common->duck_height));
}

static gboolean
looks_ducked (const SwSilhouette *shape, const SwCommon *common)
{
  int height = shape->height - FOOT_OVERLAP;

  return abs (height - tame (common->duck_height)) < abs (height - tame (common->height));
}

static int
get_box_height (const SwCommon *common, gboolean ducks)
{
  return tame (ducks ? common->duck_height : common->height);
}

static void
place_by_art (const Evidence *evidence, SwCell cell, SwCellFrame *frame)
{
  const SwSilhouette *shape = &evidence->sheet->silhouettes[cell];
  const SwCommon *common = evidence->common;

  frame->ducks |= looks_ducked (shape, common);
  frame->offset[SW_X] = sw_silhouette_find_densest_band (shape, tame (common->width));
  frame->offset[SW_Y] = get_bottom (shape) - FOOT_OVERLAP - get_box_height (common, frame->ducks);
}

/* Carries over the hitbox of the known frame that looks most like this one. */
static gboolean
place_by_likeness (const Evidence *evidence, SwCell cell, SwCellFrame *frame)
{
  const SwSilhouette *shape = &evidence->sheet->silhouettes[cell];
  SwOverlay best = { 0 };
  SwCell model = SW_CELL_NONE;

  for (SwCell other = 0; other < SW_N_CELLS; other++)
    {
      const SwSilhouette *known = &evidence->sheet->silhouettes[other];

      /* Shapes can be no more alike than their areas. */
      if (!evidence->frames[other]
          || MIN (known->area, shape->area) <= best.likeness * MAX (known->area, shape->area))
        continue;

      gboolean is_opposite = sw_cell_get_side (other) != sw_cell_get_side (cell);
      SwSilhouette facing = is_opposite ? sw_silhouette_flip (known) : *known;
      g_autofree guint8 *flipped = is_opposite ? facing.solid : NULL;
      SwOverlay overlay = sw_silhouette_overlay (&facing, shape);

      if (overlay.likeness > best.likeness)
        {
          best = overlay;
          model = other;
        }
    }
  if (model == SW_CELL_NONE)
    return FALSE;

  const SwSilhouette *known = &evidence->sheet->silhouettes[model];
  const SwCellFrame *from = evidence->frames[model];
  const SwCommon *common = evidence->common;
  int inset = tame (from->offset[SW_X]) - known->left;

  /* Files often have the duck flag wrong, so the art says which height holds the feet. */
  gboolean was_ducked = looks_ducked (known, common);
  gboolean is_alike
      = 4 * MIN (shape->height, known->height) >= 3 * MAX (shape->height, known->height);
  gboolean is_ducked = frame->ducks || (is_alike ? was_ducked : looks_ducked (shape, common));
  int sole = get_bottom (known) - tame (from->offset[SW_Y]) - get_box_height (common, was_ducked);

  if (sw_cell_get_side (model) != sw_cell_get_side (cell))
    inset = known->width - inset - tame (common->width);
  frame->ducks |= is_ducked && (from->ducks || !is_alike);
  frame->offset[SW_X] = shape->left + best.x + inset;
  frame->offset[SW_Y] = get_bottom (shape) - sole - get_box_height (common, is_ducked);
  return TRUE;
}

static gboolean
is_comparable (const Evidence *evidence, SwCell other, SwCell cell, const SwCellFrame *frame)
{
  return evidence->frames[other] && evidence->frames[other]->ducks == frame->ducks
         && sw_cell_get_side (other) == sw_cell_get_side (cell);
}

/* Many sheets are drawn over a template, so that one offset serves nearly every frame. */
static void
follow_template (const Evidence *evidence, SwCell cell, SwCellFrame *frame)
{
  for (SwCell model = 0; model < SW_N_CELLS; model++)
    {
      int n_comparable = 0, n_same = 0;

      if (!is_comparable (evidence, model, cell, frame))
        continue;

      const int *offset = evidence->frames[model]->offset;
      for (SwCell other = 0; other < SW_N_CELLS; other++)
        {
          if (!is_comparable (evidence, other, cell, frame))
            continue;
          n_comparable++;
          n_same += memcmp (evidence->frames[other]->offset, offset, sizeof frame->offset) == 0;
        }
      if (n_same >= 2 && n_same >= TEMPLATE_SHARE * n_comparable)
        {
          memcpy (frame->offset, offset, sizeof frame->offset);
          return;
        }
    }
}

SwCells
sw_suggest_find_lacking (const SwCalibration *calibration, const SwSheet *sheet)
{
  SwCells lacking;

  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    lacking.has[cell] = sw_sheet_has_art (sheet, cell) && !calibration->frames[cell].has_offsets;
  return lacking;
}

void
sw_suggest (const SwCalibration *calibration, const SwSheet *sheet, const SwCells *wanted,
            SwSuggestions *suggestions)
{
  Evidence evidence = { sheet, &calibration->common };

  *suggestions = (SwSuggestions){ 0 };
  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    if (!wanted->has[cell] && calibration->frames[cell].has_offsets
        && sw_sheet_has_art (sheet, cell))
      evidence.frames[cell] = &calibration->frames[cell];

  /* Right-facing cells go first, so that their twins mirror them. */
  for (SwCell cell = SW_N_CELLS; cell-- > 0;)
    {
      SwCell twin = sw_cell_get_twin (cell);
      const SwCellFrame *twin_frame = twin == SW_CELL_NONE           ? NULL
                                      : suggestions->cells.has[twin] ? &suggestions->frames[twin]
                                                                     : evidence.frames[twin];
      SwCellFrame *frame = &suggestions->frames[cell];

      if (!wanted->has[cell] || !sw_sheet_has_art (sheet, cell))
        continue;

      *frame = calibration->frames[cell];
      if (twin_frame)
        {
          SwCellFrame mirrored = sw_cell_frame_mirror (twin_frame, twin, evidence.common, sheet);

          memcpy (frame->offset, mirrored.offset, sizeof frame->offset);
          frame->ducks = mirrored.ducks;
        }
      else if (!place_by_likeness (&evidence, cell, frame))
        place_by_art (&evidence, cell, frame);
      follow_template (&evidence, cell, frame);
      frame->has_offsets = TRUE;
      suggestions->cells.has[cell] = TRUE;
    }
}

gboolean
sw_suggest_size (const SwSheet *sheet, SwCommon *common)
{
  for (int i = 0; i < SW_N_CELLS; i++)
    {
      SwCell cell = sw_cell_in_working_order (i);

      if (!sw_sheet_has_art (sheet, cell))
        continue;

      /* The body's mean width leaves out hats and hands; sizes keep to blocks of two pixels. */
      const SwSilhouette *shape = &sheet->silhouettes[cell];
      common->width = MAX (2, (shape->area / shape->height + 1) / 2 * 2);
      common->height = MAX (2, (shape->height - FOOT_OVERLAP) / 2 * 2);
      common->duck_height = MIN (common->height, MAX (30, common->height / 4 * 2));
      return TRUE;
    }
  return FALSE;
}
