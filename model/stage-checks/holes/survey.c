#include "model/stage-checks/holes/survey.h"

#include "model/stage-checks/holes/blame.h"
#include "model/stage-checks/holes/edges.h"
#include "model/stage-checks/holes/seams.h"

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
      sw_seam_find_move (cover, options, get_hole (holes, i));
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
