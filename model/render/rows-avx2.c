#include "model/render/rows.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>
#include <string.h>

/* Only these functions use AVX2, so the program still runs on processors without it. */
#define AVX2 __attribute__ ((target ("avx2")))
#define INLINE AVX2 __attribute__ ((always_inline)) static inline
#define LANES 8

typedef __m256i Vector;

INLINE Vector
load (const SwPixel *pixels)
{
  return _mm256_loadu_si256 ((const Vector *)pixels);
}

INLINE void
store (SwPixel *pixels, Vector vector)
{
  _mm256_storeu_si256 ((Vector *)pixels, vector);
}

INLINE Vector
first_lanes (int count)
{
  return _mm256_cmpgt_epi32 (_mm256_set1_epi32 (count), _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7));
}

/* Sets `out` to `RESULT`, an expression in the vectors `x` and `y`, without passing the rows' ends.
 */
#define FOR_EACH_VECTOR(out, xs, ys, count, RESULT)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    int i = 0;                                                                                     \
    for (; i + LANES <= (count); i += LANES)                                                       \
      {                                                                                            \
        G_GNUC_UNUSED Vector x = load ((xs) + i), y = load ((ys) + i);                             \
        store ((out) + i, RESULT);                                                                 \
      }                                                                                            \
    if (i < (count))                                                                               \
      {                                                                                            \
        Vector rest = first_lanes ((count)-i);                                                     \
        G_GNUC_UNUSED Vector x = _mm256_maskload_epi32 ((const int *)(xs) + i, rest);              \
        G_GNUC_UNUSED Vector y = _mm256_maskload_epi32 ((const int *)(ys) + i, rest);              \
        _mm256_maskstore_epi32 ((int *)(out) + i, rest, RESULT);                                   \
      }                                                                                            \
  }                                                                                                \
  G_STMT_END

/* The colours of the two lowest bytes of `indices`, in turn across the vector. */
INLINE Vector
look_up_pair (const SwPixel *palette, guint64 indices)
{
  return _mm256_blend_epi32 (_mm256_set1_epi32 ((int)palette[indices & 0xff]),
                             _mm256_set1_epi32 ((int)palette[indices >> 8 & 0xff]), 0xaa);
}

/* Broadcasts and blends take half the time of a gather. */
AVX2 static void
look_up (SwPixel *out, const guint8 *indices, const SwPixelTable *table, int count)
{
  const SwPixel *palette = table->pixels;

  for (int i = 0; i < count; i += LANES)
    {
      guint64 eight;

      memcpy (&eight, indices + i, sizeof eight);
      Vector low = _mm256_blend_epi32 (look_up_pair (palette, eight),
                                       look_up_pair (palette, eight >> 16), 0xcc);
      Vector high = _mm256_blend_epi32 (look_up_pair (palette, eight >> 32),
                                        look_up_pair (palette, eight >> 48), 0xcc);
      store (out + i, _mm256_blend_epi32 (low, high, 0xf0));
    }
}

/* The weights are pairs of bytes, for `a` and for `b`. The multiplication takes one side signed, so
 * the levels are moved to -128..127 for it. */
INLINE Vector
mix_vectors (Vector a, Vector b, Vector low_weights, Vector high_weights)
{
  const Vector sign = _mm256_set1_epi8 (-128),
               shift = _mm256_set1_epi16 (1 << (15 - SW_WEIGHT_BITS));

  a = _mm256_xor_si256 (a, sign);
  b = _mm256_xor_si256 (b, sign);

  Vector low = _mm256_maddubs_epi16 (low_weights, _mm256_unpacklo_epi8 (a, b));
  Vector high = _mm256_maddubs_epi16 (high_weights, _mm256_unpackhi_epi8 (a, b));
  return _mm256_xor_si256 (
      _mm256_packs_epi16 (_mm256_mulhrs_epi16 (low, shift), _mm256_mulhrs_epi16 (high, shift)),
      sign);
}

AVX2 static void
mix (SwPixel *out, const SwPixel *a, const SwPixel *b, guint weight, int count)
{
  Vector weights = _mm256_set1_epi16 ((short)(weight << 8 | (SW_FULL_WEIGHT - weight)));

  FOR_EACH_VECTOR (out, a, b, count, mix_vectors (x, y, weights, weights));
}

/* `places` have 8 bits after the point. */
INLINE Vector
mix_at (Vector a, Vector b, Vector places)
{
  Vector weight
      = _mm256_and_si256 (_mm256_srli_epi32 (places, 1), _mm256_set1_epi32 (SW_FULL_WEIGHT - 1));
  Vector pair = _mm256_or_si256 (_mm256_slli_epi32 (weight, 8),
                                 _mm256_sub_epi32 (_mm256_set1_epi32 (SW_FULL_WEIGHT), weight));
  Vector twice = _mm256_or_si256 (pair, _mm256_slli_epi32 (pair, 16));

  return mix_vectors (a, b, _mm256_unpacklo_epi32 (twice, twice),
                      _mm256_unpackhi_epi32 (twice, twice));
}

/* Eight neighbouring pixels of an enlarged sprite come from one vector of texels, and those of one
 * reduced by up to half from two. */
INLINE Vector
pick (const SwPixel *texels, Vector offsets, gboolean is_reduced)
{
  Vector near = _mm256_permutevar8x32_epi32 (load (texels), offsets);

  if (!is_reduced)
    return near;
  return _mm256_blendv_epi8 (near, _mm256_permutevar8x32_epi32 (load (texels + LANES), offsets),
                             _mm256_cmpgt_epi32 (offsets, _mm256_set1_epi32 (LANES - 1)));
}

INLINE void
stretch_by (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count,
            gboolean is_linear, gboolean is_reduced)
{
  /* In the order that puts their high halves in a row. */
  Vector some = _mm256_setr_epi64x (at, at + step, at + 4 * step, at + 5 * step);
  Vector others = _mm256_add_epi64 (some, _mm256_set1_epi64x (2 * step));
  Vector stride = _mm256_set1_epi64x (LANES * step);
  gint64 lowest = step < 0 ? at + (LANES - 1) * step : at;

  for (int i = 0; i < count; i += LANES, lowest += LANES * step)
    {
      int first = (int)MAX (lowest >> SW_FIXED_BITS, 0);
      Vector places = _mm256_castps_si256 (_mm256_shuffle_ps (
          _mm256_castsi256_ps (some), _mm256_castsi256_ps (others), _MM_SHUFFLE (3, 1, 3, 1)));
      Vector offsets = _mm256_sub_epi32 (_mm256_srai_epi32 (places, SW_FIXED_BITS - 32),
                                         _mm256_set1_epi32 (first));
      Vector texels = pick (line + first, offsets, is_reduced);

      if (is_linear)
        texels = mix_at (texels, pick (line + first + 1, offsets, is_reduced), places);
      if (i + LANES <= count)
        store (out + i, texels);
      else
        _mm256_maskstore_epi32 ((int *)out + i, first_lanes (count - i), texels);
      some = _mm256_add_epi64 (some, stride);
      others = _mm256_add_epi64 (others, stride);
    }
}

INLINE void
stretch (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count, gboolean is_linear)
{
  if (ABS (step) <= SW_FIXED_ONE)
    stretch_by (out, line, at, step, count, is_linear, FALSE);
  else if (ABS (step) <= SW_FIXED_ONE * (2 * LANES - 1) / (LANES - 1))
    stretch_by (out, line, at, step, count, is_linear, TRUE);
  else
    (is_linear ? sw_plain_rows.stretch_linear : sw_plain_rows.stretch_nearest) (out, line, at, step,
                                                                                count);
}

AVX2 static void
stretch_nearest (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count)
{
  stretch (out, line, at, step, count, FALSE);
}

AVX2 static void
stretch_linear (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count)
{
  stretch (out, line, at, step, count, TRUE);
}

INLINE Vector
weigh_vector (Vector pixels, Vector factors, Vector least_alpha, Vector flat_alpha)
{
  const Vector zero = _mm256_setzero_si256 ();

  pixels = _mm256_max_epu8 (pixels, least_alpha);
  pixels = _mm256_or_si256 (pixels,
                            _mm256_andnot_si256 (_mm256_cmpeq_epi8 (pixels, zero), flat_alpha));
  return _mm256_packus_epi16 (
      _mm256_mulhrs_epi16 (_mm256_slli_epi16 (_mm256_unpacklo_epi8 (pixels, zero), 7), factors),
      _mm256_mulhrs_epi16 (_mm256_slli_epi16 (_mm256_unpackhi_epi8 (pixels, zero), 7), factors));
}

AVX2 static void
weigh (SwPixel *out, const SwPixel *in, SwWeights weights, int count)
{
  Vector factors = _mm256_set1_epi64x (sw_weights_get_factors (weights));
  Vector least_alpha = _mm256_set1_epi32 ((int)((guint)weights.least_alpha << 24));
  Vector flat_alpha = _mm256_set1_epi32 (weights.dims_flat ? (int)SW_OPAQUE : 0);

  FOR_EACH_VECTOR (out, in, in, count, weigh_vector (x, factors, least_alpha, flat_alpha));
}

INLINE Vector
scale_levels (Vector levels, Vector shares)
{
  return _mm256_mulhi_epu16 (
      _mm256_add_epi16 (_mm256_mullo_epi16 (levels, shares), _mm256_set1_epi16 (128)),
      _mm256_set1_epi16 (257));
}

INLINE Vector
dim (Vector picture, Vector pixels)
{
  const Vector alphas = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
  const Vector low_bytes = _mm256_set1_epi16 (0xff);
  Vector kept = _mm256_xor_si256 (_mm256_shuffle_epi8 (pixels, alphas), low_bytes);

  return _mm256_or_si256 (
      scale_levels (_mm256_and_si256 (picture, low_bytes), kept),
      _mm256_slli_epi16 (scale_levels (_mm256_srli_epi16 (picture, 8), kept), 8));
}

AVX2 static void
lay_copy (SwPixel *picture, const SwPixel *in, int count)
{
  memcpy (picture, in, count * sizeof *in);
}

AVX2 static void
lay_masked (SwPixel *picture, const SwPixel *in, int count)
{
  FOR_EACH_VECTOR (picture, picture, in, count,
                   _mm256_blendv_epi8 (x, y, _mm256_srai_epi32 (y, 31)));
}

AVX2 static void
lay_over (SwPixel *picture, const SwPixel *in, int count)
{
  FOR_EACH_VECTOR (picture, picture, in, count, _mm256_adds_epu8 (dim (x, y), y));
}

AVX2 static void
lay_add (SwPixel *picture, const SwPixel *in, int count)
{
  FOR_EACH_VECTOR (picture, picture, in, count, _mm256_adds_epu8 (x, y));
}

AVX2 static void
lay_subtract (SwPixel *picture, const SwPixel *in, int count)
{
  const Vector opaque = _mm256_set1_epi32 ((int)SW_OPAQUE);

  FOR_EACH_VECTOR (picture, picture, in, count,
                   _mm256_or_si256 (_mm256_subs_epu8 (dim (x, y), y), opaque));
}

const SwRows *
sw_get_avx2_rows (void)
{
  static const SwRows rows = {
    "AVX2",
    look_up,
    mix,
    stretch_nearest,
    stretch_linear,
    weigh,
    { lay_copy, lay_masked, lay_over, lay_add, lay_subtract },
  };

  return __builtin_cpu_supports ("avx2") ? &rows : NULL;
}

#else

const SwRows *
sw_get_avx2_rows (void)
{
  return NULL;
}

#endif
