#include "model/stage-checks/holes/silhouette.h"

#define WORD_BITS 64

/* Of the cache, for one search. */
#define CACHE_SHARE 8

struct SwSilhouettes
{
  gboolean hides_colour_zero;
  GHashTable *by_sprite[2]; /* unmasked, masked */
  gsize size;
};

static void
silhouette_free (gpointer data)
{
  SwCoverShape *silhouette = data;

  g_free (silhouette->bits);
  g_free (silhouette);
}

SwSilhouettes *
sw_silhouettes_new (gboolean hides_colour_zero)
{
  SwSilhouettes *silhouettes = g_new0 (SwSilhouettes, 1);

  silhouettes->hides_colour_zero = hides_colour_zero;
  for (guint i = 0; i < G_N_ELEMENTS (silhouettes->by_sprite); i++)
    silhouettes->by_sprite[i] = g_hash_table_new_full (NULL, NULL, NULL, sw_cached_unref);
  return silhouettes;
}

void
sw_silhouettes_free (SwSilhouettes *silhouettes)
{
  for (guint i = 0; i < G_N_ELEMENTS (silhouettes->by_sprite); i++)
    g_hash_table_unref (silhouettes->by_sprite[i]);
  g_free (silhouettes);
}

void
sw_silhouettes_trim (SwSilhouettes *silhouettes)
{
  if (silhouettes->size <= sw_cache_get_budget () / CACHE_SHARE)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (silhouettes->by_sprite); i++)
    g_hash_table_remove_all (silhouettes->by_sprite[i]);
  silhouettes->size = 0;
}

static gsize
measure (const SwCoverShape *silhouette)
{
  return silhouette->bits ? silhouette->row_words * silhouette->size[SW_Y] * sizeof (guint64) : 0;
}

static SwCoverShape *
silhouette_new (const SwBitmap *bitmap, gboolean is_solid)
{
  SwCoverShape *silhouette = g_new (SwCoverShape, 1);

  *silhouette
      = (SwCoverShape){ .size = { bitmap->width, bitmap->height },
                        .end = { is_solid * bitmap->width, is_solid * bitmap->height },
                        .digest = is_solid ? (guint)bitmap->width << 16 | bitmap->height : 0 };
  return silhouette;
}

typedef struct
{
  const SwBitmap *bitmap;
  SwIndexSet shown;
  guint8 shows[SW_PALETTE_SIZE];
} Tracing;

static guint64
read_word (const Tracing *tracing, const guint8 *pixels, gsize first, int count)
{
  gboolean is_indexed = tracing->bitmap->format == SW_PIXELS_INDEXED;
  guint64 word = 0;

  for (int i = 0; is_indexed && i < count; i++)
    word |= (guint64)tracing->shows[pixels[first + i]] << i;
  for (int i = 0; !is_indexed && i < count; i++)
    word |= (guint64)(((const SwColour *)pixels)[first + i].alpha != 0) << i;
  return word;
}

/* NULL if the sprite cannot be decoded. It makes no texture, which would crowd out the window's. */
static gpointer
trace (gconstpointer data)
{
  const Tracing *tracing = data;
  const SwBitmap *bitmap = tracing->bitmap;
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, NULL);

  if (!pixels)
    return NULL;

  SwCoverShape *silhouette = silhouette_new (bitmap, TRUE);
  int *first = silhouette->first, *end = silhouette->end;
  gboolean is_solid = TRUE;

  silhouette->shown = tracing->shown;
  silhouette->row_words = (bitmap->width + WORD_BITS - 1) / WORD_BITS;
  silhouette->bits = g_new (guint64, silhouette->row_words * bitmap->height);
  first[SW_X] = first[SW_Y] = G_MAXINT;
  end[SW_X] = end[SW_Y] = 0;

  guint64 *word = silhouette->bits;
  for (int y = 0; y < bitmap->height; y++)
    for (int x = 0; x < bitmap->width; x += WORD_BITS, word++)
      {
        int count = MIN (WORD_BITS, bitmap->width - x);

        *word = read_word (tracing, pixels, (gsize)y * bitmap->width + x, count);
        is_solid &= *word == G_MAXUINT64 >> (WORD_BITS - count);
        silhouette->digest = (guint)(((silhouette->digest ^ *word ^ *word >> 32)
                                      * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15))
                                     >> 32);
        if (*word == 0)
          continue;
        first[SW_X] = MIN (first[SW_X], x + __builtin_ctzll (*word));
        end[SW_X] = MAX (end[SW_X], x + WORD_BITS - __builtin_clzll (*word));
        first[SW_Y] = MIN (first[SW_Y], y);
        end[SW_Y] = y + 1;
      }
  if (is_solid)
    g_clear_pointer (&silhouette->bits, g_free);
  return sw_cached_init (silhouette, measure (silhouette), silhouette_free);
}

static SwCoverShape *
find_gaps (const SwSprite *sprite, gboolean hides_colour_zero)
{
  Tracing tracing = { sprite->bitmap };

  for (guint i = hides_colour_zero; sprite->palette && i < SW_PALETTE_SIZE; i++)
    if ((tracing.shows[i] = sprite->palette->colours[i].alpha != 0))
      sw_index_set_add (&tracing.shown, i);

  SwCoverShape *kept = sw_bitmap_ensure_form (sprite->bitmap, SW_FORM_SILHOUETTE, trace, &tracing);
  if (!kept || memcmp (&kept->shown, &tracing.shown, sizeof tracing.shown) == 0)
    return kept;

  /* The cache has the bitmap with another palette. */
  sw_cached_unref (kept);
  return trace (&tracing);
}

const SwCoverShape *
sw_silhouettes_get (SwSilhouettes *silhouettes, const SwSprite *sprite, gboolean is_masked)
{
  const SwBitmap *bitmap = sprite->bitmap;
  gboolean has_gaps
      = (is_masked && bitmap->format != SW_PIXELS_RGB) || sw_bitmap_get_refusal (bitmap);
  SwCoverShape *silhouette = g_hash_table_lookup (silhouettes->by_sprite[has_gaps], sprite);

  if (silhouette)
    return silhouette;
  if (has_gaps)
    silhouette = find_gaps (sprite, silhouettes->hides_colour_zero);
  if (!silhouette)
    silhouette = sw_cached_init (silhouette_new (bitmap, !has_gaps), 0, silhouette_free);
  silhouettes->size += measure (silhouette);
  g_hash_table_insert (silhouettes->by_sprite[has_gaps], (gpointer)sprite, silhouette);
  return silhouette;
}

int
sw_silhouette_count_rows (const SwCoverShape *silhouette, gboolean solid, int left, int right,
                          int row, int stop, int step)
{
  if (!silhouette->bits)
    return solid ? ABS (stop - row) : 0;

  int first = left / WORD_BITS, last = (right - 1) / WORD_BITS, y = row;
  guint64 wanted = solid ? G_MAXUINT64 : 0;
  guint64 head = G_MAXUINT64 << left % WORD_BITS;
  guint64 tail = G_MAXUINT64 >> (WORD_BITS - 1 - (right - 1) % WORD_BITS);

  if (first == last)
    head = tail = head & tail;
  for (; y != stop; y += step)
    {
      const guint64 *words = silhouette->bits + y * silhouette->row_words;
      guint64 odd = ((words[first] ^ wanted) & head) | ((words[last] ^ wanted) & tail);

      for (int i = first + 1; i < last; i++)
        odd |= words[i] ^ wanted;
      if (odd)
        break;
    }
  return ABS (y - row);
}
