#include "model/editor/coverage.h"

SwBox
sw_view_get_coverage (const SwStage *stage, const SwView *view)
{
  SwView start = sw_stage_get_start_view (stage);
  SwCamera camera = view->camera;
  double zoom = MAX (camera.zoom, 0.01);
  double width = start.width / zoom;
  double top = camera.y - stage->space.z_offset / zoom;

  return (SwBox){ camera.x - width / 2, top, camera.x + width / 2,
                  top + width * view->height / view->width };
}

SwBox
sw_view_get_widest_coverage (const SwStage *stage, const SwView *view)
{
  SwView corner = *view;
  double closest;

  sw_stage_get_zoom_range (stage, &corner.camera.zoom, &closest);

  SwBox reach = sw_stage_get_reach (stage, &corner);
  corner.camera.x = corner.camera.y = 0;

  SwBox screen = sw_view_get_coverage (stage, &corner);
  return (SwBox){ MIN (reach.left, reach.right) + screen.left, reach.top + screen.top,
                  MAX (reach.left, reach.right) + screen.right, reach.bottom + screen.bottom };
}

SwCamera
sw_view_clamp_camera (const SwStage *stage, const SwView *view)
{
  SwView within = *view;
  double widest, closest;

  sw_stage_get_zoom_range (stage, &widest, &closest);
  within.camera.zoom = CLAMP (view->camera.zoom, widest, closest);

  SwBox reach = sw_stage_get_reach (stage, &within);
  return (SwCamera){ CLAMP (view->camera.x, reach.left, reach.right),
                     CLAMP (view->camera.y, reach.top, reach.bottom), within.camera.zoom };
}
