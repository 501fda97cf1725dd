#include "model/render/rows.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

/* Only these functions use AVX-512, so the program still runs on processors without it. The
 * arithmetic is explained in rows-avx2.c. */
#define AVX512 __attribute__ ((target ("avx512f,avx512bw,avx512vbmi,bmi2")))
#define INLINE AVX512 __attribute__ ((always_inline)) static inline
#define LANES 16
#define BYTE_LANES 64

typedef __m512i Vector;

INLINE Vector
load (const void *bytes)
{
  return _mm512_loadu_si512 (bytes);
}

/* Runs `STORE` for each vector of a row, from pixel `i` on and with `lanes` in use. The whole
 * vectors have a loop of their own, in which the compiler leaves the masks out. */
#define FOR_EACH_PART(count, STORE)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    int i = 0;                                                                                     \
    __mmask16 lanes = G_MAXUINT16;                                                                 \
    for (; i + LANES <= (count); i += LANES)                                                       \
      (STORE);                                                                                     \
    lanes = _bzhi_u32 (G_MAXUINT16, (count)-i);                                                    \
    if (lanes)                                                                                     \
      (STORE);                                                                                     \
  }                                                                                                \
  G_STMT_END

#define PART(row) _mm512_maskz_loadu_epi32 (lanes, (row) + i)
#define SET_EACH_PART(row, count, RESULT)                                                          \
  FOR_EACH_PART (count, _mm512_mask_storeu_epi32 ((row) + i, lanes, RESULT))

INLINE Vector
look_up_channel (const guint8 *levels, Vector indices)
{
  const Vector *table = (const Vector *)levels;

  return _mm512_mask_blend_epi8 (
      _mm512_movepi8_mask (indices),
      _mm512_permutex2var_epi8 (load (table), indices, load (table + 1)),
      _mm512_permutex2var_epi8 (load (table + 2), indices, load (table + 3)));
}

/* Each channel of a palette fits in four vectors, so 64 pixels are looked up at once. */
AVX512 static void
look_up (SwPixel *out, const guint8 *indices, const SwPixelTable *table, int count)
{
  /* Unpacking works within quarters of a vector, which this order makes up for. */
  const Vector order = _mm512_setr_epi32 (0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);

  for (int i = 0; i < count; i += BYTE_LANES, out += BYTE_LANES)
    {
      __mmask64 lanes = _bzhi_u64 (G_MAXUINT64, MIN (count - i, BYTE_LANES));
      Vector some = _mm512_permutexvar_epi32 (order, _mm512_maskz_loadu_epi8 (lanes, indices + i));
      Vector blue = look_up_channel (table->channels[0], some);
      Vector green = look_up_channel (table->channels[1], some);
      Vector red = look_up_channel (table->channels[2], some);
      Vector alpha = look_up_channel (table->channels[3], some);
      Vector a = _mm512_unpacklo_epi8 (blue, green), b = _mm512_unpacklo_epi8 (red, alpha);
      Vector c = _mm512_unpackhi_epi8 (blue, green), d = _mm512_unpackhi_epi8 (red, alpha);

      _mm512_storeu_si512 ((Vector *)out, _mm512_unpacklo_epi16 (a, b));
      _mm512_storeu_si512 ((Vector *)out + 1, _mm512_unpackhi_epi16 (a, b));
      _mm512_storeu_si512 ((Vector *)out + 2, _mm512_unpacklo_epi16 (c, d));
      _mm512_storeu_si512 ((Vector *)out + 3, _mm512_unpackhi_epi16 (c, d));
    }
}

INLINE Vector
mix_vectors (Vector a, Vector b, Vector low_weights, Vector high_weights)
{
  const Vector sign = _mm512_set1_epi8 (-128);
  const Vector shift = _mm512_set1_epi16 (1 << (15 - SW_WEIGHT_BITS));
  Vector low = _mm512_maddubs_epi16 (low_weights, _mm512_unpacklo_epi8 (a ^ sign, b ^ sign));
  Vector high = _mm512_maddubs_epi16 (high_weights, _mm512_unpackhi_epi8 (a ^ sign, b ^ sign));

  return _mm512_packs_epi16 (_mm512_mulhrs_epi16 (low, shift), _mm512_mulhrs_epi16 (high, shift))
         ^ sign;
}

AVX512 static void
mix (SwPixel *out, const SwPixel *a, const SwPixel *b, guint weight, int count)
{
  Vector weights = _mm512_set1_epi16 ((short)(weight << 8 | (SW_FULL_WEIGHT - weight)));

  SET_EACH_PART (out, count, mix_vectors (PART (a), PART (b), weights, weights));
}

/* `places` have 8 bits after the point. A pair of weights is 255 · the second + the full weight. */
INLINE Vector
mix_at (Vector a, Vector b, Vector places)
{
  const Vector low = _mm512_set4_epi32 (0x05040504, 0x05040504, 0x01000100, 0x01000100);
  const Vector high = _mm512_set4_epi32 (0x0d0c0d0c, 0x0d0c0d0c, 0x09080908, 0x09080908);
  Vector weight = _mm512_srli_epi32 (places, 1) & _mm512_set1_epi32 (SW_FULL_WEIGHT - 1);
  Vector pair = _mm512_add_epi16 (_mm512_mullo_epi16 (weight, _mm512_set1_epi16 (255)),
                                  _mm512_set1_epi16 (SW_FULL_WEIGHT));

  return mix_vectors (a, b, _mm512_shuffle_epi8 (pair, low), _mm512_shuffle_epi8 (pair, high));
}

INLINE Vector
pick (const SwPixel *texels, Vector offsets, gboolean is_reduced)
{
  return is_reduced ? _mm512_permutex2var_epi32 (load (texels), offsets, load (texels + LANES))
                    : _mm512_permutexvar_epi32 (offsets, load (texels));
}

INLINE void
stretch_by (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count,
            gboolean is_linear, gboolean is_reduced)
{
  const Vector high_halves
      = _mm512_setr_epi32 (1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
  Vector some = _mm512_set1_epi64 (at)
                + _mm512_set1_epi64 (step) * _mm512_setr_epi64 (0, 1, 2, 3, 4, 5, 6, 7);
  Vector others = some + _mm512_set1_epi64 (LANES / 2 * step);
  Vector stride = _mm512_set1_epi64 (LANES * step);
  gint64 lowest = step < 0 ? at + (LANES - 1) * step : at;

  for (int i = 0; i < count; i += LANES, lowest += LANES * step, some += stride, others += stride)
    {
      int first = (int)MAX (lowest >> SW_FIXED_BITS, 0);
      Vector places = _mm512_permutex2var_epi32 (some, high_halves, others);
      Vector offsets = _mm512_sub_epi32 (_mm512_srai_epi32 (places, SW_FIXED_BITS - 32),
                                         _mm512_set1_epi32 (first));
      Vector texels = pick (line + first, offsets, is_reduced);

      if (is_linear)
        texels = mix_at (texels, pick (line + first + 1, offsets, is_reduced), places);
      if (i + LANES <= count)
        _mm512_storeu_si512 (out + i, texels);
      else
        _mm512_mask_storeu_epi32 (out + i, _bzhi_u32 (G_MAXUINT16, count - i), texels);
    }
}

INLINE void
stretch (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count, gboolean is_linear)
{
  SwStretchFunc plain = is_linear ? sw_plain_rows.stretch_linear : sw_plain_rows.stretch_nearest;

  if (ABS (step) > SW_FIXED_ONE * (2 * LANES - 1) / (LANES - 1))
    plain (out, line, at, step, count);
  else if (ABS (step) > SW_FIXED_ONE)
    stretch_by (out, line, at, step, count, is_linear, TRUE);
  else
    stretch_by (out, line, at, step, count, is_linear, FALSE);
}

AVX512 static void
stretch_nearest (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count)
{
  stretch (out, line, at, step, count, FALSE);
}

AVX512 static void
stretch_linear (SwPixel *out, const SwPixel *line, gint64 at, gint64 step, int count)
{
  stretch (out, line, at, step, count, TRUE);
}

INLINE Vector
weigh_vector (Vector pixels, Vector factors, Vector least_alpha, Vector flat_alpha)
{
  const Vector zero = _mm512_setzero_si512 ();

  pixels = _mm512_max_epu8 (pixels, least_alpha);
  pixels |= _mm512_maskz_mov_epi8 (_mm512_test_epi8_mask (pixels, pixels), flat_alpha);
  return _mm512_packus_epi16 (
      _mm512_mulhrs_epi16 (_mm512_slli_epi16 (_mm512_unpacklo_epi8 (pixels, zero), 7), factors),
      _mm512_mulhrs_epi16 (_mm512_slli_epi16 (_mm512_unpackhi_epi8 (pixels, zero), 7), factors));
}

AVX512 static void
weigh (SwPixel *out, const SwPixel *in, SwWeights weights, int count)
{
  Vector factors = _mm512_set1_epi64 (sw_weights_get_factors (weights));
  Vector least_alpha = _mm512_set1_epi32 ((int)((guint)weights.least_alpha << 24));
  Vector flat_alpha = _mm512_set1_epi32 (weights.dims_flat ? (int)SW_OPAQUE : 0);

  SET_EACH_PART (out, count, weigh_vector (PART (in), factors, least_alpha, flat_alpha));
}

INLINE Vector
scale_levels (Vector levels, Vector shares)
{
  return _mm512_mulhi_epu16 (
      _mm512_add_epi16 (_mm512_mullo_epi16 (levels, shares), _mm512_set1_epi16 (128)),
      _mm512_set1_epi16 (257));
}

INLINE Vector
dim (Vector picture, Vector pixels)
{
  const Vector alphas = _mm512_broadcast_i32x4 (
      _mm_setr_epi8 (3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
  Vector kept = _mm512_shuffle_epi8 (~pixels, alphas);

  return scale_levels (picture & _mm512_set1_epi16 (0xff), kept)
         | _mm512_slli_epi16 (scale_levels (_mm512_srli_epi16 (picture, 8), kept), 8);
}

AVX512 static void
lay_copy (SwPixel *picture, const SwPixel *in, int count)
{
  SET_EACH_PART (picture, count, PART (in));
}

AVX512 static void
lay_masked (SwPixel *picture, const SwPixel *in, int count)
{
  FOR_EACH_PART (count, _mm512_mask_storeu_epi32 (
                            picture + i, _mm512_test_epi32_mask (PART (in), PART (in)), PART (in)));
}

AVX512 static void
lay_over (SwPixel *picture, const SwPixel *in, int count)
{
  SET_EACH_PART (picture, count, _mm512_adds_epu8 (dim (PART (picture), PART (in)), PART (in)));
}

AVX512 static void
lay_add (SwPixel *picture, const SwPixel *in, int count)
{
  SET_EACH_PART (picture, count, _mm512_adds_epu8 (PART (picture), PART (in)));
}

AVX512 static void
lay_subtract (SwPixel *picture, const SwPixel *in, int count)
{
  const Vector opaque = _mm512_set1_epi32 ((int)SW_OPAQUE);

  SET_EACH_PART (picture, count,
                 _mm512_subs_epu8 (dim (PART (picture), PART (in)), PART (in)) | opaque);
}

const SwRows *
sw_get_avx512_rows (void)
{
  static const SwRows rows = {
    "AVX-512",
    look_up,
    mix,
    stretch_nearest,
    stretch_linear,
    weigh,
    { lay_copy, lay_masked, lay_over, lay_add, lay_subtract },
  };

  return __builtin_cpu_supports ("avx512bw") && __builtin_cpu_supports ("avx512vbmi")
                 && __builtin_cpu_supports ("bmi2")
             ? &rows
             : NULL;
}

#else

const SwRows *
sw_get_avx512_rows (void)
{
  return NULL;
}

#endif
