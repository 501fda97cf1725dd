#include <glib/gi18n.h>

#include "model/calibration/edit-frames.h"
#include "widgets/calibrator/calibrator-panes.h"
#include "widgets/calibrator/cell-canvas.h"
#include "widgets/common/paint.h"

#define N_HANDLES 5

typedef struct
{
  SwPoint at;
  SwCommonKey size;
  gboolean is_at_start; /* on the left or the top */
} Handle;

typedef struct
{
  SwCellDrag drag;
  Handle held;
} State;

/* One on each edge and, for a standing frame, one at the height that it ducks to. */
static guint
list_handles (SwCanvas *canvas, Handle *handles)
{
  const SwCellFrame *frame = sw_cell_canvas_get_frame (canvas);
  const SwCommon *common = sw_cell_canvas_get_common (canvas);
  SwBox box = sw_cell_frame_get_hitbox (frame, common);
  SwPoint middle = { (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
  SwCommonKey height = frame->ducks ? SW_COMMON_DUCK_HEIGHT : SW_COMMON_HEIGHT;

  if (!frame->has_offsets
      || !sw_calibrator_get_aids (sw_cell_canvas_get_calibrator (canvas)).shows[SW_AID_HITBOX])
    return 0;
  handles[0] = (Handle){ { box.left, middle.y }, SW_COMMON_WIDTH, TRUE };
  handles[1] = (Handle){ { box.right, middle.y }, SW_COMMON_WIDTH, FALSE };
  handles[2] = (Handle){ { middle.x, box.top }, height, TRUE };
  handles[3] = (Handle){ { middle.x, box.bottom }, height, FALSE };
  /* Off the middle, where a drag of the whole box most often starts. */
  handles[4]
      = (Handle){ { box.left + (box.right - box.left) / 4, box.bottom - common->duck_height },
                  SW_COMMON_DUCK_HEIGHT,
                  TRUE };
  return N_HANDLES - frame->ducks;
}

static gboolean
find_handle (SwCanvas *canvas, SwPoint at, Handle *found)
{
  Handle handles[N_HANDLES];
  guint count = list_handles (canvas, handles);
  double reach = SW_HANDLE_REACH / sw_canvas_get_zoom (canvas);

  for (guint i = 0; i < count; i++)
    {
      if (fabs (handles[i].at.x - at.x) <= reach && fabs (handles[i].at.y - at.y) <= reach)
        {
          *found = handles[i];
          return TRUE;
        }
    }
  return FALSE;
}

static void
draw_duck_line (SwCanvas *canvas, cairo_t *cr, const Handle *handles)
{
  SwPoint start = sw_canvas_to_widget (canvas, (SwPoint){ handles[0].at.x, handles[4].at.y });

  cairo_move_to (cr, start.x, round (start.y) + 0.5);
  cairo_line_to (cr, sw_canvas_to_widget (canvas, handles[1].at).x, round (start.y) + 0.5);
  cairo_set_dash (cr, (double[]){ 4, 4 }, 2, 0);
  sw_paint_stroke (cr, SW_OVERLAY_MOTION);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  const State *state = data;
  Handle handles[N_HANDLES], named = state->held;
  guint count = list_handles (canvas, handles);
  SwPoint pointer;

  if (count == N_HANDLES)
    draw_duck_line (canvas, cr, handles);
  for (guint i = 0; i < count; i++)
    sw_paint_handle (cr, sw_canvas_to_widget (canvas, handles[i].at),
                     i == N_HANDLES - 1 ? SW_OVERLAY_MOTION : SW_OVERLAY_GUIDE);

  if (!sw_canvas_get_pointer (canvas, &pointer)
      || !(state->drag.calibration || find_handle (canvas, pointer, &named)))
    return;

  const SwKey *key = &sw_common_keys[named.size];
  SwPoint at = sw_canvas_to_widget (canvas, pointer);
  /* Translators: the name of a size, such as “Width”, and its value. */
  g_autofree char *text
      = g_strdup_printf (_("%s: %d, in every frame"), _(key->label),
                         sw_key_get_member (key, sw_cell_canvas_get_common (canvas)));

  sw_paint_tag (GTK_WIDGET (canvas), cr, (SwPoint){ at.x + 14, at.y - 8 }, (SwPoint){ 0, 1 }, text,
                SW_OVERLAY_GUIDE);
}

static const char *
hover (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  Handle handle;

  if (!find_handle (canvas, pointer->at, &handle))
    return NULL;
  return handle.size == SW_COMMON_WIDTH ? "ew-resize" : "ns-resize";
}

static gboolean
press (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  return find_handle (canvas, pointer->at, &((State *)state)->held);
}

static void
resize (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;
  int moved[SW_N_AXES];
  SwDocument *document
      = sw_cell_drag_step (&state->drag, canvas, pointer, _("Resize Hitbox"), moved);
  int distance = moved[state->held.size == SW_COMMON_WIDTH ? SW_X : SW_Y];
  SwCell cell = sw_calibrator_get_cell (sw_cell_canvas_get_calibrator (canvas));
  const SwCalibration *before = state->drag.calibration;

  /* A suggested box that is fitted by hand is thereby accepted. */
  if (distance != 0
      && memcmp (&state->drag.frames[cell], &before->frames[cell], sizeof (SwCellFrame)) != 0)
    sw_edit_frame (document, before, cell, &state->drag.frames[cell]);

  g_autoptr (SwCalibration) placed
      = sw_calibration_read (sw_document_get_text (document), before->sources, before->engine);
  sw_edit_resize (document, placed, state->held.size,
                  state->held.is_at_start ? -distance : distance, state->held.is_at_start);
  sw_document_preview (document);
}

void
sw_size_tool_attach (const SwCalibratorPanes *panes)
{
  static const SwTool tool = SW_CELL_DRAG_TOOL (State, draw, hover, press, resize);

  sw_canvas_add_tool (panes->canvas, &tool);
  g_signal_connect (panes->canvas, "pointer-moved", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
