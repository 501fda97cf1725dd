#include "model/stage-checks/holes/silhouette.h"

#include "model/render/texture.h"

#define WORD_BITS 64

struct SwSilhouettes
{
  gboolean hides_colour_zero;
  GHashTable *by_sprite[2]; /* unmasked, masked */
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
  SwSilhouettes *silhouettes = g_new (SwSilhouettes, 1);

  silhouettes->hides_colour_zero = hides_colour_zero;
  for (guint i = 0; i < G_N_ELEMENTS (silhouettes->by_sprite); i++)
    silhouettes->by_sprite[i] = g_hash_table_new_full (NULL, NULL, NULL, silhouette_free);
  return silhouettes;
}

void
sw_silhouettes_free (SwSilhouettes *silhouettes)
{
  for (guint i = 0; i < G_N_ELEMENTS (silhouettes->by_sprite); i++)
    g_hash_table_unref (silhouettes->by_sprite[i]);
  g_free (silhouettes);
}

static guint64
read_word (const SwTexture *texture, const guint8 *shows, gsize first, int count)
{
  guint64 word = 0;

  for (int i = 0; texture->indices && i < count; i++)
    word |= (guint64)shows[texture->indices[first + i]] << i;
  for (int i = 0; texture->pixels && i < count; i++)
    word |= (guint64)(sw_pixel_alpha (texture->pixels[first + i]) != 0) << i;
  return word;
}

static void
trace (SwCoverShape *silhouette, const SwSprite *sprite, gboolean hides_colour_zero)
{
  const SwTexture *texture = sw_texture_get (sprite);
  guint8 shows[SW_PALETTE_SIZE] = { 0 };
  int *first = silhouette->first, *end = silhouette->end;

  for (guint i = hides_colour_zero; sprite->palette && i < SW_PALETTE_SIZE; i++)
    shows[i] = sprite->palette->colours[i].alpha != 0;

  silhouette->row_words = (texture->width + WORD_BITS - 1) / WORD_BITS;
  silhouette->bits = g_new (guint64, silhouette->row_words * texture->height);
  first[SW_X] = first[SW_Y] = G_MAXINT;
  end[SW_X] = end[SW_Y] = 0;

  guint64 *word = silhouette->bits;
  for (int y = 0; y < texture->height; y++)
    for (int x = 0; x < texture->width; x += WORD_BITS, word++)
      {
        *word = read_word (texture, shows, (gsize)y * texture->width + x,
                           MIN (WORD_BITS, texture->width - x));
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

  silhouette = g_new (SwCoverShape, 1);
  *silhouette = (SwCoverShape){ .size = { bitmap->width, bitmap->height },
                                .end = { bitmap->width, bitmap->height },
                                .digest = (guint)bitmap->width << 16 | bitmap->height };
  if (has_gaps)
    trace (silhouette, sprite, silhouettes->hides_colour_zero);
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
