#include "widgets/stage/compare-tool.h"

#include "model/render/compositor.h"
#include "widgets/common/paint.h"
#include "widgets/stage/stage-canvas.h"

#define GAP 8
#define MARK_ALPHA 0.7

typedef struct
{
  SwComparison *comparison;
  cairo_surface_t *pictures[SW_N_ENGINES], *marks;
} State;

static void
clear_surfaces (State *state)
{
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    g_clear_pointer (&state->pictures[engine], cairo_surface_destroy);
  g_clear_pointer (&state->marks, cairo_surface_destroy);
}

static void
clear (gpointer data)
{
  State *state = data;

  clear_surfaces (state);
  g_clear_object (&state->comparison);
}

static void
make_pictures (State *state, SwPreloader *preloader, const SwView *view, gboolean marks_pixels)
{
  if (!state->marks || cairo_image_surface_get_width (state->marks) != view->width
      || cairo_image_surface_get_height (state->marks) != view->height)
    {
      clear_surfaces (state);
      state->marks = cairo_image_surface_create (CAIRO_FORMAT_A8, view->width, view->height);
      for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
        state->pictures[engine]
            = cairo_image_surface_create (CAIRO_FORMAT_RGB24, view->width, view->height);
    }
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwDrawList) list = sw_comparison_place (state->comparison, engine);

      sw_preloader_filter (preloader, sw_comparison_get_scene (state->comparison, engine), list);
      sw_composite (list, state->pictures[engine]);
    }
  if (marks_pixels)
    sw_count_differences (state->pictures[0], state->pictures[1], state->marks);
}

static cairo_pattern_t *
fit_pattern (cairo_surface_t *surface, SwBox screen)
{
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (surface);
  double scale = cairo_image_surface_get_width (surface) / (screen.right - screen.left);
  cairo_matrix_t matrix;

  cairo_matrix_init_scale (&matrix, scale, scale);
  cairo_matrix_translate (&matrix, -screen.left, -screen.top);
  cairo_pattern_set_matrix (pattern, &matrix);
  cairo_pattern_set_filter (pattern, scale > 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
  return pattern;
}

/* Draws what lies within `part` of a picture whose whole is at `screen`. `marks` may be NULL. */
static void
paint_picture (cairo_t *cr, cairo_surface_t *picture, cairo_surface_t *marks, SwBox screen,
               SwBox part)
{
  cairo_pattern_t *pattern = fit_pattern (picture, screen);

  cairo_save (cr);
  cairo_rectangle (cr, part.left, part.top, part.right - part.left, part.bottom - part.top);
  cairo_clip (cr);
  cairo_set_source (cr, pattern);
  cairo_paint (cr);
  cairo_pattern_destroy (pattern);
  if (marks)
    {
      pattern = fit_pattern (marks, screen);
      sw_paint_set_colour (cr, SW_OVERLAY_ERROR, MARK_ALPHA);
      cairo_mask (cr, pattern);
      cairo_pattern_destroy (pattern);
    }
  cairo_restore (cr);
}

/* Each half of the canvas shows the canvas's own view, shrunk so that a fitted screen still fits.
 */
static SwBox
move_into_half (SwBox screen, SwBox whole, SwBox half)
{
  double aspect = (screen.right - screen.left) / (screen.bottom - screen.top);
  double shrink = MIN (1, (half.right - half.left) / MIN (whole.right, whole.bottom * aspect));
  SwPoint shift
      = { (half.left + half.right - whole.right * shrink) / 2, whole.bottom * (1 - shrink) / 2 };

  return (SwBox){ round (screen.left * shrink + shift.x), round (screen.top * shrink + shift.y),
                  round (screen.right * shrink + shift.x),
                  round (screen.bottom * shrink + shift.y) };
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  State *state = data;
  GtkWidget *widget = GTK_WIDGET (canvas);
  SwCompareSettings settings = sw_comparison_get_settings (state->comparison);
  SwView view = sw_stage_editor_get_view (sw_stage_canvas_get_editor (canvas));

  if (!settings.is_on)
    {
      clear_surfaces (state);
      return;
    }

  SwBox whole
      = { 0, 0, gtk_widget_get_allocated_width (widget), gtk_widget_get_allocated_height (widget) };
  SwBox screen = sw_canvas_box_to_widget (canvas, (SwBox){ 0, 0, view.width, view.height });
  double divide
      = round (settings.is_wipe ? screen.left + (screen.right - screen.left) * settings.wipe
                                : whole.right / 2);

  make_pictures (state, sw_stage_canvas_get_preloader (canvas), &view, settings.marks_pixels);
  gtk_render_background (gtk_widget_get_style_context (widget), cr, 0, 0, whole.right,
                         whole.bottom);
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      gboolean is_left = engine == 0;
      SwBox part = { is_left ? 0 : divide, 0, is_left ? divide : whole.right, whole.bottom };

      /* Side by side, one picture stays clean to show what the marks cover. */
      gboolean is_marked = settings.marks_pixels && (settings.is_wipe || !is_left);
      paint_picture (cr, state->pictures[engine], is_marked ? state->marks : NULL,
                     settings.is_wipe ? screen : move_into_half (screen, whole, part), part);
      sw_paint_tag (widget, cr, (SwPoint){ divide + (is_left ? -GAP : GAP), GAP },
                    (SwPoint){ is_left, 0 }, sw_engine_get_name (engine), SW_OVERLAY_GUIDE);
    }

  sw_paint_line (cr, (SwPoint){ divide, 0 }, (SwPoint){ divide, whole.bottom });
  sw_paint_stroke (cr, SW_OVERLAY_GUIDE);
  if (settings.is_wipe)
    sw_paint_handle (cr, (SwPoint){ divide, whole.bottom / 2 }, SW_OVERLAY_GUIDE);
}

static const char *
hover (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  SwCompareSettings settings = sw_comparison_get_settings (((State *)data)->comparison);

  return !settings.is_on ? NULL : settings.is_wipe ? "col-resize" : "default";
}

static void
drag (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;
  SwCompareSettings settings = sw_comparison_get_settings (state->comparison);

  if (!settings.is_on || !settings.is_wipe)
    return;
  settings.wipe
      = pointer->at.x / sw_stage_editor_get_view (sw_stage_canvas_get_editor (canvas)).width;
  sw_comparison_set_settings (state->comparison, settings);
}

/* It takes every press, as the other tools lie hidden beneath it. */
static gboolean
press (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  drag (canvas, data, pointer);
  return hover (canvas, data, pointer) != NULL;
}

static const SwTool tool = {
  .state_size = sizeof (State),
  .clear = clear,
  .draw = draw,
  .hover = hover,
  .press = press,
  .drag = drag,
};

void
sw_compare_tool_add (SwCanvas *canvas, SwComparison *comparison)
{
  State *state = sw_canvas_add_tool (canvas, &tool);

  state->comparison = g_object_ref (comparison);
}
