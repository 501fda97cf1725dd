#include "widgets/stage/gizmo-marks.h"

#include <glib/gi18n.h>

#include "widgets/common/paint.h"

#define LINE_REACH 4
#define EDGE_ROOM 16 /* clear of the grip between the panes */
#define TAG_GAP 8
#define FAINT_OPACITY 0.55

typedef struct
{
  SwBox outline;
  SwPoint handle;
} Mark;

static const struct
{
  SwOverlayColour colour;
  double dash;
} looks[SW_N_FAMILIES] = {
  [SW_FAMILY_BOUND] = { SW_OVERLAY_CAMERA },      [SW_FAMILY_START] = { SW_OVERLAY_GUIDE },
  [SW_FAMILY_ZOOM] = { SW_OVERLAY_MOTION },       [SW_FAMILY_TENSION] = { SW_OVERLAY_SELECTION, 5 },
  [SW_FAMILY_FLOOR] = { SW_OVERLAY_PLAYERS },     [SW_FAMILY_PLAYER] = { SW_OVERLAY_PLAYERS },
  [SW_FAMILY_MARGIN] = { SW_OVERLAY_PLAYERS, 5 }, [SW_FAMILY_LIMIT] = { SW_OVERLAY_WARNING },
};

static gboolean
find_mark (SwCanvas *canvas, SwGizmoId id, Mark *mark)
{
  SwGizmoShape shape;
  gboolean exists = sw_gizmo_locate (sw_stage_canvas_get_editor (canvas), id, &shape);
  SwPoint first
      = sw_stage_canvas_from_map (canvas, (SwPoint){ shape.outline.left, shape.outline.top });
  SwPoint last
      = sw_stage_canvas_from_map (canvas, (SwPoint){ shape.outline.right, shape.outline.bottom });

  *mark = (Mark){ { first.x, first.y, last.x, last.y },
                  sw_stage_canvas_from_map (canvas, shape.handle) };
  if (sw_gizmo_get (id)->family == SW_FAMILY_LIMIT)
    mark->handle.x = CLAMP (mark->handle.x, EDGE_ROOM,
                            gtk_widget_get_allocated_width (GTK_WIDGET (canvas)) - EDGE_ROOM);
  return exists;
}

double
sw_gizmo_get_displacement (SwCanvas *canvas, SwGizmoId id)
{
  SwGizmoShape shape;
  Mark mark;

  sw_gizmo_locate (sw_stage_canvas_get_editor (canvas), id, &shape);
  find_mark (canvas, id, &mark);
  return sw_stage_canvas_to_map (canvas, sw_canvas_from_widget (canvas, mark.handle)).x
         - shape.handle.x;
}

static void
paint_outline (SwCanvas *canvas, cairo_t *cr, SwBox box, SwGizmoFamily family, SwGizmoLook look)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  double width = gtk_widget_get_allocated_width (widget);
  double height = gtk_widget_get_allocated_height (widget);

  if (box.left == box.right && box.top == box.bottom)
    return;

  /* Dashes cost by their number, seen or not. */
  box = (SwBox){ CLAMP (box.left, -EDGE_ROOM, width + EDGE_ROOM),
                 CLAMP (box.top, -EDGE_ROOM, height + EDGE_ROOM),
                 CLAMP (box.right, -EDGE_ROOM, width + EDGE_ROOM),
                 CLAMP (box.bottom, -EDGE_ROOM, height + EDGE_ROOM) };
  if (box.left == box.right || box.top == box.bottom)
    sw_paint_line (cr, (SwPoint){ box.left, box.top }, (SwPoint){ box.right, box.bottom });
  else
    sw_paint_box_path (cr, box);

  cairo_save (cr);
  cairo_set_dash (cr, &looks[family].dash, looks[family].dash > 0, 0);
  if (look == SW_GIZMO_READY)
    sw_paint_stroke (cr, looks[family].colour);
  else
    {
      sw_paint_set_colour (cr, looks[family].colour, look == SW_GIZMO_FAINT ? FAINT_OPACITY : 1);
      cairo_set_line_width (cr, look == SW_GIZMO_FAINT ? 1 : 3);
      cairo_stroke (cr);
    }
  cairo_restore (cr);
}

/* The tag lies on the inner side of its handle; those of tension keep out of the busy middle. */
static void
paint_label (SwCanvas *canvas, cairo_t *cr, SwGizmoId id, SwPoint handle, const char *text)
{
  const SwGizmo *gizmo = sw_gizmo_get (id);
  SwPoint away = { -gizmo->side[SW_X], gizmo->side[SW_X] ? 0 : 1 };

  if (gizmo->family == SW_FAMILY_BOUND && gizmo->side[SW_Y])
    away.y = -gizmo->side[SW_Y];
  else if (gizmo->family == SW_FAMILY_TENSION)
    away = (SwPoint){ gizmo->side[SW_X] < 0 ? -1 : 1, 0 };
  sw_paint_tag (GTK_WIDGET (canvas), cr,
                (SwPoint){ handle.x + away.x * TAG_GAP, handle.y + away.y * TAG_GAP },
                (SwPoint){ (1 - away.x) / 2, (1 - away.y) / 2 }, text, looks[gizmo->family].colour);
}

void
sw_gizmo_paint (SwCanvas *canvas, cairo_t *cr, SwGizmoId id, SwGizmoLook look)
{
  const SwGizmo *gizmo = sw_gizmo_get (id);
  Mark mark;

  if (!find_mark (canvas, id, &mark))
    return;
  paint_outline (canvas, cr, mark.outline, gizmo->family, look);
  if (look == SW_GIZMO_FAINT)
    return;

  g_autofree char *description
      = sw_gizmo_describe (sw_stage_editor_get_stage (sw_stage_canvas_get_editor (canvas)), id);
  sw_paint_handle (cr, mark.handle, looks[gizmo->family].colour);
  if (look == SW_GIZMO_ACTIVE)
    paint_label (canvas, cr, id, mark.handle, description);
  /* The frame of the bounds explains itself. */
  else if (gizmo->family != SW_FAMILY_BOUND)
    paint_label (canvas, cr, id, mark.handle, _(gizmo->label));
}

static SwGizmoId
pick_nearest (SwCanvas *canvas, guint families, SwPoint point, double reach,
              double (*measure) (const Mark *mark, SwPoint point))
{
  SwGizmoId nearest = SW_NO_GIZMO;
  Mark mark;

  for (SwGizmoId id = 0; id < SW_N_GIZMOS; id++)
    if ((families & SW_BIT (sw_gizmo_get (id)->family)) && find_mark (canvas, id, &mark)
        && measure (&mark, point) < reach)
      {
        reach = measure (&mark, point);
        nearest = id;
      }
  return nearest;
}

static double
measure_to_handle (const Mark *mark, SwPoint point)
{
  return fmax (fabs (point.x - mark->handle.x), fabs (point.y - mark->handle.y));
}

static double
measure_to_line (const Mark *mark, SwPoint point)
{
  return hypot (point.x - CLAMP (point.x, mark->outline.left, mark->outline.right),
                point.y - CLAMP (point.y, mark->outline.top, mark->outline.bottom));
}

SwGizmoId
sw_gizmo_pick_handle (SwCanvas *canvas, guint families, SwPoint point)
{
  return pick_nearest (canvas, families, point, SW_HANDLE_REACH, measure_to_handle);
}

SwGizmoId
sw_gizmo_pick_line (SwCanvas *canvas, guint families, SwPoint point)
{
  /* The zoom limits often lie on the screen's edge and on each other. */
  return pick_nearest (canvas, families & ~SW_BIT (SW_FAMILY_ZOOM), point, LINE_REACH,
                       measure_to_line);
}
