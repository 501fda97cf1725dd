#include "model/sprites/artwork.h"

#include <math.h>

#include "model/common/file-name.h"
#include "model/sprites/picture.h"

#define TICKS_PER_SECOND 60
#define USUAL_SECONDS 0.1

SwArtwork *
sw_artwork_new (const char *name)
{
  SwArtwork *artwork = g_atomic_rc_box_new0 (SwArtwork);

  artwork->name = g_strdup (name);
  artwork->frames = g_array_new (FALSE, FALSE, sizeof (SwArtworkFrame));
  g_array_set_clear_func (artwork->frames, (GDestroyNotify)sw_sprite_clear);
  return artwork;
}

SwArtwork *
sw_artwork_ref (const SwArtwork *artwork)
{
  return g_atomic_rc_box_acquire ((SwArtwork *)artwork);
}

static void
artwork_clear (gpointer data)
{
  SwArtwork *artwork = data;

  g_free (artwork->name);
  g_array_unref (artwork->frames);
}

void
sw_artwork_unref (SwArtwork *artwork)
{
  g_atomic_rc_box_release_full (artwork, artwork_clear);
}

GPtrArray *
sw_artworks_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)sw_artwork_unref);
}

void
sw_artwork_add_frame (SwArtwork *artwork, const SwSprite *sprite, double seconds)
{
  SwArtworkFrame frame = { sw_sprite_copy (sprite), seconds };

  g_array_append_val (artwork->frames, frame);
}

SwSprite *
sw_artwork_get_sprite (const SwArtwork *artwork, guint frame)
{
  return &g_array_index (artwork->frames, SwArtworkFrame, frame).sprite;
}

gboolean
sw_artwork_is_opaque (const SwArtwork *artwork)
{
  for (guint i = 0; i < artwork->frames->len; i++)
    if (!sw_picture_is_opaque (sw_artwork_get_sprite (artwork, i)))
      return FALSE;
  return TRUE;
}

int
sw_artwork_get_ticks (const SwArtwork *artwork, guint frame)
{
  double start = 0, end = 0;

  for (guint i = 0; i <= frame; i++)
    {
      double seconds = g_array_index (artwork->frames, SwArtworkFrame, i).seconds;

      start = end;
      end += (seconds > 0 ? seconds : USUAL_SECONDS) * TICKS_PER_SECOND;
    }
  return MAX (1, (int)(round (end) - round (start)));
}

/* The name without its closing number, or NULL if the artwork cannot be one frame of many. */
static char *
dup_stem (const SwArtwork *artwork)
{
  g_auto (GStrv) parts = g_regex_split_simple ("[-_. (]*[0-9]+\\)?$", artwork->name, 0, 0);

  return artwork->frames->len == 1 && g_strv_length (parts) == 2 ? g_strdup (parts[0]) : NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return sw_names_compare ((*(SwArtwork **)a)->name, (*(SwArtwork **)b)->name);
}

static SwArtwork *
join (GPtrArray *series)
{
  g_ptr_array_sort (series, compare_names);

  const SwArtwork *first = series->pdata[0];
  g_autofree char *stem = dup_stem (first);
  SwArtwork *joined = sw_artwork_new (*stem ? stem : first->name);

  for (guint i = 0; i < series->len; i++)
    sw_artwork_add_frame (joined, sw_artwork_get_sprite (series->pdata[i], 0), 0);
  return joined;
}

GPtrArray *
sw_artworks_join_numbered (GPtrArray *artworks)
{
  g_autoptr (GPtrArray) all_series
      = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GHashTable) by_stem = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *joined = sw_artworks_new ();

  for (guint i = 0; i < artworks->len; i++)
    {
      g_autofree char *stem = dup_stem (artworks->pdata[i]);
      GPtrArray *series = stem ? g_hash_table_lookup (by_stem, stem) : NULL;

      if (!series)
        g_ptr_array_add (all_series, series = g_ptr_array_new ());
      if (stem)
        g_hash_table_insert (by_stem, g_steal_pointer (&stem), series);
      g_ptr_array_add (series, artworks->pdata[i]);
    }
  for (guint i = 0; i < all_series->len; i++)
    {
      GPtrArray *series = all_series->pdata[i];

      g_ptr_array_add (joined, series->len > 1 ? join (series) : sw_artwork_ref (series->pdata[0]));
    }
  return joined;
}

gboolean
sw_artwork_get_number (const SwArtwork *artwork, SwSpriteNumber *number)
{
  g_auto (GStrv) parts = g_strsplit_set (artwork->name, "-_,", -1);
  guint64 group, index;

  if (g_strv_length (parts) != 2
      || !g_ascii_string_to_unsigned (parts[0], 10, 0, G_MAXUINT16, &group, NULL)
      || !g_ascii_string_to_unsigned (parts[1], 10, 0, G_MAXUINT16, &index, NULL))
    return FALSE;
  *number = (SwSpriteNumber){ (int)group, (int)index };
  return TRUE;
}

gboolean
sw_artworks_are_exported (GPtrArray *artworks)
{
  for (guint i = 0; i < artworks->len; i++)
    if (sw_artwork_get_number (artworks->pdata[i], &(SwSpriteNumber){ 0 }))
      return TRUE;
  return FALSE;
}
