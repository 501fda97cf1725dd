#include "model/render/band.h"

/* A row is cut into at most 64 cells, so that a set of them is one word. A first walk, from the
 * front, finds the cells in which each sampler has pass that nothing nearer hides. A second, from
 * the back, draws only those. */
typedef guint64 Cells;

#define N_CELLS 64
#define ALL_CELLS G_MAXUINT64
#define CELL_GRAIN 8

/* Beyond this many spans, a band finds them again instead of keeping them. */
#define MAX_SPANS 8192

/* Some rows of one sampler that show the same pixels. */
typedef struct
{
  const SwSampler *sampler;
  int y, n_rows;
  Cells visible, solid;
  guint first_span, end_span; /* the same if they are not kept */
  double v;                   /* replaces that of the spans, if given */
} Stroke;

struct SwBand
{
  const SwRenderTarget *target;
  int cell_width;
  double cells_per_pixel;
  int top;
  Cells open[SW_BAND_HEIGHT]; /* not yet hidden */
  Stroke *strokes;
  guint n_strokes, room;
  guint n_spans;
  const Stroke *stroke; /* the one being painted */
  SwScratch scratch;
  SwSpan spans[MAX_SPANS];
};

SwBand *
sw_band_new (const SwRenderTarget *target)
{
  SwBand *band = g_new (SwBand, 1);

  band->strokes = NULL;
  band->room = 0;
  band->target = target;
  band->cell_width = CELL_GRAIN * (1 + (target->region.width - 1) / (N_CELLS * CELL_GRAIN));
  band->cells_per_pixel = 1.0 / band->cell_width;
  return band;
}

void
sw_band_free (SwBand *band)
{
  g_free (band->strokes);
  g_free (band);
}

static inline Cells
cells_between (int first, int end)
{
  return first < end ? ALL_CELLS >> (N_CELLS - (end - first)) << first : 0;
}

static inline int
find_cell (const SwBand *band, int x)
{
  return (int)((x - band->target->region.x + 0.5) * band->cells_per_pixel);
}

static inline Cells
cells_touching (const SwBand *band, int left, int right)
{
  return left < right ? cells_between (find_cell (band, left), find_cell (band, right - 1) + 1) : 0;
}

static inline Cells
cells_within (const SwBand *band, int left, int right)
{
  const cairo_rectangle_int_t *region = &band->target->region;
  gboolean reaches_end = right == region->x + region->width;

  return cells_between (find_cell (band, left + band->cell_width - 1),
                        reaches_end ? find_cell (band, right - 1) + 1 : find_cell (band, right));
}

/* Takes the first unbroken stretch out of `cells`, and gives its columns. */
static inline Cells
take_stretch (const SwBand *band, Cells *cells, int *left, int *right)
{
  const cairo_rectangle_int_t *region = &band->target->region;
  Cells rest = *cells & (*cells + (*cells & -*cells));
  Cells stretch = *cells ^ rest;

  *left = region->x + __builtin_ctzll (stretch) * band->cell_width;
  *right
      = region->x + MIN ((N_CELLS - __builtin_clzll (stretch)) * band->cell_width, region->width);
  *cells = rest;
  return stretch;
}

/* The cells that one row's runs touch or, if `is_solid`, fill. Filtering blurs a run's ends by half
 * a texel, and rounding by a little more. */
static inline Cells
map_runs (const SwBand *band, const SwSampler *sampler, const SwSpan *span, int row,
          gboolean is_solid)
{
  const SwTexture *texture = sampler->texture;
  const SwRuns *runs = is_solid ? &texture->solid : &texture->visible;
  const SwRun *run = runs->runs + runs->row_starts[row],
              *end = runs->runs + runs->row_starts[row + 1];
  double blur = (texture->pixels ? 0.51 : 0.01) * (is_solid ? -1 : 1);
  double scale = 1 / span->du, length = span->right - span->left;
  gboolean wraps = sampler->item->wraps && texture->pixels;
  Cells cells = 0;

  /* Ink on one side bleeds round to the other. */
  if (wraps && !is_solid && run < end && (run->start == 0 || end[-1].end == texture->width))
    return cells_touching (band, span->left, span->right);

  for (; run < end; run++)
    {
      double a = ((run->start == 0 && !wraps ? -G_MAXINT : run->start - blur) - span->u) * scale;
      double b
          = ((run->end == texture->width && !wraps ? G_MAXINT : run->end + blur) - span->u) * scale;
      double low = MIN (a, b), high = MAX (a, b);

      if (high < 0 || low >= length)
        continue;

      int left = span->left + (low < 0 ? 0 : (int)low + is_solid);
      int right = high >= length ? span->right : span->left + (int)high + 1;
      cells |= is_solid ? cells_within (band, left, right) : cells_touching (band, left, right);
    }
  return cells;
}

static void
scan_span (const SwBand *band, Stroke *stroke, const SwSpan *span)
{
  const SwSampler *sampler = stroke->sampler;
  int rows[2];

  if (!sampler->skips_clear || sampler->lay == SW_LAY_COPY || sampler->item->is_turned
      || span->right - span->left < band->cell_width)
    {
      stroke->visible |= cells_touching (band, span->left, span->right);
      if (sampler->lay == SW_LAY_COPY)
        stroke->solid |= cells_within (band, span->left, span->right);
      return;
    }

  gboolean has_two_rows
      = sw_texture_find_rows (sampler->texture, sw_is_given (stroke->v) ? stroke->v : span->v, rows)
        > 0;
  stroke->visible |= map_runs (band, sampler, span, rows[0], FALSE);
  if (has_two_rows)
    stroke->visible |= map_runs (band, sampler, span, rows[1], FALSE);
  if (sampler->hides_behind)
    stroke->solid |= map_runs (band, sampler, span, rows[0], TRUE)
                     & (has_two_rows ? map_runs (band, sampler, span, rows[1], TRUE) : ALL_CELLS);
}

static void
scan_stroke (SwBand *band, Stroke stroke)
{
  Cells *open = &band->open[stroke.y - band->top], showing = 0;

  for (guint i = stroke.first_span; i < stroke.end_span; i++)
    scan_span (band, &stroke, &band->spans[i]);
  for (int i = 0; i < stroke.n_rows; i++)
    {
      showing |= open[i];
      open[i] &= ~stroke.solid;
    }
  stroke.visible &= showing;
  if (!stroke.visible)
    return;

  if (band->n_strokes == band->room)
    {
      band->room = 2 * band->room + SW_BAND_HEIGHT;
      band->strokes = g_renew (Stroke, band->strokes, band->room);
    }
  band->strokes[band->n_strokes++] = stroke;
}

static void
walk_spans (SwBand *band, const Stroke *stroke, SwSpanFunc func)
{
  const cairo_rectangle_int_t *region = &band->target->region;

  sw_draw_item_foreach_span (stroke->sampler->item, stroke->y, region->x, region->x + region->width,
                             func, band);
}

static void
keep_span (const SwSpan *span, gpointer data)
{
  SwBand *band = data;

  if (band->n_spans < MAX_SPANS)
    band->spans[band->n_spans++] = *span;
}

/* Surveys the rows from `y` on that have the same spans, and returns their number. */
static int
scan_like_rows (SwBand *band, const SwSampler *sampler, int y, int limit)
{
  Stroke stroke = { sampler, y, 1, .first_span = band->n_spans, .v = SW_ABSENT };
  double vs[SW_BAND_HEIGHT];

  if (band->n_spans < MAX_SPANS)
    walk_spans (band, &stroke, keep_span);
  if (band->n_spans == MAX_SPANS)
    {
      scan_stroke (band, (Stroke){ sampler, y, 1, .visible = ALL_CELLS, .v = SW_ABSENT });
      return 1;
    }

  int count = sw_draw_item_count_like_rows (sampler->item, y, limit, vs);
  stroke.end_span = band->n_spans;
  if (count == 1)
    scan_stroke (band, stroke);

  /* An enlarged indexed sprite shows each of its rows several times. */
  for (int i = 0; count > 1 && i < count; i += stroke.n_rows)
    {
      stroke.y = y + i;
      stroke.v = vs[i];
      stroke.n_rows = 1;
      while (sampler->palette && i + stroke.n_rows < count
             && (int)vs[i + stroke.n_rows] == (int)vs[i])
        stroke.n_rows++;
      scan_stroke (band, stroke);
    }
  return count;
}

static void
scan_sampler (SwBand *band, const SwSampler *sampler, int bottom)
{
  const cairo_rectangle_int_t *bounds = &sampler->item->bounds;
  int y = MAX (band->top, bounds->y), end = MIN (bottom, bounds->y + bounds->height);
  Cells reach = y < end ? cells_touching (band, bounds->x, bounds->x + bounds->width) : 0;

  while (y < end)
    y += band->open[y - band->top] & reach ? scan_like_rows (band, sampler, y, end - y) : 1;
}

static inline SwPixel *
get_pixel (const SwRenderTarget *target, int x, int y)
{
  return (SwPixel *)(gpointer)(target->pixels + (gsize)(y - target->region.y) * target->stride)
         + (x - target->region.x);
}

static void
paint_span (const SwSpan *span, gpointer data)
{
  SwBand *band = data;
  const Stroke *stroke = band->stroke;
  const SwSampler *sampler = stroke->sampler;
  Cells cells = stroke->visible & cells_touching (band, span->left, span->right);

  while (cells)
    {
      int left, right;
      Cells stretch = take_stretch (band, &cells, &left, &right);
      SwLay lay = stretch & ~stroke->solid || stroke->end_span - stroke->first_span > 1
                      ? sampler->lay
                      : SW_LAY_COPY;

      right = MIN (right, span->right);
      for (left = MAX (left, span->left); left < right; left += SW_SAMPLER_WIDTH)
        {
          int count = MIN (right - left, SW_SAMPLER_WIDTH);
          const SwPixel *samples = sw_sampler_sample (sampler, span, left, count, &band->scratch);

          for (int i = 0; i < stroke->n_rows; i++)
            sampler->rows->lay[lay](get_pixel (band->target, left, stroke->y + i), samples, count);
        }
    }
}

static void
paint_stroke (SwBand *band, const Stroke *stroke)
{
  band->stroke = stroke;
  if (stroke->first_span == stroke->end_span)
    walk_spans (band, stroke, paint_span);
  for (guint i = stroke->first_span; i < stroke->end_span; i++)
    {
      if (sw_is_given (stroke->v))
        band->spans[i].v = stroke->v;
      paint_span (&band->spans[i], band);
    }
}

static void
clear_row (const SwBand *band, int y, Cells cells)
{
  while (cells)
    {
      int left, right;

      take_stretch (band, &cells, &left, &right);
      SwPixel *pixels = get_pixel (band->target, left, y), backdrop = band->target->backdrop;
      for (int i = 0; i < right - left; i++)
        pixels[i] = backdrop;
    }
}

void
sw_band_draw (SwBand *band, int index)
{
  const SwRenderTarget *target = band->target;
  const cairo_rectangle_int_t *region = &target->region;
  int top = region->y + index * SW_BAND_HEIGHT;
  int bottom = MIN (top + SW_BAND_HEIGHT, region->y + region->height);

  band->top = top;
  band->n_strokes = band->n_spans = 0;
  for (int y = top; y < bottom; y++)
    band->open[y - top] = cells_touching (band, region->x, region->x + region->width);
  for (guint i = target->n_samplers; i-- > 0;)
    scan_sampler (band, &target->samplers[i], bottom);

  for (int y = top; target->clears && y < bottom; y++)
    clear_row (band, y, band->open[y - top]);

  /* Samplers from the back, but each one's rows from the top, as memory is read faster forwards. */
  for (guint first = band->n_strokes, end = first; end > 0; end = first)
    {
      while (first > 0 && band->strokes[first - 1].sampler == band->strokes[end - 1].sampler)
        first--;
      for (guint i = first; i < end; i++)
        paint_stroke (band, &band->strokes[i]);
    }
}
