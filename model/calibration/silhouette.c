#include "model/calibration/silhouette.h"

/* Art comes in blocks of two pixels, so a climb in single steps could stall between blocks. */
#define REACH 2

SwSilhouette
sw_silhouette_flip (const SwSilhouette *shape)
{
  SwSilhouette flipped = *shape;
  guint8 *solid = flipped.solid = g_malloc_n (shape->width, shape->height);

  for (int y = 0; y < shape->height; y++)
    for (int x = shape->width; x-- > 0;)
      *solid++ = shape->solid[y * shape->width + x];
  return flipped;
}

static SwOverlay
overlay_at (const SwSilhouette *moved, const SwSilhouette *fixed, int x, int y)
{
  int left = MAX (0, x), right = MIN (fixed->width, x + moved->width);
  int shared = 0;

  for (int row = MAX (0, y); row < MIN (fixed->height, y + moved->height); row++)
    {
      const guint8 *under = fixed->solid + (gsize)row * fixed->width;
      const guint8 *over = moved->solid + (gsize)(row - y) * moved->width;

      for (int column = left; column < right; column++)
        shared += under[column] & over[column - x];
    }
  return (SwOverlay){ (double)shared / (moved->area + fixed->area - shared), x, y };
}

/* Climbs from where their feet and middles meet. */
SwOverlay
sw_silhouette_overlay (const SwSilhouette *moved, const SwSilhouette *fixed)
{
  SwOverlay best
      = overlay_at (moved, fixed, (fixed->width - moved->width) / 2, fixed->height - moved->height);
  SwOverlay start;

  do
    {
      start = best;
      for (int distance = -REACH; distance <= REACH; distance++)
        {
          if (distance == 0)
            continue;

          SwOverlay across = overlay_at (moved, fixed, start.x + distance, start.y);
          SwOverlay down = overlay_at (moved, fixed, start.x, start.y + distance);

          best = across.likeness > best.likeness ? across : best;
          best = down.likeness > best.likeness ? down : best;
        }
    }
  while (best.likeness > start.likeness);
  return best;
}

static int
count_column (const SwSilhouette *shape, int x)
{
  int count = 0;

  for (int y = 0; x < shape->width && y < shape->height; y++)
    count += shape->solid[y * shape->width + x];
  return count;
}

int
sw_silhouette_find_densest_band (const SwSilhouette *shape, int width)
{
  int first = 0, last = 0, most = 0, held = 0;

  if (width >= shape->width || width <= 0)
    return shape->left + (shape->width - MAX (width, 0)) / 4 * 2;

  for (int x = 1 - width; x + width <= shape->width; x++)
    {
      held += count_column (shape, x + width - 1) - (x > 0 ? count_column (shape, x - 1) : 0);
      first = held > most ? x : first;
      last = held >= most ? x : last;
      most = MAX (most, held);
    }
  /* The middle one of those that tie, kept to the art's blocks of two pixels. */
  return shape->left + (first + last) / 4 * 2;
}
