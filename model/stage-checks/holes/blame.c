#include "model/stage-checks/holes/blame.h"

#define CLASSIC_WIDTH 320.0
#define MAX_SEAM_SHARE 0.03 /* of the screen */
#define MAX_BORDERS 2       /* a seam has a layer on either side */
#define MAX_SAMPLES 200     /* of the hole's border, on each side */

int
sw_seam_get_thickness (int screen_width)
{
  return 1 + (int)round (screen_width / CLASSIC_WIDTH);
}

typedef struct
{
  const guint8 *marks;
  int width, height, stride;
} Mask;

static Mask
get_mask (const SwHole *hole)
{
  return (Mask){ cairo_image_surface_get_data (hole->mask),
                 cairo_image_surface_get_width (hole->mask),
                 cairo_image_surface_get_height (hole->mask),
                 cairo_image_surface_get_stride (hole->mask) };
}

static gboolean
is_on_screen (const Mask *mask, int x, int y)
{
  return x >= 0 && y >= 0 && x < mask->width && y < mask->height;
}

static gboolean
is_bare (const Mask *mask, int x, int y)
{
  return mask->marks[(gsize)y * mask->stride + x] != 0;
}

static gboolean
has_square (const Mask *mask, SwBox extent, int side)
{
  g_autofree int *rows = g_new0 (int, mask->width); /* bare ones on end, by column */

  for (int y = (int)extent.top; y < extent.bottom; y++)
    for (int x = (int)extent.left, columns = 0; x < extent.right; x++)
      {
        rows[x] = is_bare (mask, x, y) ? rows[x] + 1 : 0;
        columns = rows[x] >= side ? columns + 1 : 0;
        if (columns == side)
          return TRUE;
      }
  return FALSE;
}

static gboolean
runs_along (const Mask *mask, SwBoxSide side, int length)
{
  gboolean is_upright = sw_box_side_get_axis (side) == SW_X;
  int x = side == SW_BOX_RIGHT ? mask->width - 1 : 0;
  int y = side == SW_BOX_BOTTOM ? mask->height - 1 : 0;

  for (int run = 0; is_on_screen (mask, x, y); x += !is_upright, y += is_upright)
    if ((run = is_bare (mask, x, y) ? run + 1 : 0) == length)
      return TRUE;
  return FALSE;
}

gboolean
sw_hole_is_seam (const SwHole *hole, SwBoxSide strict_side)
{
  Mask mask = get_mask (hole);
  int too_thick = sw_seam_get_thickness (mask.width) + 1;

  return hole->pixels <= MAX_SEAM_SHARE * mask.width * mask.height
         && (hole->pixels == 0 || !has_square (&mask, hole->extent, too_thick))
         && (strict_side == SW_BOX_NONE || !runs_along (&mask, strict_side, too_thick));
}

/* One side of one item, and the hole's border with it. */
typedef struct
{
  const SwDrawItem *item;
  SwBoxSide side;
  double length;
  SwPoint bare; /* a pixel of the hole beside it */
} Border;

static gboolean
is_deep (const Mask *mask, int x, int y, SwPoint out, int depth)
{
  for (int i = 0; i < depth; i++, x += (int)out.x, y += (int)out.y)
    if (!is_on_screen (mask, x, y) || !is_bare (mask, x, y))
      return FALSE;
  return TRUE;
}

/* Where the hole goes on `out` from a covered pixel. The seams that join a gap are left out. */
static GArray *
trace_border (const SwHole *hole, SwPoint out)
{
  Mask mask = get_mask (hole);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (SwPoint));
  int dx = (int)out.x, dy = (int)out.y;
  int depth = hole->kind == SW_HOLE_SEAM ? 1 : sw_seam_get_thickness (mask.width) + 1;

  for (int y = (int)hole->extent.top; y < hole->extent.bottom; y++)
    for (int x = (int)hole->extent.left; x < hole->extent.right; x++)
      if (is_on_screen (&mask, x - dx, y - dy) && !is_bare (&mask, x - dx, y - dy)
          && is_deep (&mask, x, y, out, depth))
        g_array_append_vals (points, &(SwPoint){ x + 0.5, y + 0.5 }, 1);
  return points;
}

/* The hindmost, as filling the screen is its job. */
static guint
find_cover (const SwDrawList *list, SwPoint point)
{
  guint i = 0;

  while (
      i < list->n_items
      && !(sw_draw_item_is_plain (&list->items[i]) && sw_draw_item_hits (&list->items[i], point)))
    i++;
  return i;
}

static void
measure_borders (const SwHole *hole, const SwDrawList *list, SwBoxSide side, Border *borders)
{
  SwPoint out = sw_box_side_get_direction (side);
  g_autoptr (GArray) points = trace_border (hole, out);
  guint step = points->len / MAX_SAMPLES + 1;

  for (guint i = 0; i < points->len; i += step)
    {
      SwPoint bare = g_array_index (points, SwPoint, i);
      guint index = find_cover (list, (SwPoint){ bare.x - out.x, bare.y - out.y });

      if (index < list->n_items)
        borders[index] = (Border){ &list->items[index], side, borders[index].length + step, bare };
    }
}

/* If the layer carries on beyond the hole, the gap is within it. */
static gboolean
ends_at (const Border *border, const Mask *mask)
{
  SwPoint out = sw_box_side_get_direction (border->side);

  for (SwPoint at = border->bare; at.x > 0 && at.y > 0 && at.x < mask->width && at.y < mask->height;
       at = (SwPoint){ at.x + out.x, at.y + out.y })
    if (sw_draw_item_hits (border->item, at))
      return FALSE;
  return TRUE;
}

static int
compare_borders (gconstpointer a, gconstpointer b)
{
  const Border *first = a, *second = b;

  return (first->length < second->length) - (first->length > second->length);
}

/* A layer that ends just short of a seam, hidden by those that border it, could also fill it. */
static guint
add_hidden_suspects (const SwHole *hole, const SwDrawList *list, SwLayerSide *suspects,
                     guint n_found, guint count)
{
  int reach = sw_seam_get_thickness (list->view.width);

  for (const SwDrawItem *item = list->items; item < list->items + list->n_items; item++)
    {
      const cairo_rectangle_int_t *bounds = &item->bounds;
      SwBox box = { bounds->x, bounds->y, bounds->x + bounds->width, bounds->y + bounds->height };
      SwBox near = { box.left - reach, box.top - reach, box.right + reach, box.bottom + reach };
      const double gaps[SW_N_BOX_SIDES] = {
        [SW_BOX_LEFT] = box.left - hole->extent.right,
        [SW_BOX_RIGHT] = hole->extent.left - box.right,
        [SW_BOX_TOP] = box.top - hole->extent.bottom,
        [SW_BOX_BOTTOM] = hole->extent.top - box.bottom,
      };

      for (SwBoxSide side = SW_BOX_LEFT; side < SW_N_BOX_SIDES && n_found < count; side++)
        if (fabs (gaps[side]) <= reach && sw_box_overlaps (near, hole->extent)
            && sw_draw_item_is_plain (item))
          suspects[n_found++] = (SwLayerSide){ item->layer, side };
    }
  return n_found;
}

guint
sw_hole_list_suspects (const SwHole *hole, SwScene *scene, SwLayerSide *suspects, guint count)
{
  Mask mask = get_mask (hole);
  g_autoptr (SwDrawList) list = sw_scene_place (
      scene, hole->tick, &(SwView){ hole->camera, mask.width, mask.height }, NULL);
  g_autoptr (GArray) borders = g_array_new (FALSE, TRUE, sizeof (Border));
  guint n_found = 0;

  g_array_set_size (borders, list->n_items * (SW_N_BOX_SIDES - 1));
  for (SwBoxSide side = SW_BOX_LEFT; side < SW_N_BOX_SIDES && list->n_items > 0; side++)
    measure_borders (hole, list, side,
                     &g_array_index (borders, Border, (gsize)(side - SW_BOX_LEFT) * list->n_items));
  g_array_sort (borders, compare_borders);

  for (; n_found < MIN (MIN (count, MAX_BORDERS), borders->len); n_found++)
    {
      const Border *border = &g_array_index (borders, Border, n_found);

      if (!border->item)
        break;

      gboolean ends = ends_at (border, &mask);
      /* Scraps of art in an empty screen are not at fault. */
      if (!ends && hole->pixels > (gint64)mask.width * mask.height / 2)
        break;
      suspects[n_found] = (SwLayerSide){ border->item->layer, ends ? border->side : SW_BOX_NONE };
    }
  return hole->kind == SW_HOLE_SEAM ? add_hidden_suspects (hole, list, suspects, n_found, count)
                                    : n_found;
}
