#include "model/render/compositor.h"

#include "model/render/render-target.h"

static void
add_samplers (GArray *samplers, const SwDrawItem *item, const SwRows *rows, GHashTable *palettes)
{
  SwSampler sampler;

  for (guint i = 0; i < item->n_draws * item->n_passes; i++)
    if (sw_sampler_init (&sampler, item, &item->passes[i % item->n_passes], rows, palettes))
      g_array_append_val (samplers, sampler);
}

static void
paint_items (const SwDrawList *list, guint first, guint end, gboolean clears,
             cairo_surface_t *surface, const SwRows *rows)
{
  g_return_if_fail (cairo_image_surface_get_width (surface) >= list->region.width);
  g_return_if_fail (cairo_image_surface_get_height (surface) >= list->region.height);

  if (list->region.width < 1 || (first == end && !clears))
    return;

  g_autoptr (GHashTable) palettes = sw_palette_cache_new ();
  g_autoptr (GArray) samplers = g_array_sized_new (FALSE, FALSE, sizeof (SwSampler), end - first);
  for (guint i = first; i < end; i++)
    add_samplers (samplers, &list->items[i], rows, palettes);

  cairo_surface_flush (surface);
  SwRenderTarget target = {
    .region = list->region,
    .pixels = cairo_image_surface_get_data (surface),
    .stride = cairo_image_surface_get_stride (surface),
    .clears = clears,
    .backdrop = SW_OPAQUE | list->backdrop,
    .samplers = (const SwSampler *)(gconstpointer)samplers->data,
    .n_samplers = samplers->len,
  };
  sw_render_target_draw (&target);
  cairo_surface_mark_dirty (surface);
}

static void
paint_back (const SwDrawList *list, cairo_surface_t *surface, const SwRows *rows)
{
  paint_items (list, 0, list->n_behind_players, TRUE, surface, rows);
  if (list->bar.height == 0)
    return;

  double x_scale, y_scale;
  cairo_t *cr = cairo_create (surface);
  cairo_surface_get_device_scale (surface, &x_scale, &y_scale);
  cairo_scale (cr, 1 / x_scale, 1 / y_scale);
  cairo_rectangle (cr, list->bar.x - list->region.x, list->bar.y - list->region.y, list->bar.width,
                   list->bar.height);
  cairo_fill (cr);
  cairo_destroy (cr);
}

void
sw_composite_with (const SwDrawList *list, cairo_surface_t *surface, const SwRows *rows)
{
  /* In one go, the front layers spare the work behind them. */
  if (list->bar.height == 0)
    paint_items (list, 0, list->n_items, TRUE, surface, rows);
  else
    {
      paint_back (list, surface, rows);
      paint_items (list, list->n_behind_players, list->n_items, FALSE, surface, rows);
    }
}

void
sw_composite (const SwDrawList *list, cairo_surface_t *surface)
{
  sw_composite_with (list, surface, sw_get_fastest_rows ());
}

void
sw_composite_back (const SwDrawList *list, cairo_surface_t *surface)
{
  paint_back (list, surface, sw_get_fastest_rows ());
}

void
sw_composite_front (const SwDrawList *list, cairo_surface_t *surface)
{
  paint_items (list, list->n_behind_players, list->n_items, FALSE, surface, sw_get_fastest_rows ());
}
