#include "model/render/draw-item.h"

/* Beyond these, doubles no longer place a copy to a fraction of a pixel. */
#define MAX_COORDINATE 1e12
#define MIN_STEP 1e-4

/* Copies are thinned out once they cost more than this many plain layers would. Starting a copy's
 * row costs about as much as drawing ROW_COST pixels. */
#define MAX_DEPTH 1024
#define ROW_COST 100

#define MAX_DRAWS 16

/* What is nearer to the eye than this is drawn without bounds. */
#define MIN_DISTANCE 1e-3

static double
get_distance (const SwTurn *turn, double u, double v)
{
  return turn->origin.w + u * turn->across.w + v * turn->down.w;
}

static SwPoint
project (const SwTurn *turn, double u, double v)
{
  double w = fmax (get_distance (turn, u, v), MIN_DISTANCE);

  return (SwPoint){
    turn->eye.x + (turn->origin.x + u * turn->across.x + v * turn->down.x - turn->eye.x) / w,
    turn->eye.y + (turn->origin.y + u * turn->across.y + v * turn->down.y - turn->eye.y) / w,
  };
}

void
sw_draw_item_get_outline (const SwDrawItem *item, SwPoint corners[4])
{
  for (int i = 0; i < 4; i++)
    {
      gboolean is_right = i == 1 || i == 2, is_low = i >= 2;
      const SwEdge *edge = is_low ? &item->bottom : &item->top;
      const SwBitmap *bitmap = item->sprite->bitmap;

      corners[i] = item->is_turned
                       ? project (&item->turn, is_right * bitmap->width, is_low * bitmap->height)
                       : (SwPoint){ edge->x + is_right * edge->width, edge->y };
    }
}

gboolean
sw_draw_item_is_upright (const SwDrawItem *item)
{
  return !item->is_turned && item->top.x == item->bottom.x && item->top.width == item->bottom.width;
}

gboolean
sw_draw_item_is_plain (const SwDrawItem *item)
{
  return item->passes[0].dimming >= 1;
}

static gboolean
is_usable (double coordinate)
{
  return fabs (coordinate) < MAX_COORDINATE;
}

static gboolean
measure_extent (SwDrawItem *item)
{
  SwPoint corners[4];
  SwBox *box = &item->extent;

  sw_draw_item_get_outline (item, corners);
  *box = (SwBox){ INFINITY, INFINITY, -INFINITY, -INFINITY };
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      if (!is_usable (corners[i].x) || !is_usable (corners[i].y))
        return FALSE;
      *box = (SwBox){ MIN (box->left, corners[i].x), MIN (box->top, corners[i].y),
                      MAX (box->right, corners[i].x), MAX (box->bottom, corners[i].y) };
    }
  return box->left < box->right && box->top < box->bottom;
}

/* In perspective, a copy is not just the first one moved along. */
static gboolean
has_unlike_copies (const SwDrawItem *item)
{
  return item->is_turned && !item->turn.eye_follows
         && (item->copies[SW_X].last > item->copies[SW_X].first
             || item->copies[SW_Y].last > item->copies[SW_Y].first);
}

/* Widens `low`..`high`, the extent of copy 0, to that of all copies. */
static void
spread (SwCopies copies, double step, double other_step, double *low, double *high)
{
  double least = MIN (step, other_step), most = MAX (step, other_step);

  *low += fmin (copies.first * (copies.first < 0 ? most : least),
                copies.last * (copies.last < 0 ? most : least));
  *high += fmax (copies.first * (copies.first < 0 ? least : most),
                 copies.last * (copies.last < 0 ? least : most));
}

/* How many copies lie over one another. */
static double
get_depth (SwCopies copies, double size, double step)
{
  return fmax (1, fmin (copies.last - copies.first + 1, fabs (size / step)));
}

static void
thin_out (SwDrawItem *item)
{
  double width = item->is_turned ? item->extent.right - item->extent.left : item->top.width;
  double depth[] = {
    get_depth (item->copies[SW_X], width, item->top.step),
    get_depth (item->copies[SW_Y], item->extent.bottom - item->extent.top, item->row_step),
  };
  double allowed = MAX_DEPTH / (1 + ROW_COST / CLAMP (fabs (width), 1, ROW_COST));

  /* A turned copy is tried on each row even if it is too small to have a pixel. */
  if (item->is_turned && item->copies[SW_X].last > item->copies[SW_X].first)
    depth[SW_X] = fmax (depth[SW_X], allowed / fabs (item->top.step));

  while (depth[SW_X] * depth[SW_Y] > allowed)
    {
      SwAxis axis = depth[SW_X] > depth[SW_Y] ? SW_X : SW_Y;

      depth[axis] /= 2;
      item->stride[axis] *= 2;
    }
}

gboolean
sw_draw_item_finish (SwDrawItem *item, SwBox clip)
{
  const double steps[] = { fmax (fabs (item->top.step), fabs (item->bottom.step)), item->row_step };

  if (item->sprite->bitmap->width < 1 || item->sprite->bitmap->height < 1 || !measure_extent (item))
    return FALSE;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      if (!(item->copies[axis].first <= item->copies[axis].last))
        return FALSE;
      if (!is_usable (steps[axis]) || fabs (steps[axis]) < MIN_STEP)
        item->copies[axis] = item->on_screen[axis] = (SwCopies){ 0, 0 };
      item->stride[axis] = 1;
    }
  if (item->copies[SW_X].first == 0 && item->copies[SW_X].last == 0)
    item->top.step = item->bottom.step = 0;
  if (item->copies[SW_Y].first == 0 && item->copies[SW_Y].last == 0)
    item->row_step = 0;
  if (has_unlike_copies (item))
    {
      memcpy (item->copies, item->on_screen, sizeof item->copies);
      item->extent = (SwBox){ -MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE };
    }

  SwBox box = item->extent;
  spread (item->copies[SW_X], item->top.step, item->bottom.step, &box.left, &box.right);
  spread (item->copies[SW_Y], item->row_step, item->row_step, &box.top, &box.bottom);
  box = (SwBox){ fmax (floor (box.left), clip.left), fmax (floor (box.top), clip.top),
                 fmin (ceil (box.right), clip.right), fmin (ceil (box.bottom), clip.bottom) };
  if (box.left >= box.right || box.top >= box.bottom)
    return FALSE;

  item->bounds = (cairo_rectangle_int_t){ (int)box.left, (int)box.top, (int)(box.right - box.left),
                                          (int)(box.bottom - box.top) };
  item->n_draws = MIN (item->n_draws, MAX_DRAWS);
  thin_out (item);
  return TRUE;
}

const SwTexture *
sw_draw_item_get_texture (const SwDrawItem *item)
{
  if (!item->texture)
    ((SwDrawItem *)item)->texture = sw_texture_get (item->sprite);
  return item->texture;
}
