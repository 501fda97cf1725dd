#include "widgets/stage/sprites/sprite-canvas.h"

#include <glib/gi18n.h>
#include <math.h>

#include "widgets/common/controls.h"
#include "widgets/common/paint.h"
#include "widgets/common/thumbnails.h"

#define MAX_SHOWN_SIDE 4096
#define SQUARE 8

struct _SwSpriteCanvas
{
  SwCanvas parent_instance;

  SwSprite sprite;
  SwThumbnails *pictures;
  SwPoint axis; /* runs ahead of the sprite's during a drag */
};

G_DEFINE_FINAL_TYPE (SwSpriteCanvas, sw_sprite_canvas, SW_TYPE_CANVAS)

static guint axis_signal, pixel_signal;

static SwBox
get_picture_box (SwSpriteCanvas *self)
{
  const SwBitmap *bitmap = self->sprite.bitmap;

  return (SwBox){ 0, 0, bitmap ? bitmap->width : 1, bitmap ? bitmap->height : 1 };
}

static SwPoint
get_axis (SwSpriteCanvas *self)
{
  return (SwPoint){ self->sprite.axis[SW_X], self->sprite.axis[SW_Y] };
}

static SwBox
get_bounds (SwCanvas *canvas)
{
  SwBox box = get_picture_box (SW_SPRITE_CANVAS (canvas));
  SwPoint axis = get_axis (SW_SPRITE_CANVAS (canvas));
  double margin = MAX (box.right, box.bottom) / 16;

  return (SwBox){ MIN (0, axis.x) - margin, MIN (0, axis.y) - margin,
                  MAX (box.right, axis.x) + margin, MAX (box.bottom, axis.y) + margin };
}

static void
paint_chequers (cairo_t *cr)
{
  guint32 greys[] = { 0x999999, 0x777777, 0x777777, 0x999999 };
  cairo_surface_t *tile
      = cairo_image_surface_create_for_data ((guchar *)greys, CAIRO_FORMAT_RGB24, 2, 2, 8);

  cairo_save (cr);
  cairo_scale (cr, SQUARE, SQUARE);
  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_finish (tile);
  cairo_surface_destroy (tile);
}

static void
draw_content (SwCanvas *canvas, cairo_t *cr)
{
  SwSpriteCanvas *self = SW_SPRITE_CANVAS (canvas);
  SwBox box = get_picture_box (self), shown = sw_canvas_box_to_widget (canvas, box);
  cairo_surface_t *picture
      = self->sprite.bitmap ? sw_thumbnails_get (self->pictures, &self->sprite) : NULL;
  int density = gtk_widget_get_scale_factor (GTK_WIDGET (self));

  cairo_save (cr);
  cairo_rectangle (cr, shown.left, shown.top, shown.right - shown.left, shown.bottom - shown.top);
  cairo_clip (cr);
  paint_chequers (cr);
  if (picture)
    {
      sw_canvas_transform (canvas, cr);
      cairo_scale (cr, density * box.right / cairo_image_surface_get_width (picture),
                   density * box.bottom / cairo_image_surface_get_height (picture));
      cairo_set_source_surface (cr, picture, 0, 0);
      cairo_pattern_set_filter (cairo_get_source (cr), sw_canvas_get_zoom (canvas) >= 1
                                                           ? CAIRO_FILTER_NEAREST
                                                           : CAIRO_FILTER_BILINEAR);
      cairo_paint (cr);
    }
  cairo_restore (cr);
}

static void
draw_axis (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  SwPoint axis = SW_SPRITE_CANVAS (canvas)->axis, at = sw_canvas_to_widget (canvas, axis);
  g_autofree char *tag = g_strdup_printf ("%.0f, %.0f", axis.x, axis.y);

  cairo_move_to (cr, floor (at.x) + 0.5, 0);
  cairo_rel_line_to (cr, 0, gtk_widget_get_allocated_height (GTK_WIDGET (canvas)));
  cairo_move_to (cr, 0, floor (at.y) + 0.5);
  cairo_rel_line_to (cr, gtk_widget_get_allocated_width (GTK_WIDGET (canvas)), 0);
  sw_paint_stroke (cr, SW_OVERLAY_SELECTION);
  sw_paint_handle (cr, at, SW_OVERLAY_SELECTION);
  sw_paint_tag (GTK_WIDGET (canvas), cr, (SwPoint){ at.x + 8, at.y - 8 }, (SwPoint){ 0, 1 }, tag,
                SW_OVERLAY_SELECTION);
}

static const char *
hover_axis (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  SwPoint axis = SW_SPRITE_CANVAS (canvas)->axis;
  double distance = MIN (fabs (pointer->at.x - axis.x), fabs (pointer->at.y - axis.y));

  return distance * sw_canvas_get_zoom (canvas) <= SW_HANDLE_REACH ? "move" : NULL;
}

static gboolean
press_axis (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  return hover_axis (canvas, state, pointer) != NULL;
}

static void
drag_axis (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  SwSpriteCanvas *self = SW_SPRITE_CANVAS (canvas);
  SwPoint from = get_axis (self);

  self->axis = (SwPoint){ (int)round (from.x + pointer->at.x - pointer->pressed_at.x),
                          (int)round (from.y + pointer->at.y - pointer->pressed_at.y) };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
end_axis (SwCanvas *canvas, gpointer state, const SwPointer *pointer, SwGestureEnd how)
{
  SwSpriteCanvas *self = SW_SPRITE_CANVAS (canvas);

  if (how == SW_GESTURE_DROPPED)
    g_signal_emit (self, axis_signal, 0, (int)self->axis.x, (int)self->axis.y);
  self->axis = get_axis (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_pick_hint (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  sw_paint_tag (GTK_WIDGET (canvas), cr,
                (SwPoint){ gtk_widget_get_allocated_width (GTK_WIDGET (canvas)) / 2.0, 8 },
                (SwPoint){ 0.5, 0 }, _("Click the colour that should be transparent"),
                SW_OVERLAY_GUIDE);
}

static const char *
hover_pixel (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  SwBox box = get_picture_box (SW_SPRITE_CANVAS (canvas));
  SwPoint pixel = { floor (pointer->at.x) + 0.5, floor (pointer->at.y) + 0.5 };

  return sw_box_contains (box, pixel) ? "crosshair" : NULL;
}

static gboolean
press_pixel (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  return hover_pixel (canvas, state, pointer) != NULL;
}

static void
end_pixel (SwCanvas *canvas, gpointer state, const SwPointer *pointer, SwGestureEnd how)
{
  if (how != SW_GESTURE_CANCELLED && hover_pixel (canvas, state, pointer))
    g_signal_emit (canvas, pixel_signal, 0, (int)pointer->at.x, (int)pointer->at.y);
}

static void
sw_sprite_canvas_finalize (GObject *object)
{
  sw_sprite_clear (&SW_SPRITE_CANVAS (object)->sprite);
  g_clear_object (&SW_SPRITE_CANVAS (object)->pictures);
  G_OBJECT_CLASS (sw_sprite_canvas_parent_class)->finalize (object);
}

static guint
add_point_signal (const char *name)
{
  return g_signal_new (name, SW_TYPE_SPRITE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void
sw_sprite_canvas_class_init (SwSpriteCanvasClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_sprite_canvas_finalize;
  SW_CANVAS_CLASS (class)->get_bounds = get_bounds;
  SW_CANVAS_CLASS (class)->draw_content = draw_content;
  axis_signal = add_point_signal ("axis-dragged");
  pixel_signal = add_point_signal ("pixel-picked");
}

static void
sw_sprite_canvas_init (SwSpriteCanvas *self)
{
  static const SwTool axis_tool = { SW_MODE_AXIS,        .draw = draw_axis, .hover = hover_axis,
                                    .press = press_axis, .drag = drag_axis, .end = end_axis };
  static const SwTool pixel_tool = { SW_MODE_KEY_COLOUR, .draw = draw_pick_hint,
                                     .hover = hover_pixel, .press = press_pixel, .end = end_pixel };

  self->pictures = sw_thumbnails_new (GTK_WIDGET (self), MAX_SHOWN_SIDE, MAX_SHOWN_SIDE);
  sw_canvas_add_tool (SW_CANVAS (self), &axis_tool);
  sw_canvas_add_tool (SW_CANVAS (self), &pixel_tool);
  sw_canvas_set_mode (SW_CANVAS (self), SW_MODE_AXIS);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self)), _("Sprite"));
}

SwSpriteCanvas *
sw_sprite_canvas_new (void)
{
  return g_object_new (SW_TYPE_SPRITE_CANVAS, "expand", TRUE, "visible", TRUE, NULL);
}

void
sw_sprite_canvas_show (SwSpriteCanvas *self, const SwSprite *sprite)
{
  g_auto (SwSprite) old = self->sprite;

  self->sprite = sw_sprite_copy (sprite);
  self->axis = get_axis (self);
  if (old.bitmap != sprite->bitmap || old.palette != sprite->palette)
    sw_thumbnails_clear (self->pictures);
  if (!old.bitmap || old.bitmap->width != sprite->bitmap->width
      || old.bitmap->height != sprite->bitmap->height)
    sw_canvas_fit (SW_CANVAS (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
