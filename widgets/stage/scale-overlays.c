#include <glib/gi18n.h>

#include "widgets/common/paint.h"
#include "widgets/stage/camera-tools.h"

#define MAX_GRID_SIZE 1024
#define MIN_SQUARE 8 /* in the widget's pixels */
#define TAG_MARGIN 6

/* In shares of the screen, as in most screen packs. The bars are those of player 1. */
#define TOP_AREA ((SwBox){ 0, 0, 1, 0.2 })
#define BOTTOM_AREA ((SwBox){ 0, 0.9, 1, 1 })
static const SwBox bars[] = {
  { 0.02, 0.04, 0.08, 0.15 },
  { 0.09, 0.06, 0.45, 0.11 },
  { 0.04, 0.93, 0.3, 0.96 },
};
#define TIMER ((SwBox){ 0.465, 0.04, 0.535, 0.14 })

static void
draw_grid (const SwStagePanes *panes, cairo_t *cr)
{
  SwCanvas *canvas = panes->canvas;
  SwBox all = sw_canvas_box_to_widget (canvas, sw_canvas_get_visible (canvas));
  SwPoint origin = sw_stage_canvas_from_map (canvas, (SwPoint){ 0, 0 });
  SwPoint one = sw_stage_canvas_from_map (canvas, (SwPoint){ 1, 1 });
  SwPoint unit = { one.x - origin.x, one.y - origin.y };
  double size = g_settings_get_int (panes->settings, "grid-size");

  if (!(unit.x > 0 && unit.y > 0))
    return;
  while (size * fmin (unit.x, unit.y) < MIN_SQUARE)
    size *= 2;

  SwPoint step = { size * unit.x, size * unit.y };
  SwPoint first = { fmod (origin.x, step.x), fmod (origin.y, step.y) };
  for (int i = 0; first.x + i * step.x < all.right; i++)
    cairo_rectangle (cr, round (first.x + i * step.x), 0, 1, ceil (all.bottom));
  for (int i = 0; first.y + i * step.y < all.bottom; i++)
    cairo_rectangle (cr, 0, round (first.y + i * step.y), ceil (all.right), 1);
  /* Grey shows on dark and light art alike. */
  cairo_set_source_rgba (cr, 0.62, 0.62, 0.62, 0.45);
  cairo_fill (cr);

  /* Translators: %.0f is the side of a square, such as 16. */
  g_autofree char *text = g_strdup_printf (_("Grid: %.0f"), size);
  sw_paint_tag (GTK_WIDGET (canvas), cr, (SwPoint){ TAG_MARGIN, all.bottom - TAG_MARGIN },
                (SwPoint){ 0, 1 }, text, SW_OVERLAY_GUIDE);
}

static void
trace_part (cairo_t *cr, SwBox screen, SwBox part)
{
  double width = screen.right - screen.left, height = screen.bottom - screen.top;

  sw_paint_box_path (cr, (SwBox){ screen.left + part.left * width, screen.top + part.top * height,
                                  screen.left + part.right * width,
                                  screen.top + part.bottom * height });
}

static void
draw_life_bars (const SwStagePanes *panes, cairo_t *cr)
{
  SwView view = sw_stage_editor_get_view (panes->editor);
  SwBox screen = sw_canvas_box_to_widget (panes->canvas, (SwBox){ 0, 0, view.width, view.height });

  trace_part (cr, screen, TOP_AREA);
  trace_part (cr, screen, BOTTOM_AREA);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.35);
  cairo_fill (cr);

  trace_part (cr, screen, TIMER);
  for (const SwBox *bar = bars; bar < bars + G_N_ELEMENTS (bars); bar++)
    {
      trace_part (cr, screen, *bar);
      trace_part (cr, screen, (SwBox){ 1 - bar->right, bar->top, 1 - bar->left, bar->bottom });
    }
  sw_paint_set_colour (cr, SW_OVERLAY_WARNING, 0.4);
  cairo_fill_preserve (cr);
  sw_paint_stroke (cr, SW_OVERLAY_WARNING);
}

typedef struct
{
  const SwStagePanes *panes;
} State;

static void
draw (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  const SwStagePanes *panes = ((State *)state)->panes;

  if (g_settings_get_boolean (panes->settings, "show-grid"))
    draw_grid (panes, cr);
  if (g_settings_get_boolean (panes->settings, "show-life-bars"))
    draw_life_bars (panes, cr);
}

static void
resize_grid (gpointer settings, int grows)
{
  int size = g_settings_get_int (settings, "grid-size");

  g_settings_set_int (settings, "grid-size", CLAMP (grows ? size * 2 : size / 2, 1, MAX_GRID_SIZE));
  g_settings_set_boolean (settings, "show-grid", TRUE);
}

static const SwActionEntry actions[] = {
  { "show-life-bars", N_("Life Bars") },
  { "show-grid", N_("Grid"), .starts_section = TRUE },
  { "larger-grid", N_("Larger Grid"), NULL, resize_grid, .variant = TRUE },
  { "smaller-grid", N_("Smaller Grid"), NULL, resize_grid, .variant = FALSE },
};

void
sw_scale_overlays_attach (const SwStagePanes *panes)
{
  static const SwTool tool = { .state_size = sizeof (State), .draw = draw };
  State *state = sw_canvas_add_tool (panes->canvas, &tool);

  state->panes = panes;
  sw_action_set_add (panes->actions, _("Overlays"), actions, G_N_ELEMENTS (actions),
                     panes->settings);
}
