#include "model/render/compare.h"

#include "model/render/compositor.h"

/* A layer alone is drawn on this, against which every blend shows. */
#define TEST_BACKDROP 0x7b6d8f

static gboolean
pixels_differ (SwPixel a, SwPixel b)
{
  gboolean differ = FALSE;

  for (int shift = 0; shift < 24; shift += 8)
    differ |= abs ((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > SW_LEVEL_TOLERANCE;
  return differ;
}

static gpointer
get_row (cairo_surface_t *image, int y)
{
  return cairo_image_surface_get_data (image) + (gsize)y * cairo_image_surface_get_stride (image);
}

guint
sw_count_differences (cairo_surface_t *a, cairo_surface_t *b, cairo_surface_t *marks)
{
  int width = cairo_image_surface_get_width (a);
  g_autofree guint8 *spare = g_malloc (width);
  guint count = 0;

  if (marks)
    cairo_surface_flush (marks);
  for (int y = 0; y < cairo_image_surface_get_height (a); y++)
    {
      const SwPixel *row_a = get_row (a, y), *row_b = get_row (b, y);
      guint8 *row = marks ? get_row (marks, y) : spare;

      for (int x = 0; x < width; x++)
        {
          row[x] = pixels_differ (row_a[x], row_b[x]) ? G_MAXUINT8 : 0;
          count += row[x] & 1;
        }
    }
  if (marks)
    cairo_surface_mark_dirty (marks);
  return count;
}

/* An A8 image of where two lists of one region differ. */
static cairo_surface_t *
mark_differences (const SwDrawList *first, const SwDrawList *second, guint *count)
{
  int width = first->region.width, height = first->region.height;
  cairo_surface_t *a = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_surface_t *b = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_surface_t *marks = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);

  sw_composite (first, a);
  sw_composite (second, b);
  *count = sw_count_differences (a, b, marks);
  cairo_surface_destroy (a);
  cairo_surface_destroy (b);
  return marks;
}

static cairo_rectangle_int_t
unite (cairo_rectangle_int_t a, cairo_rectangle_int_t b)
{
  int left = MIN (a.x, b.x), top = MIN (a.y, b.y);

  return (cairo_rectangle_int_t){ left, top, MAX (a.x + a.width, b.x + b.width) - left,
                                  MAX (a.y + a.height, b.y + b.height) - top };
}

/* One of the items may be NULL. */
static guint
count_showing (SwDrawItem *a, SwDrawItem *b, cairo_surface_t *whole,
               const cairo_rectangle_int_t *whole_region)
{
  cairo_rectangle_int_t region = unite ((a ? a : b)->bounds, (b ? b : a)->bounds);
  guint count;
  cairo_surface_t *marks
      = mark_differences (&(SwDrawList){ region, a, a != NULL, .backdrop = TEST_BACKDROP },
                          &(SwDrawList){ region, b, b != NULL, .backdrop = TEST_BACKDROP }, &count);

  count = 0;
  for (int y = 0; y < region.height; y++)
    {
      const guint8 *own = get_row (marks, y),
                   *all = get_row (whole, region.y - whole_region->y + y);

      for (int x = 0; x < region.width; x++)
        count += own[x] & all[region.x - whole_region->x + x] & 1;
    }
  cairo_surface_destroy (marks);
  return count;
}

/* Of tiles, only the way to the nearest copy counts. */
static double
fold (double distance, double step)
{
  return step == 0 ? distance : remainder (distance, step);
}

static void
explain (SwLayerDifference *difference, const SwDrawItem *a, const SwDrawItem *b)
{
  if (!a || !b)
    {
      difference->kind = a ? SW_DIFFERS_ONLY_FIRST : SW_DIFFERS_ONLY_SECOND;
      return;
    }

  difference->shift = (SwPoint){ round (fold (b->top.x - a->top.x, b->top.step)),
                                 round (fold (b->top.y - a->top.y, b->row_step)) };
  if (a->sprite != b->sprite)
    difference->kind = SW_DIFFERS_SPRITE;
  else
    difference->kind
        = difference->shift.x != 0 || difference->shift.y != 0 ? SW_DIFFERS_PLACE : SW_DIFFERS_LOOK;
}

static GHashTable *
index_by_layer (const SwDrawList *list)
{
  GHashTable *items = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < list->n_items; i++)
    g_hash_table_insert (items, GUINT_TO_POINTER (list->items[i].layer), &list->items[i]);
  return items;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  guint first = ((const SwLayerDifference *)a)->n_pixels,
        second = ((const SwLayerDifference *)b)->n_pixels;

  return (first < second) - (first > second);
}

GArray *
sw_compare_layers (const SwDrawList *first, const SwDrawList *second, guint *n_pixels)
{
  GArray *differences = g_array_new (FALSE, FALSE, sizeof (SwLayerDifference));
  cairo_surface_t *marks = mark_differences (first, second, n_pixels);
  g_autoptr (GHashTable) firsts = index_by_layer (first), seconds = index_by_layer (second);

  for (guint i = 0; *n_pixels > 0 && i < first->n_items + second->n_items; i++)
    {
      gboolean is_first = i < first->n_items;
      SwLayerDifference difference
          = { (is_first ? &first->items[i] : &second->items[i - first->n_items])->layer };
      SwDrawItem *a = g_hash_table_lookup (firsts, GUINT_TO_POINTER (difference.layer));
      SwDrawItem *b = g_hash_table_lookup (seconds, GUINT_TO_POINTER (difference.layer));

      if (!is_first && a)
        continue;
      explain (&difference, a, b);
      difference.n_pixels = count_showing (a, b, marks, &first->region);
      if (difference.n_pixels > 0)
        g_array_append_val (differences, difference);
    }
  cairo_surface_destroy (marks);
  g_array_sort (differences, compare_sizes);
  return differences;
}
