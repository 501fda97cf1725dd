/* Ranges of camera, zoom and time that cannot be proved covered are halved, and their corners
 * inspected, until a hole shows or the range moves no layer by a visible amount. */

#include "model/stage-checks/holes/search.h"

#include <glib/gi18n.h>

#include "model/stage-checks/holes/blame.h"
#include "model/stage-checks/holes/tick-memory.h"
#include "model/stage/coverage.h"

#define ZONES_ACROSS 3
#define ZONES_DOWN 2
/* Decoding this many takes about as long as a whole search. */
#define PIXELS_LIKE_A_SEARCH 1e8

#define ZOOM_SLICES 2

#define FINEST_PIXELS 0.125
#define FINEST_SHARE 1e-7
#define MAX_SPEED 16

/* So few pixels may all lie exactly between two texels, where only drawing them can tell. */
#define MAX_TIES 4

/* Weighing a seam that is then spared costs one unit of work for so many pixels of screen. */
#define SPARING_PIXELS 16

/* A walk through the ticks gives way to halving once its layers have moved this often, or
 * once it has had its share of the work, so that no range starves the others. */
#define MAX_MOVES 8
#define WALKS_AT_LEAST 32

static const struct
{
  int ticks, states;
  gint64 work;
} efforts[] = {
  [SW_EFFORT_QUICK] = { 60 * 60, 200000, 10000000 },
  [SW_EFFORT_THOROUGH] = { 10 * 60 * 60, 4000000, 800000000 },
};

enum
{
  ZOOM = SW_N_AXES,
  N_DIMENSIONS,
};

/* Its limits are shares of the camera's reach. */
typedef struct
{
  double low[N_DIMENSIONS], high[N_DIMENSIONS];
  int first, last;
  double share; /* of all views */
  guint zone;
  gboolean is_root;
} Range;

typedef struct
{
  SwCover *cover;
  const SwHoleOptions *options;
  gboolean wants_any, has_found;
  gint64 max_work, measuring;
  double shown; /* the progress that was last reported */
  double widest, closest;
  double speeds[SW_N_AXES]; /* the most pixels that a layer moves for one unit of camera */

  GQueue ranges;
  GHashTable *inspected; /* digests of frames without a hole */
  SwHole zones[ZONES_ACROSS * ZONES_DOWN];
  double settled;
} Search;

static gint64
get_allowance (const SwHoleOptions *options)
{
  return efforts[options->effort].work / MAX (options->haste, 1);
}

static gboolean
is_over (const Search *search)
{
  return search->cover->work > search->max_work || (search->wants_any && search->has_found)
         || g_cancellable_is_cancelled (search->options->progress.cancellable);
}

/* Few decimals where they stay within the limits, and always a number that can be written. */
static double
interpolate (double low, double high, double share, int decimals)
{
  double exact = low + (high - low) * share, plain = sw_number_round (exact, decimals);
  gboolean is_limit = share == 0 || share == 1 || plain < low || plain > high;

  return sw_number_tidy (is_limit && fabs (plain - exact) > pow (10, -decimals - 1) ? exact
                                                                                    : plain);
}

static SwBox
get_reach (const Search *search, double zoom)
{
  const SwCover *cover = search->cover;
  SwView view = { { 0, 0, zoom }, cover->width, cover->height };

  return search->options->keeps_to_usual_reach ? sw_view_get_usual_reach (cover->stage, &view)
                                               : sw_stage_get_reach (cover->stage, &view);
}

static SwHoleKind
weigh (const Search *search, const SwHole *hole)
{
  const SwCover *cover = search->cover;
  SwBox usual = sw_view_get_usual_reach (cover->stage,
                                         &(SwView){ hole->camera, cover->width, cover->height });
  const double rounding = 0.01;

  if (sw_hole_is_seam (hole, search->options->strict_side))
    return SW_HOLE_SEAM;
  return hole->camera.y < usual.top - rounding || hole->camera.y > usual.bottom + rounding
             ? SW_HOLE_REMOTE
             : SW_HOLE_GAP;
}

static guint
get_corners (const Search *search, const Range *range, SwCamera cameras[8])
{
  guint count = 0;

  for (guint far = 0; far <= (search->closest > search->widest); far++)
    {
      double zoom = interpolate (search->widest, search->closest,
                                 far ? range->high[ZOOM] : range->low[ZOOM], 5);
      SwBox reach = get_reach (search, zoom);
      double x[2], y[2];

      for (guint i = 0; i < 2; i++)
        {
          const double *shares = i ? range->high : range->low;

          x[i] = interpolate (reach.left, reach.right, shares[SW_X], 3);
          y[i] = interpolate (reach.top, reach.bottom, shares[SW_Y], 3);
        }
      for (guint i = 0; i < 4; i++)
        if ((i % 2 == 0 || x[1] != x[0]) && (i / 2 == 0 || y[1] != y[0]))
          cameras[count++] = (SwCamera){ x[i % 2], y[i / 2], zoom };
    }
  return count;
}

/* This is not charged to the search, which would have less left for holes still to be found. */
static void
measure (Search *search, SwHole *hole)
{
  SwCover *cover = search->cover;
  gint64 work = cover->work;

  hole->mask = cairo_image_surface_create (CAIRO_FORMAT_A8, cover->width, cover->height);
  if (cairo_surface_status (hole->mask) == CAIRO_STATUS_SUCCESS)
    {
      hole->pixels
          = sw_cover_find_hole (cover, hole->camera, hole->tick, hole->mask, &hole->extent);
      hole->kind = weigh (search, hole);
    }
  search->measuring += cover->work - work;
  cover->work = work;
}

static gboolean
inspect (Search *search, guint zone, SwCamera camera, int tick)
{
  guint64 digest = sw_digest_add (
      sw_digest_add (sw_digest_add (sw_digest_add (0, tick), camera.x), camera.y), camera.zoom);
  SwHole hole = { tick, camera, 1, .culprit.layer = SW_NO_CULPRIT }, *kept = &search->zones[zone];
  gboolean spares_seams = search->options->spares_seams;

  if (g_hash_table_contains (search->inspected, &digest))
    return FALSE;
  if (!sw_cover_has_hole (search->cover, camera, tick))
    {
      sw_digest_set_add (search->inspected, digest);
      return FALSE;
    }

  if (!search->wants_any || spares_seams)
    measure (search, &hole);
  if (spares_seams && hole.kind == SW_HOLE_SEAM)
    {
      search->cover->work += (gint64)search->cover->width * search->cover->height / SPARING_PIXELS;
      sw_digest_set_add (search->inspected, digest);
      sw_hole_clear (&hole);
      return FALSE;
    }
  if (!search->wants_any && hole.pixels <= MAX_TIES
      && !sw_cover_confirm_hole (search->cover, camera, tick))
    {
      sw_hole_clear (&hole);
      return FALSE;
    }
  search->has_found = TRUE;

  gboolean is_worse = kept->pixels == 0 || tick < kept->tick
                      || (tick == kept->tick && hole.pixels > kept->pixels);
  sw_hole_clear (is_worse ? kept : &hole);
  if (is_worse)
    *kept = hole;
  return TRUE;
}

static void
add_range (Search *search, Range range)
{
  g_queue_push_tail (&search->ranges, g_memdup2 (&range, sizeof range));
}

/* Halves it where that calms the picture most. FALSE if it is too small to matter. */
static gboolean
halve_camera (Search *search, Range range, const SwCamera *cameras, guint n_cameras)
{
  SwCamera near = cameras[n_cameras - 1];
  SwBox reach = get_reach (search, near.zoom);
  double pixels[N_DIMENSIONS] = {
    (reach.right - reach.left) * search->speeds[SW_X] * near.zoom,
    (reach.bottom - reach.top) * search->speeds[SW_Y] * near.zoom,
    (search->closest - search->widest)
        * (search->cover->width / near.zoom + fabs (near.x) * search->speeds[SW_X]),
  };
  guint most = 0;

  for (guint i = 0; i < N_DIMENSIONS; i++)
    {
      pixels[i] *= range.high[i] - range.low[i];
      if (pixels[i] > pixels[most])
        most = i;
    }
  if (!(pixels[most] > FINEST_PIXELS) || range.high[most] - range.low[most] < FINEST_SHARE)
    return FALSE;

  range.share /= 2;
  Range second = range;
  range.high[most] = second.low[most] = (range.low[most] + range.high[most]) / 2;
  add_range (search, range);
  add_range (search, second);
  return TRUE;
}

/* Queues some of the range's ticks, and takes their share out of it. */
static void
add_ticks (Search *search, const Range *range, int first, int last)
{
  Range part = *range;

  part.first = first;
  part.last = last;
  part.share *= (last - first + 1.0) / (range->last - range->first + 1.0);
  search->settled -= part.share;
  if (first <= last)
    add_range (search, part);
}

/* Proves tick after tick, passing over those at which the layers that matter are as they have been
 * before. FALSE if the very first tick fails. */
static gboolean
walk_ticks (Search *search, const Range *range, const SwCamera *cameras, guint n_cameras)
{
  SwCover *cover = search->cover;
  g_auto (SwTickMemory) memory = sw_tick_memory_new (cover->history, cover->stage->n_layers);
  guint64 indices = 0, earlier_indices = 0;
  int tick = range->first, n_moves = 0;
  gint64 max_work = cover->work + get_allowance (search->options) / WALKS_AT_LEAST;
  gboolean gives_way = FALSE;

  for (; tick <= range->last && !gives_way && !is_over (search); tick++)
    {
      cover->work += 4 + memory.layers->len;
      if (sw_tick_memory_knows (&memory, tick, &indices))
        continue;
      if (!sw_cover_prove (cover, cameras, n_cameras, tick, tick, memory.relied_on))
        break;
      n_moves = indices != earlier_indices ? n_moves + 1 : 0;
      earlier_indices = indices;
      gives_way = n_moves == MAX_MOVES || cover->work > max_work;
      sw_tick_memory_add (&memory, tick);
    }
  if (tick == range->first)
    return FALSE;

  int middle = gives_way ? tick + (range->last - tick) / 2 : range->last;
  search->settled += range->share;
  add_ticks (search, range, tick, MIN (middle, range->last));
  add_ticks (search, range, MAX (tick, middle + 1), range->last);
  return TRUE;
}

static void
show_progress (Search *search, double fraction)
{
  if (fraction > search->shown + 0.01)
    sw_progress_update (&search->options->progress, search->shown = fraction, NULL);
}

/* Recording decodes the animations, which is most of the work where they are large. */
static void
record_history (Search *search)
{
  SwCover *cover = search->cover;
  double n_pixels = (double)sw_sprite_bank_count_pixels (cover->sprites);
  SwProgressPart part = { &search->options->progress, search->shown,
                          fmax (search->shown, n_pixels / (n_pixels + PIXELS_LIKE_A_SEARCH)) };
  SwProgress progress = sw_progress_for_part (&part);

  sw_history_record (cover->history, cover->silhouettes, &progress);
  search->shown = part.end;
}

/* Whether time, not the camera, kept the range from being proved; if so it has been dealt with. */
static gboolean
divide_time (Search *search, const Range *range, const SwCamera *cameras, guint n_cameras)
{
  SwCover *cover = search->cover;

  if (range->first == range->last)
    return FALSE;
  if (sw_history_is_recorded (cover->history))
    return walk_ticks (search, range, cameras, n_cameras);
  if (!sw_cover_prove (cover, cameras, n_cameras, range->first, range->first, NULL))
    return FALSE;

  record_history (search);
  add_range (search, *range);
  return TRUE;
}

/* The first ranges have all their corners inspected, for as long as that is cheap. */
static gboolean
seeks_worst (const Search *search, const Range *range)
{
  return range->is_root && search->measuring < get_allowance (search->options) / 8;
}

/* Returns whether the range is settled, rather than divided. */
static gboolean
examine (Search *search, Range range)
{
  const SwHole *kept = &search->zones[range.zone];
  SwCamera cameras[8];
  gboolean has_hole = FALSE;

  if (kept->pixels > 0 && kept->tick <= range.first && !seeks_worst (search, &range))
    return TRUE;

  guint n_cameras = get_corners (search, &range, cameras);
  gboolean is_proved
      = sw_cover_prove (search->cover, cameras, n_cameras, range.first, range.last, NULL);

  /* A proof that spares seams may take two side by side, so the outermost views get a look. */
  if (is_proved && !(range.is_root && search->options->spares_seams))
    return TRUE;

  for (guint i = 0;
       i < n_cameras && !is_over (search) && (!has_hole || seeks_worst (search, &range)); i++)
    has_hole |= inspect (search, range.zone, cameras[i], range.first);
  if (has_hole || is_proved)
    return TRUE;

  range.is_root = FALSE;
  if (divide_time (search, &range, cameras, n_cameras)
      || halve_camera (search, range, cameras, n_cameras))
    return FALSE;

  /* The corners stand for all of so small a range, but only at its first tick. */
  if (range.first < range.last && !sw_history_is_recorded (search->cover->history))
    record_history (search);
  int middle = range.first + (range.last - range.first + 1) / 2;
  add_ticks (search, &range, range.first + 1, middle);
  add_ticks (search, &range, middle + 1, range.last);
  return TRUE;
}

static void
measure_speeds (Search *search)
{
  const SwStage *stage = search->cover->stage;
  SwFraming framing = sw_stage_get_framing (stage, search->cover->width, search->cover->height);

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double fastest = 1;

      for (guint i = 0; i < stage->n_layers; i++)
        if (sw_history_may_cover (search->cover->history, i))
          fastest = fmax (fastest, fabs (stage->layers[i].delta[axis]) * framing.half);
      search->speeds[axis] = framing.unit[axis] * fmin (fastest, MAX_SPEED);
    }
}

static void
add_roots (Search *search)
{
  guint n_slices = search->closest > search->widest ? ZOOM_SLICES : 1;
  const guint counts[N_DIMENSIONS] = { ZONES_ACROSS, ZONES_DOWN, n_slices };
  guint n_roots = G_N_ELEMENTS (search->zones) * n_slices;

  for (guint i = 0; i < n_roots; i++)
    {
      Range range = { .last = sw_history_get_last_tick (search->cover->history),
                      .share = 1.0 / n_roots,
                      .zone = i % G_N_ELEMENTS (search->zones),
                      .is_root = TRUE };

      for (guint dimension = 0, rest = i; dimension < N_DIMENSIONS; rest /= counts[dimension++])
        {
          range.low[dimension] = (double)(rest % counts[dimension]) / counts[dimension];
          range.high[dimension] = (rest % counts[dimension] + 1.0) / counts[dimension];
        }
      add_range (search, range);
    }
}

static SwHoleReport *
make_report (const Search *search)
{
  SwHoleReport *report = sw_hole_report_new (search->zones, G_N_ELEMENTS (search->zones));
  const SwCover *cover = search->cover;
  gboolean is_settled = search->ranges.length == 0;
  gboolean is_timeless
      = sw_history_get_last_tick (cover->history) == 0
        || (is_settled && !search->has_found && !sw_history_is_recorded (cover->history));

  report->width = cover->width;
  report->height = cover->height;
  report->last_tick = is_timeless ? SW_EVERY_TICK : sw_history_get_last_tick (cover->history);
  report->settled = is_settled ? 1 : CLAMP (search->settled, 0, 0.99);
  return report;
}

static void
inspect_start (Search *search)
{
  const SwCover *cover = search->cover;
  SwCamera start = sw_stage_get_start_view_at (cover->stage, cover->width, cover->height).camera;

  inspect (
      search, 0,
      (SwCamera){ sw_number_tidy (start.x), sw_number_tidy (start.y), sw_number_tidy (start.zoom) },
      0);
}

SwHoleReport *
sw_holes_search_cover (SwCover *cover, const SwHoleOptions *options, gboolean wants_any)
{
  gint64 budget = get_allowance (options);
  g_autoptr (GHashTable) inspected = sw_digest_set_new ();
  Search search
      = { cover, options, wants_any, .max_work = cover->work + budget, .inspected = inspected };

  cover->seam = (SwSeamRule){ options->spares_seams ? sw_seam_get_thickness (cover->width) : 0,
                              options->strict_side };
  sw_stage_get_zoom_range (cover->stage, &search.widest, &search.closest);
  measure_speeds (&search);
  add_roots (&search);
  while (search.ranges.length > 0 && !is_over (&search))
    {
      g_autofree Range *range = g_queue_pop_head (&search.ranges);
      gboolean is_settled = examine (&search, *range);

      search.settled += is_settled ? range->share : 0;
      double spent = 1 - (double)(search.max_work - cover->work) / (double)budget;
      show_progress (&search, fmin (1, fmax (spent, search.settled * search.settled)));
    }
  if (!wants_any && !search.has_found && !options->keeps_to_usual_reach)
    inspect_start (&search);

  SwHoleReport *report = make_report (&search);
  g_queue_clear_full (&search.ranges, g_free);
  return report;
}

SwCover *
sw_holes_prepare (const SwStage *stage, SwSpriteBank *sprites, const SwHoleOptions *options)
{
  SwView own = sw_stage_get_start_view (stage);
  SwHistory *history = sw_history_new (stage, sprites, efforts[options->effort].ticks,
                                       efforts[options->effort].states);

  if (options->max_pixels > 0)
    sw_history_limit (history, options->max_pixels);
  return sw_cover_new (stage, sprites, history, options->width > 0 ? options->width : own.width,
                       options->height > 0 ? options->height : own.height);
}

const char *
sw_holes_get_obstacle (const SwStage *stage, SwSpriteBank *sprites)
{
  gboolean has_other_art = sw_stage_has_model (stage);

  for (guint i = 0; i < stage->n_layers; i++)
    has_other_art |= stage->layers[i].type == SW_LAYER_VIDEO;
  if (has_other_art)
    return _("A stage with a 3D model or a video cannot be searched for holes.");
  return sprites ? NULL : _("A stage cannot be searched for holes without its sprites.");
}
