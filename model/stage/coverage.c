#include "model/stage/coverage.h"

#define MIN_ZOOM 0.01
#define MAX_STRIPS 7 /* along an axis */

SwBox
sw_view_get_coverage (const SwStage *stage, const SwView *view)
{
  SwFraming framing = sw_stage_get_framing (stage, view->width, view->height);
  SwCamera camera = view->camera;
  double zoom = MAX (camera.zoom, MIN_ZOOM);
  double width = framing.size[SW_X] / zoom;
  double top = camera.y - (framing.pivot * (1 - zoom) + framing.drop) / zoom;

  return (SwBox){ camera.x - width / 2, top, camera.x + width / 2,
                  top + view->height / framing.unit[SW_Y] / zoom };
}

static SwBox
get_extreme_coverage (const SwStage *stage, const SwView *view, int side)
{
  SwView extreme = { sw_view_get_extreme (stage, view, side, side), view->width, view->height };

  return sw_view_get_coverage (stage, &extreme);
}

SwBox
sw_view_get_widest_coverage (const SwStage *stage, const SwView *view)
{
  SwBox first = get_extreme_coverage (stage, view, -1);
  SwBox last = get_extreme_coverage (stage, view, 1);

  return (SwBox){ first.left, first.top, last.right, last.bottom };
}

SwPoint
sw_view_from_map (const SwStage *stage, const SwView *view, SwPoint point)
{
  SwBox screen = sw_view_get_coverage (stage, view);

  return (SwPoint){ (point.x - screen.left) / (screen.right - screen.left) * view->width,
                    (point.y - screen.top) / (screen.bottom - screen.top) * view->height };
}

SwPoint
sw_view_to_map (const SwStage *stage, const SwView *view, SwPoint point)
{
  SwBox screen = sw_view_get_coverage (stage, view);

  return (SwPoint){ screen.left + point.x / view->width * (screen.right - screen.left),
                    screen.top + point.y / view->height * (screen.bottom - screen.top) };
}

SwBox
sw_view_box_from_map (const SwStage *stage, const SwView *view, SwBox box)
{
  SwPoint first = sw_view_from_map (stage, view, (SwPoint){ box.left, box.top });
  SwPoint last = sw_view_from_map (stage, view, (SwPoint){ box.right, box.bottom });

  return (SwBox){ first.x, first.y, last.x, last.y };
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

SwCamera
sw_view_get_extreme (const SwStage *stage, const SwView *view, int right, int down)
{
  SwView beyond = *view;

  beyond.camera = (SwCamera){ right ? right * G_MAXDOUBLE : view->camera.x,
                              down ? down * G_MAXDOUBLE : view->camera.y, 0 };
  return sw_view_clamp_camera (stage, &beyond);
}

typedef struct
{
  double from, to, camera;
} Strip;

/* The camera goes from `first` to `last`, and its screen reaches from `before` to `after` past it.
 */
static guint
cut_strips (double first, double last, double before, double after, Strip strips[MAX_STRIPS])
{
  guint count = (guint)fmin (1 + ceil ((last - first) / (after - before)), MAX_STRIPS);
  double length = (last + after - first - before) / count;

  for (guint i = 0; i < count; i++)
    strips[i] = (Strip){ i == 0 ? -INFINITY : first + before + i * length,
                         i + 1 == count ? INFINITY : first + before + (i + 1) * length,
                         first + (last - first) * i / MAX (count - 1, 1) };
  return count;
}

GArray *
sw_view_list_map_parts (const SwStage *stage, const SwView *view)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (SwMapPart));
  SwCamera first = sw_view_get_extreme (stage, view, -1, -1);
  SwCamera last = sw_view_get_extreme (stage, view, 1, 1);
  SwView centred = { { 0, 0, first.zoom }, view->width, view->height };
  SwBox screen = sw_view_get_coverage (stage, &centred);
  Strip columns[MAX_STRIPS], rows[MAX_STRIPS];
  guint n_columns = cut_strips (first.x, last.x, screen.left, screen.right, columns);
  guint n_rows = cut_strips (first.y, last.y, screen.top, screen.bottom, rows);

  for (const Strip *row = rows; row < rows + n_rows; row++)
    for (const Strip *column = columns; column < columns + n_columns; column++)
      {
        SwMapPart piece = { { column->from, row->from, column->to, row->to }, centred };

        piece.view.camera = (SwCamera){ column->camera, row->camera, first.zoom };
        g_array_append_val (parts, piece);
      }
  return parts;
}
