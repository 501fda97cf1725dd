#include "model/render/overview.h"

#include "model/render/compositor.h"
#include "model/stage/coverage.h"

cairo_surface_t *
sw_scene_draw_overview (SwScene *scene, int tick, const SwView *view, int width, int height)
{
  const SwStage *stage = sw_scene_get_stage (scene);
  SwBox all = sw_view_get_widest_coverage (stage, view);
  SwCamera first = sw_view_get_extreme (stage, view, -1, -1);
  SwCamera last = sw_view_get_extreme (stage, view, 1, 1);
  SwView middle = { { (first.x + last.x) / 2, (first.y + last.y) / 2, first.zoom },
                    view->width,
                    view->height };
  SwBox box = sw_view_box_from_map (stage, &middle, all);
  SwPoint scale = { width / (box.right - box.left), height / (box.bottom - box.top) };

  middle.width = (int)fmax (1, fmin (round (view->width * scale.x), width));
  middle.height = (int)fmax (1, fmin (round (view->height * scale.y), height));

  cairo_rectangle_int_t region
      = { (middle.width - width) / 2, (middle.height - height) / 2, width, height };
  g_autoptr (SwDrawList) list = sw_scene_place (scene, tick, &middle, &region);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  sw_composite (list, surface);
  return surface;
}
