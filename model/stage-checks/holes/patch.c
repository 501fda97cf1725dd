#include "model/stage-checks/holes/patch.h"

#define SLACK 1e-3 /* of a pixel or a texel, whichever is less */

/* Copies that lie deeper than this may be thinned out when they are drawn. */
#define MAX_OVERLAP 8

/* In pixels. Smaller tiles are quicker to inspect than to reason about. */
#define MIN_STEP 0.25

static SwChart
get_chart (const SwDrawItem *item)
{
  const SwBitmap *bitmap = item->sprite->bitmap;

  return (SwChart){
    { item->top.x, item->bottom.x },
    { item->top.width / bitmap->width, item->bottom.width / bitmap->width },
    item->top.y,
    (item->bottom.y - item->top.y) / bitmap->height,
  };
}

static double
get_texel_size (const SwChart *chart, SwAxis axis)
{
  return axis == SW_X ? chart->texel_width[0] : chart->texel_height;
}

static double
get_step (const SwDrawItem *item, SwAxis axis)
{
  return axis == SW_X ? item->top.step : item->row_step;
}

/* The engine draws only the copies that it reckons to be on the screen. Whether those reach a whole
 * step beyond it, so that they will do wherever the layer is. */
static gboolean
has_copies_to_spare (const SwDrawItem *item, SwAxis axis)
{
  double step = get_step (item, axis), start = axis == SW_X ? item->top.x : item->top.y;
  double end = axis == SW_X ? start + item->top.width : item->bottom.y;
  SwCopies all = item->copies[axis], drawn = item->on_screen[axis];

  return (drawn.first == all.first || fmax (start, end) + drawn.first * step <= 0)
         && (drawn.last == all.last || fmin (start, end) + drawn.last * step >= item->screen[axis]);
}

static gboolean
find_copies (SwPatch *patch, const SwLayer *layer, const SwDrawItem *const *items, guint n_corners,
             SwAxis axis)
{
  SwCopies copies = items[0]->on_screen[axis];
  double pitch = get_step (items[0], axis) / get_texel_size (&patch->charts[0], axis);
  gboolean are_alike = TRUE, are_ample = TRUE;

  for (guint i = 0; i < n_corners; i++)
    {
      are_alike &= items[i]->on_screen[axis].first == copies.first
                   && items[i]->on_screen[axis].last == copies.last;
      are_ample &= layer->shows == SW_SHOWS_SPRITE || has_copies_to_spare (items[i], axis);
    }
  if (are_ample)
    copies = items[0]->copies[axis];

  patch->pitch[axis] = pitch == 0 ? patch->silhouette->size[axis] : fabs (pitch);
  patch->copies[axis] = pitch < 0 ? (SwCopies){ -copies.last, -copies.first } : copies;
  return (are_alike || are_ample) && copies.first <= copies.last
         && (pitch == 0 || fabs (get_step (items[0], axis)) >= MIN_STEP)
         && patch->pitch[axis] * MAX_OVERLAP >= patch->silhouette->size[axis];
}

/* An item's bounds also follow its own outline, which is no concern of the window's. */
static void
narrow_window (SwBox *window, const SwDrawItem *item)
{
  const cairo_rectangle_int_t *bounds = &item->bounds;
  const SwEdge *top = &item->top, *bottom = &item->bottom;
  double left = fmin (top->x + fmin (top->width, 0), bottom->x + fmin (bottom->width, 0));
  double right = fmax (top->x + fmax (top->width, 0), bottom->x + fmax (bottom->width, 0));

  if (bounds->x != floor (left))
    window->left = fmax (window->left, bounds->x);
  if (bounds->x + bounds->width != ceil (right))
    window->right = fmin (window->right, bounds->x + bounds->width);
  if (bounds->y != floor (fmin (top->y, bottom->y)))
    window->top = fmax (window->top, bounds->y);
  if (bounds->y + bounds->height != ceil (fmax (top->y, bottom->y)))
    window->bottom = fmin (window->bottom, bounds->y + bounds->height);
}

static gboolean
has_window (const SwLayer *layer)
{
  for (guint i = 0; i < G_N_ELEMENTS (layer->window); i++)
    if (sw_is_given (layer->window[i]) || sw_is_given (layer->mask_window[i]))
      return TRUE;
  return FALSE;
}

gboolean
sw_patch_init (SwPatch *patch, const SwLayer *layer, const SwDrawItem *const *items,
               guint n_corners, SwSilhouettes *silhouettes)
{
  double largest_texel = 1;

  patch->layer = items[0]->layer;
  patch->wobble[SW_X] = patch->wobble[SW_Y] = 0;
  patch->window = (SwBox){ -INFINITY, -INFINITY, INFINITY, INFINITY };
  patch->is_sheared = FALSE;
  for (guint i = 0; i < n_corners; i++)
    {
      const SwChart *chart = &patch->charts[i], *first = &patch->charts[0];

      patch->charts[i] = get_chart (items[i]);
      /* It must not pass through nothing between its edges, or between the corners. */
      if (items[i]->is_turned || !(chart->texel_width[0] * first->texel_width[0] > 0)
          || !(chart->texel_width[1] * first->texel_width[0] > 0)
          || !(chart->texel_height * first->texel_height > 0))
        return FALSE;
      largest_texel = MAX (largest_texel, fabs (chart->texel_width[1]));
      largest_texel = MAX (largest_texel, fabs (chart->texel_height));
      patch->is_sheared |= !sw_draw_item_is_upright (items[i]);
      if (has_window (layer))
        narrow_window (&patch->window, items[i]);
    }

  patch->slack = SLACK / largest_texel;
  patch->silhouette = sw_silhouettes_get (silhouettes, items[0]->sprite, items[0]->is_masked);
  return patch->silhouette->end[SW_Y] > 0 && find_copies (patch, layer, items, n_corners, SW_X)
         && find_copies (patch, layer, items, n_corners, SW_Y);
}

static gboolean
is_endless_on (const SwPatch *patch, SwAxis axis)
{
  return patch->copies[axis].last - patch->copies[axis].first > 1.5 * SW_ENDLESS;
}

gboolean
sw_patch_is_endless (const SwPatch *patch)
{
  return is_endless_on (patch, SW_X) || is_endless_on (patch, SW_Y);
}

/* From the layer's axis to copy 0, in texels. */
static double
get_lead (const SwChart *chart, SwPoint axis_point, SwAxis axis)
{
  return (axis == SW_X ? chart->x[0] - axis_point.x : chart->y - axis_point.y)
         / get_texel_size (chart, axis);
}

void
sw_patch_unfold (SwPatch *patch, const SwPoint *axes, guint n_corners)
{
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    for (guint i = 1; is_endless_on (patch, axis) && i < n_corners; i++)
      {
        SwChart *chart = &patch->charts[i];
        double fold = get_lead (&patch->charts[0], axes[0], axis) - get_lead (chart, axes[i], axis);
        double whole = round (fold / patch->pitch[axis]) * patch->pitch[axis];

        /* The tiles have jumped, so that any part of one may be anywhere. */
        if (fabs ((fold - whole) * get_texel_size (chart, axis)) > 1)
          patch->wobble[axis] = patch->pitch[axis];
        if (axis == SW_Y)
          chart->y += whole * chart->texel_height;
        for (int edge = 0; axis == SW_X && edge < 2; edge++)
          chart->x[edge] += whole * chart->texel_width[edge];
      }
}

void
sw_patch_add_wobble (SwPatch *patch, SwPoint pixels, double bottom_speed)
{
  const SwChart *chart = &patch->charts[0];
  double rows = fabs (pixels.y / chart->texel_height), lean = 0;

  for (guint i = 0; patch->is_sheared && i < 2; i++)
    lean = fmax (lean, fabs (chart->x[1] - chart->x[0]
                             + i * (chart->texel_width[1] - chart->texel_width[0])
                                   * patch->silhouette->size[SW_X]));
  patch->wobble[SW_Y] += rows;
  patch->wobble[SW_X] += (fabs (pixels.x) * fmax (1, fabs (bottom_speed))
                          + rows * lean / patch->silhouette->size[SW_Y])
                         / fmin (fabs (chart->texel_width[0]), fabs (chart->texel_width[1]));
}

/* Above and below its sprite, a sheared plane goes straight on. */
static void
get_row (const SwPatch *patch, const SwChart *chart, double row, double *x, double *texel_width)
{
  double share = patch->is_sheared ? CLAMP (row / patch->silhouette->size[SW_Y], 0, 1) : 0;

  *x = chart->x[0] + (chart->x[1] - chart->x[0]) * share;
  *texel_width = chart->texel_width[0] + (chart->texel_width[1] - chart->texel_width[0]) * share;
}

static inline void
widen (SwBox *box, double a, double b)
{
  box->left = MIN (box->left, MIN (a, b));
  box->right = MAX (box->right, MAX (a, b));
}

SwBox
sw_patch_to_screen (const SwPatch *patch, guint corner, SwBox box)
{
  const SwChart *chart = &patch->charts[corner];
  double a = chart->y + box.top * chart->texel_height;
  double b = chart->y + box.bottom * chart->texel_height, x, width;
  SwBox image = { INFINITY, MIN (a, b), -INFINITY, MAX (a, b) };

  for (int i = 0; i <= patch->is_sheared; i++)
    {
      get_row (patch, chart, i == 0 ? box.top : box.bottom, &x, &width);
      widen (&image, x + box.left * width, x + box.right * width);
    }
  return image;
}

SwBox
sw_patch_from_screen (const SwPatch *patch, guint corner, SwBox box)
{
  const SwChart *chart = &patch->charts[corner];
  double a = (box.top - chart->y) / chart->texel_height;
  double b = (box.bottom - chart->y) / chart->texel_height, x, width;
  SwBox image = { INFINITY, MIN (a, b), -INFINITY, MAX (a, b) };

  for (int i = 0; i <= patch->is_sheared; i++)
    {
      get_row (patch, chart, i == 0 ? a : b, &x, &width);
      widen (&image, (box.left - x) / width, (box.right - x) / width);
    }
  return image;
}
