#include "model/stage-checks/holes/seams.h"

#include "model/stage-checks/holes/blame.h"
#include "model/stage-edits/numbers.h"

#define MAX_SUSPECTS 6
#define LONGEST_MOVE 2 /* in units of `start` */

typedef struct
{
  SwCover *cover;
  SwHoleOptions options;
  const SwHole *seam;
  SwLayerSide suspects[MAX_SUSPECTS];
  guint n_suspects;
} Trial;

static guint
count_bare (SwCover *cover, const SwHole *hole)
{
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, cover->width, cover->height);
  guint count = sw_cover_find_hole (cover, hole->camera, hole->tick, mask, &(SwBox){ 0 });

  cairo_surface_destroy (mask);
  return count;
}

static gboolean
is_same_seam (const Trial *trial, SwScene *scene, const SwHole *hole)
{
  SwLayerSide culprit;

  if (sw_hole_list_suspects (hole, scene, &culprit, 1) == 0)
    return FALSE;
  for (guint i = 0; i < trial->n_suspects; i++)
    if (sw_layer_side_equal (trial->suspects[i], culprit))
      return TRUE;
  return FALSE;
}

/* A seam along the side of the screen that the camera has moved towards. */
static gboolean
can_be_trimmed (const SwHole *hole)
{
  for (SwBoxSide side = SW_BOX_LEFT; side < SW_N_BOX_SIDES && hole->kind == SW_HOLE_SEAM; side++)
    {
      SwPoint out = sw_box_side_get_direction (side);

      if (out.x * hole->camera.x + out.y * hole->camera.y > 0 && !sw_hole_is_seam (hole, side))
        return TRUE;
    }
  return FALSE;
}

/* The seam must be gone in other views too, and no hole may open or grow. */
static SwSeamCure
judge (const Trial *trial, const SwStage *moved)
{
  g_autoptr (SwCover) after = sw_holes_prepare (moved, trial->cover->sprites, &trial->options);
  SwSeamCure cure = SW_CURE_MOVE;

  if (count_bare (after, trial->seam) > 0)
    return SW_CURE_NONE;

  g_autoptr (SwHoleReport) left = sw_holes_search_cover (after, &trial->options, FALSE);
  for (guint i = 0; i < left->holes->len; i++)
    {
      const SwHole *hole = sw_hole_report_get (left, i);

      if (hole->pixels <= count_bare (trial->cover, hole)
          && !is_same_seam (trial, after->scene, hole))
        continue;
      if (!can_be_trimmed (hole))
        return SW_CURE_NONE;
      cure = SW_CURE_MOVE_AND_FIT;
    }
  return cure;
}

static SwStage *
set_start (const SwStage *stage, const SwLayer *layer, const double *start)
{
  g_autoptr (SwDocument) scratch = sw_document_new (stage->text);

  sw_document_begin (scratch, "");
  sw_stage_set_numbers (scratch, stage->engine, layer->section->id, "start", start);
  sw_document_commit (scratch);
  return sw_stage_read (sw_document_get_text (scratch), stage->engine, stage);
}

static void
try_move (const Trial *trial, SwLayerSide suspect, int distance, SwHole *seam)
{
  const SwLayer *layer = &trial->cover->stage->layers[suspect.layer];
  SwPoint out = sw_box_side_get_direction (suspect.side);
  const double start[] = { sw_number_tidy (layer->start[SW_X]) + out.x * distance,
                           sw_number_tidy (layer->start[SW_Y]) + out.y * distance };
  g_autoptr (SwStage) moved = set_start (trial->cover->stage, layer, start);
  SwSeamCure cure = judge (trial, moved);

  if (cure <= seam->cure)
    return;
  seam->cure = cure;
  seam->culprit = suspect;
  memcpy (seam->closing_start, start, sizeof start);
}

void
sw_seam_find_move (SwCover *cover, const SwHoleOptions *options, SwHole *seam)
{
  Trial trial = { cover,
                  { cover->width, cover->height, SW_EFFORT_QUICK, .haste = options->haste,
                    .progress.cancellable = options->progress.cancellable,
                    .max_pixels = options->max_pixels },
                  seam };

  trial.n_suspects = sw_hole_list_suspects (seam, cover->scene, trial.suspects, MAX_SUSPECTS);
  for (int distance = 1; distance <= LONGEST_MOVE; distance++)
    for (guint i = 0; i < trial.n_suspects && seam->cure != SW_CURE_MOVE; i++)
      if (trial.suspects[i].side != SW_BOX_NONE
          && !g_cancellable_is_cancelled (options->progress.cancellable))
        try_move (&trial, trial.suspects[i], distance, seam);
}
