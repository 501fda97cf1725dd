#include "model/stage-checks/holes/survey.h"

#include "model/stage-checks/holes/blame.h"
#include "model/stage-checks/holes/edges.h"
#include "model/stage-edits/numbers.h"

#define N_SUSPECTS 8
#define LONGEST_MOVE 2 /* in units of `start` */

/* The second search, which most stages pass, gets this fraction of the first one's work. */
#define SECOND_HASTE 4

static SwHole *
get_hole (const GArray *holes, guint index)
{
  return &g_array_index (holes, SwHole, index);
}

static gboolean
has_gap (const GArray *holes)
{
  for (guint i = 0; i < holes->len; i++)
    if (get_hole (holes, i)->kind == SW_HOLE_GAP)
      return TRUE;
  return FALSE;
}

/* A search stops at the first hole in each part of the camera's range, so a slight one can hide a
 * gap. */
static void
search_past_slight_holes (SwCover *cover, const SwHoleOptions *options, SwHoleReport *report)
{
  SwHoleOptions again = *options;

  again.spares_seams = again.keeps_to_usual_reach = TRUE;
  again.haste = MAX (again.haste, 1) * SECOND_HASTE;
  again.progress = (SwProgress){ .cancellable = options->progress.cancellable };

  g_autoptr (SwHoleReport) gaps = sw_holes_search_cover (cover, &again, FALSE);
  gsize count = 0;
  g_autofree SwHole *holes = g_array_steal (gaps->holes, &count);

  g_array_append_vals (report->holes, holes, count);
}

static void
name_culprit (const SwStage *stage, SwHole *hole)
{
  if (hole->culprit.layer == SW_NO_CULPRIT)
    return;

  const SwSection *section = stage->layers[hole->culprit.layer].section;
  hole->section = section->id;
  hole->title = sw_text_decode (stage->text, section->title);
}

static guint
count_bare (SwCover *cover, const SwHole *hole)
{
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, cover->width, cover->height);
  guint count = sw_cover_find_hole (cover, hole->camera, hole->tick, mask, &(SwBox){ 0 });

  cairo_surface_destroy (mask);
  return count;
}

/* Whether the seam is gone from `moved`, and no hole has opened or grown. */
static gboolean
closes_seam (SwCover *cover, const SwStage *moved, const SwHoleOptions *options, const SwHole *seam)
{
  SwHoleOptions trial = { cover->width,
                          cover->height,
                          SW_EFFORT_QUICK,
                          .haste = options->haste,
                          .progress.cancellable = options->progress.cancellable,
                          .max_pixels = options->max_pixels };
  g_autoptr (SwCover) after = sw_holes_prepare (moved, cover->sprites, &trial);

  if (count_bare (after, seam) > 0)
    return FALSE;

  g_autoptr (SwHoleReport) left = sw_holes_search_cover (after, &trial, FALSE);
  for (guint i = 0; i < left->holes->len; i++)
    if (get_hole (left->holes, i)->pixels > count_bare (cover, get_hole (left->holes, i)))
      return FALSE;
  return TRUE;
}

static gboolean
try_move (SwCover *cover, const SwHoleOptions *options, SwHole *seam, SwLayerSide suspect,
          int distance)
{
  const SwStage *stage = cover->stage;
  const SwLayer *layer = &stage->layers[suspect.layer];
  SwPoint out = sw_box_side_get_direction (suspect.side);
  const double start[] = { sw_number_tidy (layer->start[SW_X]) + out.x * distance,
                           sw_number_tidy (layer->start[SW_Y]) + out.y * distance };
  g_autoptr (SwDocument) scratch = sw_document_new (stage->text);

  sw_document_begin (scratch, "");
  sw_stage_set_numbers (scratch, stage->engine, layer->section->id, "start", start);
  sw_document_commit (scratch);

  g_autoptr (SwStage) moved = sw_stage_read (sw_document_get_text (scratch), stage->engine, stage);
  if (!closes_seam (cover, moved, options, seam))
    return FALSE;
  seam->culprit = suspect;
  seam->can_close = TRUE;
  memcpy (seam->closing_start, start, sizeof start);
  return TRUE;
}

static void
find_closing_move (SwCover *cover, const SwHoleOptions *options, SwHole *seam)
{
  SwLayerSide suspects[N_SUSPECTS];
  guint count = sw_hole_list_suspects (seam, cover->scene, suspects, N_SUSPECTS);

  for (int distance = 1; distance <= LONGEST_MOVE; distance++)
    for (guint i = 0; i < count; i++)
      if (suspects[i].side != SW_BOX_NONE && try_move (cover, options, seam, suspects[i], distance))
        return;
}

/* One side of one layer is one fault, from wherever it is seen. */
static gboolean
repeats_earlier (const GArray *holes, guint index)
{
  SwLayerSide culprit = get_hole (holes, index)->culprit;

  for (guint i = 0; i < index && culprit.layer != SW_NO_CULPRIT; i++)
    if (sw_layer_side_equal (get_hole (holes, i)->culprit, culprit))
      return TRUE;
  return FALSE;
}

static void
drop_repeats (GArray *holes)
{
  for (guint i = holes->len; i-- > 1;)
    if (repeats_earlier (holes, i))
      g_array_remove_index (holes, i);
}

static void
blame_layers (SwCover *cover, const SwHoleOptions *options, GArray *holes)
{
  for (guint i = 0; i < holes->len; i++)
    sw_hole_list_suspects (get_hole (holes, i), cover->scene, &get_hole (holes, i)->culprit, 1);
  drop_repeats (holes);
  for (guint i = 0; i < holes->len; i++)
    if (get_hole (holes, i)->kind == SW_HOLE_SEAM)
      find_closing_move (cover, options, get_hole (holes, i));
  drop_repeats (holes);
}

SwHoleReport *
sw_holes_search (const SwStage *stage, SwSpriteBank *sprites, const SwHoleOptions *options)
{
  g_autoptr (SwCover) cover = sw_holes_prepare (stage, sprites, options);
  SwHoleReport *report = sw_holes_search_cover (cover, options, FALSE);

  if (report->holes->len > 0 && !has_gap (report->holes))
    search_past_slight_holes (cover, options, report);
  sw_hole_report_sort (report);
  blame_layers (cover, options, report->holes);
  sw_edges_find (cover, options->progress.cancellable, report->edges);

  for (guint i = 0; i < sw_hole_report_count (report); i++)
    {
      SwHole *hole = (SwHole *)sw_hole_report_get (report, i);

      name_culprit (stage, hole);
      if (!options->keeps_masks)
        g_clear_pointer (&hole->mask, cairo_surface_destroy);
    }
  return report;
}
