#include "io/pictures/png-filters.h"

#include <stdlib.h>
#include <string.h>

static inline int
predict_paeth (int left, int above, int corner)
{
  int to_left = abs (above - corner), to_above = abs (left - corner);
  int to_corner = abs (left + above - 2 * corner);

  return to_left <= MIN (to_above, to_corner) ? left : to_above <= to_corner ? above : corner;
}

gboolean
sw_png_unfilter_row (guint8 *row, const guint8 *above, const guint8 *stored, gsize size, gsize step)
{
  const guint8 *differences = stored + 1, *left = row - step, *corner = above - step;

  switch (stored[0])
    {
    case SW_PNG_FILTER_NONE:
      memcpy (row, differences, size);
      return TRUE;
    case SW_PNG_FILTER_SUB:
      for (gsize i = 0; i < size; i++)
        row[i] = differences[i] + left[i];
      return TRUE;
    case SW_PNG_FILTER_UP:
      for (gsize i = 0; i < size; i++)
        row[i] = differences[i] + above[i];
      return TRUE;
    case SW_PNG_FILTER_AVERAGE:
      for (gsize i = 0; i < size; i++)
        row[i] = differences[i] + (left[i] + above[i]) / 2;
      return TRUE;
    case SW_PNG_FILTER_PAETH:
      for (gsize i = 0; i < size; i++)
        row[i] = differences[i] + predict_paeth (left[i], above[i], corner[i]);
      return TRUE;
    default:
      return FALSE;
    }
}

/* Every 64-bit x86 processor has SSE2. */
#ifdef __SSE2__

#include <emmintrin.h>

/* A pixel depends on the one to its left, so the pixels of a vector must come from different rows.
 * A strip of rows is restored together, each row a block of four pixels behind the one above it. */
#define LANES 4
#define STRIP_HEIGHT (2 * LANES)
#define MARGIN (STRIP_HEIGHT * LANES)

typedef __m128i Vector;

/* Four rows, one in each lane. */
typedef struct
{
  Vector uses_left, uses_above, uses_corner, uses_average;
  Vector left, corner;
} Lanes;

static inline Vector
load (const void *bytes)
{
  return _mm_loadu_si128 (bytes);
}

static inline void
transpose (Vector block[LANES])
{
  Vector a = _mm_unpacklo_epi32 (block[0], block[1]), b = _mm_unpacklo_epi32 (block[2], block[3]);
  Vector c = _mm_unpackhi_epi32 (block[0], block[1]), d = _mm_unpackhi_epi32 (block[2], block[3]);

  block[0] = _mm_unpacklo_epi64 (a, b);
  block[1] = _mm_unpackhi_epi64 (a, b);
  block[2] = _mm_unpacklo_epi64 (c, d);
  block[3] = _mm_unpackhi_epi64 (c, d);
}

static inline Vector
keep_if_twice (Vector a, Vector b)
{
  return a & _mm_cmpeq_epi8 (_mm_subs_epu8 (_mm_adds_epu8 (b, b), a), _mm_setzero_si128 ());
}

/* Paeth's rule comes to this: take the higher neighbour if it is at least twice as far above the
 * corner as the lower one is below it, the lower one likewise, and else the corner. With zeros for
 * the neighbours that they do not use, that is also None, Sub and Up. */
static inline Vector
restore_pixels (Lanes *lanes, Vector differences, Vector above)
{
  Vector a = lanes->left & lanes->uses_left, b = above & lanes->uses_above;
  Vector corner = lanes->corner & lanes->uses_corner;
  Vector rise = _mm_subs_epu8 (_mm_max_epu8 (a, b), corner);
  Vector fall = _mm_subs_epu8 (corner, _mm_min_epu8 (a, b));
  Vector average = ~_mm_avg_epu8 (~lanes->left, ~above) & lanes->uses_average;
  Vector sum = _mm_add_epi8 (_mm_add_epi8 (differences, corner), average);

  lanes->corner = above;
  lanes->left
      = _mm_sub_epi8 (_mm_add_epi8 (sum, keep_if_twice (rise, fall)), keep_if_twice (fall, rise));
  return lanes->left;
}

/* `first` is the block of the top row. Each next row's lies `stride` further, less one block. */
static inline void
restore_blocks (Lanes *lanes, guint32 *first, gsize stride)
{
  Vector block[LANES], above[LANES];

  for (int i = 0; i < LANES; i++)
    {
      block[i] = load (first + i * (stride - LANES));
      above[i] = load (first + i * (stride - LANES) - stride);
    }
  transpose (block);
  transpose (above);
  for (int i = 0; i < LANES; i++)
    block[i] = restore_pixels (lanes, block[i], above[i]);
  transpose (block);
  for (int i = 0; i < LANES; i++)
    _mm_storeu_si128 ((Vector *)(first + i * (stride - LANES)), block[i]);
}

static inline Lanes
start_lanes (const guint32 filters[LANES])
{
  Vector each = load (filters);
  Vector is_paeth = _mm_cmpeq_epi32 (each, _mm_set1_epi32 (SW_PNG_FILTER_PAETH));

  return (Lanes){
    .uses_left = is_paeth | _mm_cmpeq_epi32 (each, _mm_set1_epi32 (SW_PNG_FILTER_SUB)),
    .uses_above = is_paeth | _mm_cmpeq_epi32 (each, _mm_set1_epi32 (SW_PNG_FILTER_UP)),
    .uses_corner = is_paeth,
    .uses_average = _mm_cmpeq_epi32 (each, _mm_set1_epi32 (SW_PNG_FILTER_AVERAGE)),
  };
}

/* The margin on the left holds zeros, which every filter leaves as they are. The two halves of the
 * strip do not wait for each other, so the processor works on both at once. */
static void
restore_strip (guint32 *rows, gsize stride, int width, const guint32 filters[STRIP_HEIGHT])
{
  Lanes upper = start_lanes (filters), lower = start_lanes (filters + LANES);

  for (int x = 0; x < width + MARGIN - LANES; x += LANES)
    {
      restore_blocks (&lower, rows + x + LANES * (stride - LANES), stride);
      restore_blocks (&upper, rows + x, stride);
    }
}

/* Gives each pixel four bytes. The fourth of an RGB pixel means nothing. */
static void
widen_row (guint32 *row, const guint8 *bytes, int width, int n_channels)
{
  int x = 0;

  if (n_channels == sizeof *row)
    {
      memcpy (row, bytes, width * sizeof *row);
      return;
    }
  for (; x + LANES + 2 <= width; x += LANES, bytes += (gsize)3 * LANES)
    {
      Vector four = load (bytes);

      _mm_storeu_si128 ((Vector *)(row + x),
                        _mm_unpacklo_epi64 (_mm_unpacklo_epi32 (four, _mm_srli_si128 (four, 3)),
                                            _mm_unpacklo_epi32 (_mm_srli_si128 (four, 6),
                                                                _mm_srli_si128 (four, 9))));
    }
  for (; x < width; x++, bytes += 3)
    memcpy (row + x, bytes, 3);
}

gboolean
sw_png_unfilter_colours (guint8 *pixels, const guint8 *stored, int width, int height,
                         int n_channels, gboolean keeps_alpha)
{
  gsize stride = (width + 2 * MARGIN + LANES - 1) / LANES * (gsize)LANES;
  g_autofree guint32 *memory = g_new0 (guint32, (1 + STRIP_HEIGHT) * stride);
  guint32 *above = memory + (gsize)MARGIN, *rows = above + stride, *out = (gpointer)pixels;
  guint32 least_alpha = keeps_alpha && n_channels == sizeof *rows ? 0 : 0xff000000;

  for (int y = 0; y < height; y += STRIP_HEIGHT)
    {
      int n_rows = MIN (STRIP_HEIGHT, height - y);
      guint32 filters[STRIP_HEIGHT] = { SW_PNG_FILTER_NONE }, highest = SW_PNG_FILTER_NONE;

      for (int i = 0; i < n_rows; i++, stored += 1 + (gsize)width * n_channels)
        {
          filters[i] = stored[0];
          highest = MAX (highest, filters[i]);
          widen_row (rows + i * stride, stored + 1, width, n_channels);
        }
      if (highest > SW_PNG_FILTER_PAETH)
        return FALSE;
      if (highest > SW_PNG_FILTER_NONE)
        restore_strip (rows, stride, width, filters);
      for (int i = 0; i < n_rows; i++, out += width)
        for (int x = 0; x < width; x++)
          out[x] = rows[i * stride + x] | least_alpha;
      memcpy (above, rows + (STRIP_HEIGHT - 1) * stride, width * sizeof *rows);
    }
  return TRUE;
}

#endif
