/* A picture ends in a straight line where its sprite does. That is a fault if the line is hidden
 * while the camera rests, as the author saw it, but shows once the camera moves. */

#include "model/stage-checks/holes/edges.h"

#include "model/render/compositor.h"
#include "model/stage/coverage.h"

#define SAMPLES_ACROSS 160
#define WIDE 0.9 /* of the screen */
#define NEARLY_ALL 0.85
#define SOLID 250
#define FAINT 64

/* How much of an edge must show, as shares of the screen. A railing is thin but a floor is long. */
#define NOTICEABLE_HEIGHT 0.03
#define NOTICEABLE_WIDTH 0.25
#define NOTICEABLE_DEPTH 0.02 /* of what shows beyond it */

/* In levels of one channel, above what the art itself varies by. */
#define NOTICEABLE_CONTRAST 24

#define MAX_PROBES 20000000

/* One view of the stage. */
typedef struct
{
  SwView view;
  SwDrawList *list;
  cairo_surface_t *picture; /* drawn when it is first needed */
  gint64 *n_probes;
} Frame;

static void
frame_clear (Frame *frame)
{
  sw_draw_list_free (frame->list);
  cairo_surface_destroy (frame->picture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Frame, frame_clear)

static Frame
make_frame (SwCover *cover, SwCamera camera, gint64 *n_probes)
{
  SwView view
      = { { sw_number_tidy (camera.x), sw_number_tidy (camera.y), sw_number_tidy (camera.zoom) },
          cover->width,
          cover->height };

  return (Frame){ view, sw_scene_place (cover->scene, 0, &view, NULL), NULL, n_probes };
}

static gboolean
is_on_screen (const Frame *frame, SwPoint point)
{
  return sw_box_contains ((SwBox){ 0, 0, frame->view.width - 0.01, frame->view.height - 0.01 },
                          point);
}

static guint8
get_cover (const SwDrawItem *item, SwPoint point)
{
  const cairo_rectangle_int_t *bounds = &item->bounds;
  int x = (int)point.x, y = (int)point.y;
  guint8 cover = 0;

  if (x >= bounds->x && y >= bounds->y && x < bounds->x + bounds->width
      && y < bounds->y + bounds->height && sw_draw_item_is_plain (item))
    sw_draw_item_add_cover (item, y, x, x + 1, &cover);
  return cover;
}

/* The item that is seen there, or NULL. */
static const SwDrawItem *
find_front (const Frame *frame, SwPoint point)
{
  *frame->n_probes += frame->list->n_items;
  for (guint i = frame->list->n_items; i-- > 0;)
    if (get_cover (&frame->list->items[i], point) > FAINT)
      return &frame->list->items[i];
  return NULL;
}

static int
get_contrast (Frame *frame, SwPoint a, SwPoint b)
{
  if (!frame->picture)
    {
      frame->picture
          = cairo_image_surface_create (CAIRO_FORMAT_RGB24, frame->view.width, frame->view.height);
      sw_composite (frame->list, frame->picture);
    }

  const guint32 *pixels = (gpointer)cairo_image_surface_get_data (frame->picture);
  guint32 first = pixels[(gsize)a.y * frame->view.width + (gsize)a.x];
  guint32 second = pixels[(gsize)b.y * frame->view.width + (gsize)b.x];
  int most = 0;

  for (int shift = 0; shift < 24; shift += 8)
    most = MAX (most, abs ((int)(first >> shift & 0xff) - (int)(second >> shift & 0xff)));
  return most;
}

/* Where all its copies end on one side, at the row or column `along`. Endless tiles end far away.
 */
static SwPoint
locate_edge (const SwDrawItem *item, SwBoxSide side, double along)
{
  const SwCopies *copies = &item->copies[sw_box_side_get_axis (side)];
  double (*outer) (double, double) = side == SW_BOX_LEFT || side == SW_BOX_TOP ? fmin : fmax;

  if (sw_box_side_get_axis (side) == SW_Y)
    return (SwPoint){ along,
                      outer (item->top.y, item->bottom.y)
                          + outer (copies->first * item->row_step, copies->last * item->row_step) };

  double depth = CLAMP ((along - item->top.y) / (item->bottom.y - item->top.y), 0, 1);
  double x = item->top.x + (item->bottom.x - item->top.x) * depth;
  double width = item->top.width + (item->bottom.width - item->top.width) * depth;
  double step = item->top.step + (item->bottom.step - item->top.step) * depth;

  return (SwPoint){ outer (x, x + width) + outer (copies->first * step, copies->last * step),
                    along };
}

static SwPoint
step_out (SwPoint point, SwBoxSide side, double distance)
{
  SwPoint out = sw_box_side_get_direction (side);

  return (SwPoint){ point.x + out.x * distance, point.y + out.y * distance };
}

/* Whether the item is seen to end there, before a layer that passes behind it. A piece that only
 * carries the picture on does not reach in behind. */
static gboolean
is_cut_at (const Frame *frame, const SwDrawItem *item, SwBoxSide side, SwPoint edge)
{
  double margin = fmax (2, NOTICEABLE_DEPTH * frame->view.width);
  SwPoint inside = step_out (edge, side, -1), deep = step_out (edge, side, -margin);
  SwPoint outside = step_out (edge, side, 1), beyond = step_out (edge, side, margin);

  if (!is_on_screen (frame, deep) || !is_on_screen (frame, beyond)
      || get_cover (item, inside) < SOLID || find_front (frame, inside) != item)
    return FALSE;

  const SwDrawItem *behind = find_front (frame, outside);
  return behind && behind < item && find_front (frame, beyond) == behind
         && get_cover (behind, deep) > FAINT;
}

static int
get_step (const Frame *frame)
{
  return MAX (1, frame->view.width / SAMPLES_ACROSS);
}

/* The points at which that side shows. */
static GArray *
trace_cut (const Frame *frame, const SwDrawItem *item, SwBoxSide side)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (SwPoint));
  int length = sw_box_side_get_axis (side) == SW_X ? frame->view.height : frame->view.width;

  for (int along = 0; along < length && *frame->n_probes < MAX_PROBES; along += get_step (frame))
    {
      SwPoint edge = locate_edge (item, side, along + 0.5);

      if (is_cut_at (frame, item, side, edge))
        g_array_append_val (points, edge);
    }
  return points;
}

static gboolean
is_long (const Frame *frame, SwBoxSide side, guint n_points)
{
  return n_points * get_step (frame) >= (sw_box_side_get_axis (side) == SW_X
                                             ? NOTICEABLE_HEIGHT * frame->view.height
                                             : NOTICEABLE_WIDTH * frame->view.width);
}

/* A layer behind may be painted to match. */
static gboolean
stands_out (Frame *frame, SwBoxSide side, const GArray *points)
{
  guint n_sharp = 0;

  for (guint i = 0; i < points->len; i++)
    {
      SwPoint edge = g_array_index (points, SwPoint, i), inside = step_out (edge, side, -1);

      n_sharp += get_contrast (frame, inside, step_out (edge, side, 1))
                 >= get_contrast (frame, inside, step_out (edge, side, -2)) + NOTICEABLE_CONTRAST;
    }
  return n_sharp * 2 > points->len && is_long (frame, side, n_sharp);
}

/* A cut goes through every row that runs on across the screen. A sprite that holds several props
 * has no such row, and in a railing with a proper end some of them stop short. */
static gboolean
cuts_every_row (const Frame *frame, const SwDrawItem *item, SwBoxSide side)
{
  int length = frame->view.width / 2, n_unbroken = 0, n_cut = 0;
  g_autofree guint8 *row = g_malloc (length);

  if (sw_box_side_get_axis (side) == SW_Y)
    return TRUE;
  for (int y = 0; y < frame->view.height; y++)
    {
      SwPoint inside = step_out (locate_edge (item, side, y + 0.5), side, -1);
      int n_solid = 0;

      if (!is_on_screen (frame, inside))
        continue;

      int left = MAX (0, (int)inside.x - (side == SW_BOX_RIGHT ? length : 0));
      int right = MIN (frame->view.width, (int)inside.x + (side == SW_BOX_LEFT ? length : 0));

      memset (row, 0, length);
      if (left < right && y >= item->bounds.y && y < item->bounds.y + item->bounds.height)
        sw_draw_item_add_cover (item, y, left, right, row);
      for (int x = 0; x < length; x++)
        n_solid += row[x] >= SOLID;
      if (n_solid < NEARLY_ALL * length)
        continue;
      n_unbroken++;
      n_cut += get_cover (item, inside) >= SOLID;
    }
  return n_cut > 0 && n_cut >= NEARLY_ALL * n_unbroken;
}

static gboolean
is_wide (const Frame *frame, const SwDrawItem *item)
{
  double row = fmax (item->top.y, item->bottom.y);
  double width = locate_edge (item, SW_BOX_RIGHT, row).x - locate_edge (item, SW_BOX_LEFT, row).x;

  return !item->is_turned && sw_draw_item_is_plain (item)
         && width >= WIDE * frame->view.width * frame->view.camera.zoom;
}

/* The edges of something that passes by are meant to be seen. */
static gboolean
keeps_still (const SwStage *stage, const SwLayer *layer, SwAxis axis)
{
  return layer->velocity[axis] == 0 && !sw_stage_controls_layer (stage, layer);
}

static const SwDrawItem *
find_item (const Frame *frame, guint layer)
{
  for (guint i = 0; i < frame->list->n_items; i++)
    if (frame->list->items[i].layer == layer)
      return &frame->list->items[i];
  return NULL;
}

/* What shows at rest is taken as meant, except for the far sky under the players' floor. */
static gboolean
is_meant (SwCover *cover, const Frame *rest, SwLayerSide edge)
{
  const SwDrawItem *item = find_item (rest, edge.layer);
  g_autoptr (GArray) points = item ? trace_cut (rest, item, edge.side) : NULL;

  if (!points || !is_long (rest, edge.side, points->len * 2))
    return FALSE;

  SwPoint feet = sw_scene_locate_player (cover->scene, 0, &rest->view, (SwPoint){ 0 }, NULL);
  const SwDrawItem *below
      = find_front (rest, step_out (g_array_index (points, SwPoint, 0), edge.side, 1));

  return edge.side != SW_BOX_BOTTOM || !is_on_screen (rest, feet) || get_cover (item, feet) < SOLID
         || !below || below->bounds.y > rest->view.height / 4;
}

static SwHole
make_edge (const Frame *frame, SwLayerSide culprit, const GArray *points)
{
  SwHole edge
      = { 0,
          frame->view.camera,
          points->len * get_step (frame),
          cairo_image_surface_create (CAIRO_FORMAT_A8, frame->view.width, frame->view.height),
          .kind = SW_HOLE_EDGE,
          .culprit = culprit };
  cairo_t *cr = cairo_create (edge.mask);
  double step = get_step (frame);

  for (guint i = 0; i < points->len; i++)
    {
      SwPoint point = g_array_index (points, SwPoint, i);

      cairo_rectangle (cr, round (point.x - step / 2), round (point.y - step / 2), step, step);
    }
  cairo_fill_extents (cr, &edge.extent.left, &edge.extent.top, &edge.extent.right,
                      &edge.extent.bottom);
  cairo_fill (cr);
  cairo_destroy (cr);
  return edge;
}

static gboolean
is_listed (const GArray *edges, SwLayerSide culprit)
{
  for (guint i = 0; i < edges->len; i++)
    if (sw_layer_side_equal (g_array_index (edges, SwHole, i).culprit, culprit))
      return TRUE;
  return FALSE;
}

static void
look_at (SwCover *cover, SwCamera camera, const Frame *rest, GArray *edges)
{
  g_auto (Frame) frame = make_frame (cover, camera, rest->n_probes);
  const SwStage *stage = cover->stage;

  /* The hindmost has nothing behind it. */
  for (guint i = 1; i < frame.list->n_items; i++)
    for (SwBoxSide side = SW_BOX_LEFT; side < SW_N_BOX_SIDES; side++)
      {
        const SwDrawItem *item = &frame.list->items[i];
        SwLayerSide culprit = { item->layer, side };

        if (!is_wide (&frame, item) || is_listed (edges, culprit)
            || !keeps_still (stage, &stage->layers[item->layer], sw_box_side_get_axis (side)))
          continue;

        g_autoptr (GArray) points = trace_cut (&frame, item, side);
        if (!is_long (&frame, side, points->len) || !cuts_every_row (&frame, item, side)
            || is_meant (cover, rest, culprit) || !stands_out (&frame, side, points))
          continue;

        SwHole edge = make_edge (&frame, culprit, points);
        g_array_append_val (edges, edge);
      }
}

void
sw_edges_find (SwCover *cover, GCancellable *cancellable, GArray *edges)
{
  SwView view = { { 0, 0, 1 }, cover->width, cover->height };
  double zooms[2];
  gint64 n_probes = 0;

  sw_stage_get_zoom_range (cover->stage, &zooms[0], &zooms[1]);
  view.camera = sw_view_clamp_camera (cover->stage, &view);
  view.camera.y = fmin (view.camera.y, sw_view_get_usual_reach (cover->stage, &view).bottom);

  g_auto (Frame) rest = make_frame (cover, view.camera, &n_probes);
  for (guint far = 0; far <= (zooms[1] > zooms[0]); far++)
    {
      view.camera.zoom = zooms[far];

      SwBox reach = sw_view_get_usual_reach (cover->stage, &view);
      const double columns[] = { (reach.left + reach.right) / 2, reach.left, reach.right };
      const double rows[] = { reach.bottom, reach.top };

      for (guint row = 0; row <= (reach.top < reach.bottom); row++)
        for (guint i = 0; i < G_N_ELEMENTS (columns) && !g_cancellable_is_cancelled (cancellable);
             i++)
          look_at (cover, (SwCamera){ columns[i], rows[row], zooms[far] }, &rest, edges);
    }
}
