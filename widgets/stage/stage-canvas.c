#include "widgets/stage/stage-canvas.h"

#include <cairo-gobject.h>
#include <glib/gi18n.h>

#include "model/editor/preloader.h"
#include "model/render/compositor.h"
#include "model/signals.h"
#include "widgets/common/paint.h"

#define DIMMING 0.62

struct _SwStageCanvas
{
  SwCanvas parent_instance;

  SwStageEditor *editor;
  SwPreloader *preloader;
  cairo_surface_t *frame;
};

G_DEFINE_FINAL_TYPE (SwStageCanvas, sw_stage_canvas, SW_TYPE_CANVAS)

static guint players_signal;

static SwBox
get_bounds (SwCanvas *canvas)
{
  SwView view = sw_stage_editor_get_view (SW_STAGE_CANVAS (canvas)->editor);

  return (SwBox){ 0, 0, view.width, view.height };
}

static cairo_rectangle_int_t
cover (SwBox box, SwPoint scale)
{
  int left = (int)floor (box.left * scale.x);
  int top = (int)floor (box.top * scale.y);

  return (cairo_rectangle_int_t){ left, top, MAX ((int)ceil (box.right * scale.x) - left, 1),
                                  MAX ((int)ceil (box.bottom * scale.y) - top, 1) };
}

static void
composite (SwStageCanvas *self, const SwDrawList *list, SwPoint scale)
{
  if (!self->frame || cairo_image_surface_get_width (self->frame) != list->region.width
      || cairo_image_surface_get_height (self->frame) != list->region.height)
    {
      g_clear_pointer (&self->frame, cairo_surface_destroy);
      self->frame = cairo_image_surface_create (CAIRO_FORMAT_RGB24, list->region.width,
                                                list->region.height);
    }
  if (!g_signal_has_handler_pending (self, players_signal, 0, FALSE))
    {
      sw_composite (list, self->frame);
      return;
    }

  sw_composite_back (list, self->frame);
  cairo_t *cr = cairo_create (self->frame);
  cairo_translate (cr, -list->region.x, -list->region.y);
  cairo_scale (cr, scale.x, scale.y);
  g_signal_emit (self, players_signal, 0, cr);
  cairo_destroy (cr);
  sw_composite_front (list, self->frame);
}

static void
paint_frame (SwStageCanvas *self, cairo_t *cr)
{
  SwCanvas *canvas = SW_CANVAS (self);
  SwView full = sw_stage_editor_get_view (self->editor);
  SwView view = full;
  double pixel_size = sw_canvas_get_zoom (canvas) * gtk_widget_get_scale_factor (GTK_WIDGET (self));

  /* Zoomed out, the engine draws a smaller screen: no more pixels are made than can be seen. */
  view.width = MAX ((int)round (full.width * MIN (pixel_size, 1)), 1);
  view.height = MAX ((int)round (full.height * MIN (pixel_size, 1)), 1);

  SwPoint scale = { (double)view.width / full.width, (double)view.height / full.height };
  cairo_rectangle_int_t region = cover (sw_canvas_get_visible (canvas), scale);
  g_autoptr (SwDrawList) list = sw_stage_editor_place (self->editor, &view, &region);

  sw_preloader_filter (self->preloader, list);
  composite (self, list, scale);

  cairo_save (cr);
  sw_canvas_transform (canvas, cr);
  cairo_scale (cr, MAX (1 / pixel_size, 1), MAX (1 / pixel_size, 1));
  cairo_set_source_surface (cr, self->frame, region.x, region.y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_content (SwCanvas *canvas, cairo_t *cr)
{
  SwBox screen = sw_canvas_box_to_widget (canvas, get_bounds (canvas));

  paint_frame (SW_STAGE_CANVAS (canvas), cr);

  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_rectangle (cr, 0, 0, gtk_widget_get_allocated_width (GTK_WIDGET (canvas)),
                   gtk_widget_get_allocated_height (GTK_WIDGET (canvas)));
  cairo_rectangle (cr, screen.left, screen.top, round (screen.right - screen.left),
                   round (screen.bottom - screen.top));
  cairo_set_source_rgba (cr, 0.14, 0.14, 0.16, DIMMING);
  cairo_fill (cr);

  sw_paint_box_path (cr, screen);
  sw_paint_set_ink (cr, SW_INK_GUIDE, 0.7);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static void
sw_stage_canvas_finalize (GObject *object)
{
  SwStageCanvas *self = SW_STAGE_CANVAS (object);

  g_clear_object (&self->editor);
  g_clear_object (&self->preloader);
  g_clear_pointer (&self->frame, cairo_surface_destroy);
  G_OBJECT_CLASS (sw_stage_canvas_parent_class)->finalize (object);
}

static void
sw_stage_canvas_class_init (SwStageCanvasClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_stage_canvas_finalize;
  SW_CANVAS_CLASS (class)->get_bounds = get_bounds;
  SW_CANVAS_CLASS (class)->draw_content = draw_content;
  players_signal = g_signal_new ("draw-players", SW_TYPE_STAGE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, CAIRO_GOBJECT_TYPE_CONTEXT);
}

static void
sw_stage_canvas_init (SwStageCanvas *self)
{
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self)), _("Canvas"));
}

SwCanvas *
sw_stage_canvas_new (SwStageEditor *editor)
{
  SwStageCanvas *self = g_object_new (SW_TYPE_STAGE_CANVAS, NULL);

  self->editor = g_object_ref (editor);
  self->preloader = sw_preloader_new (editor);
  sw_signal_follow (editor, "stage-changed", sw_canvas_refit, self);
  sw_signal_follow (editor, "view-changed", sw_canvas_refit, self);
  sw_signal_follow (editor, "picture-changed", gtk_widget_queue_draw, self);
  sw_signal_follow (sw_stage_editor_get_selection (editor), "changed", gtk_widget_queue_draw, self);
  sw_signal_follow (self->preloader, "progressed", gtk_widget_queue_draw, self);
  return SW_CANVAS (self);
}

SwStageEditor *
sw_stage_canvas_get_editor (SwCanvas *canvas)
{
  return SW_STAGE_CANVAS (canvas)->editor;
}

SwDrawList *
sw_stage_canvas_place (SwCanvas *canvas)
{
  cairo_rectangle_int_t region = cover (sw_canvas_get_visible (canvas), (SwPoint){ 1, 1 });

  return sw_stage_editor_place (SW_STAGE_CANVAS (canvas)->editor, NULL, &region);
}
