#include "widgets/stage/camera-map.h"

#include <cairo-gobject.h>
#include <glib/gi18n.h>

#include "model/common/task.h"
#include "model/render/overview.h"
#include "model/signals.h"
#include "model/stage/coverage.h"
#include "widgets/common/controls.h"
#include "widgets/common/drag.h"
#include "widgets/common/paint.h"

#define MAP_WIDTH 132
#define MAP_HEIGHT 66
#define MAP_MARGIN 3
#define KEY_STEP 4
#define CORNER_ARM 6
#define CORNER_REACH 10
#define OVERSAMPLING 4
#define REST_MS 400

struct _SwCameraMap
{
  GtkBox parent_instance;

  SwStageEditor *editor;
  GtkWidget *map, *zoom, *controls;
  SwDrag drag;
  SwCamera before_drag;

  cairo_surface_t *picture; /* of the stage as it was when editing last paused */
  SwView pictured;
  guint rest;
  SwTask *task;
};

typedef struct
{
  SwScene *scene;
  SwView view;
  int width, height;
  cairo_surface_t *picture;
} Drawing;

G_DEFINE_FINAL_TYPE (SwCameraMap, sw_camera_map, GTK_TYPE_BOX)

static guint marks_signal;

static SwBox
get_extent (SwCameraMap *self)
{
  SwView view = sw_stage_editor_get_view (self->editor);

  return sw_view_get_widest_coverage (sw_stage_editor_get_stage (self->editor), &view);
}

static double
get_scale (SwBox extent)
{
  return MIN ((MAP_WIDTH - 2 * MAP_MARGIN) / MAX (extent.right - extent.left, 1),
              (MAP_HEIGHT - 2 * MAP_MARGIN) / MAX (extent.bottom - extent.top, 1));
}

static SwBox
to_map (SwCameraMap *self, SwBox box)
{
  SwBox extent = get_extent (self);
  double scale = get_scale (extent);
  double x
      = (gtk_widget_get_allocated_width (self->map) - (extent.left + extent.right) * scale) / 2;
  double y = (MAP_HEIGHT - (extent.top + extent.bottom) * scale) / 2;

  return (SwBox){ x + box.left * scale, y + box.top * scale, x + box.right * scale,
                  y + box.bottom * scale };
}

SwBox
sw_camera_map_locate (SwCameraMap *self, SwCamera camera)
{
  SwView view = sw_stage_editor_get_view (self->editor);

  view.camera = camera;
  return to_map (self, sw_view_get_coverage (sw_stage_editor_get_stage (self->editor), &view));
}

static SwPoint
get_corner (SwCameraMap *self, int right, int down)
{
  SwBox box = to_map (self, get_extent (self));

  return (SwPoint){ right < 0 ? box.left : box.right - 1, down < 0 ? box.top : box.bottom - 1 };
}

static void
paint_corners (SwCameraMap *self, cairo_t *cr)
{
  for (int right = -1; right <= 1; right += 2)
    for (int down = -1; down <= 1; down += 2)
      {
        SwPoint corner = get_corner (self, right, down);

        sw_paint_line (cr, (SwPoint){ corner.x - right * CORNER_ARM, corner.y }, corner);
        sw_paint_line_to (cr, (SwPoint){ corner.x, corner.y - down * CORNER_ARM });
      }
  sw_paint_stroke (cr, SW_OVERLAY_GUIDE);
}

static gboolean
draw_picture (gpointer data, const SwProgress *progress, GError **error)
{
  Drawing *drawing = data;

  drawing->picture
      = sw_scene_draw_overview (drawing->scene, 0, &drawing->view, drawing->width, drawing->height);
  return TRUE;
}

static void
take_picture (gpointer owner, gpointer data, const GError *error)
{
  SwCameraMap *self = owner;

  cairo_surface_destroy (self->picture);
  self->picture = g_steal_pointer (&((Drawing *)data)->picture);
  gtk_widget_queue_draw (self->map);
}

static void
drawing_free (gpointer data)
{
  Drawing *drawing = data;

  sw_scene_free (drawing->scene);
  cairo_surface_destroy (drawing->picture);
  g_free (drawing);
}

static gboolean
rested_cb (gpointer data)
{
  static const SwTaskKind kind = { draw_picture, take_picture, drawing_free };
  SwCameraMap *self = data;
  SwBox box = to_map (self, get_extent (self));
  Drawing drawing = {
    sw_scene_new (sw_stage_editor_get_stage (self->editor),
                  sw_stage_editor_get_sprites (self->editor), NULL),
    self->pictured,
    (int)fmax (1, OVERSAMPLING * (box.right - box.left)),
    (int)fmax (1, OVERSAMPLING * (box.bottom - box.top)),
  };

  self->rest = 0;
  g_clear_pointer (&self->task, sw_task_abandon);
  self->task = sw_task_start (self, &kind, g_memdup2 (&drawing, sizeof drawing));
  return G_SOURCE_REMOVE;
}

/* It waits for a pause, so that a drag has no second picture to draw. */
static void
renew_picture (SwCameraMap *self)
{
  self->pictured = sw_stage_editor_get_view (self->editor);
  g_clear_handle_id (&self->rest, g_source_remove);
  if (gtk_widget_get_mapped (self->map))
    self->rest = g_timeout_add (REST_MS, rested_cb, self);
}

static void
paint_picture (SwCameraMap *self, cairo_t *cr, SwBox box)
{
  if (!self->picture || !(box.right - box.left >= 1 && box.bottom - box.top >= 1))
    return;
  cairo_save (cr);
  cairo_translate (cr, box.left, box.top);
  cairo_scale (cr, (box.right - box.left) / cairo_image_surface_get_width (self->picture),
               (box.bottom - box.top) / cairo_image_surface_get_height (self->picture));
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
}

static gboolean
draw_cb (SwCameraMap *self, cairo_t *cr)
{
  paint_picture (self, cr, to_map (self, get_extent (self)));
  sw_paint_box_path (cr, to_map (self, get_extent (self)));
  sw_paint_set_colour (cr, SW_OVERLAY_GUIDE, gtk_widget_has_visible_focus (self->map) ? 0.35 : 0.1);
  cairo_fill (cr);
  paint_corners (self, cr);

  sw_paint_box_path (cr,
                     sw_camera_map_locate (self, sw_stage_editor_get_view (self->editor).camera));
  sw_paint_set_colour (cr, SW_OVERLAY_CAMERA, 0.16);
  cairo_fill_preserve (cr);
  sw_paint_stroke (cr, SW_OVERLAY_CAMERA);
  g_signal_emit (self, marks_signal, 0, cr);
  return GDK_EVENT_PROPAGATE;
}

static void
move_camera (SwCameraMap *self, SwView view)
{
  SwCamera camera = sw_view_clamp_camera (sw_stage_editor_get_stage (self->editor), &view);

  sw_stage_editor_set_camera (self->editor, &camera);
}

static void
follow_pointer (gpointer data)
{
  SwCameraMap *self = data;
  SwView view = sw_stage_editor_get_view (self->editor);
  SwBox screen = sw_camera_map_locate (self, view.camera);
  double scale = get_scale (get_extent (self));
  SwPoint pointer = self->drag.at;

  view.camera.x = round (view.camera.x + (pointer.x - (screen.left + screen.right) / 2) / scale);
  view.camera.y = round (view.camera.y + (pointer.y - (screen.top + screen.bottom) / 2) / scale);
  move_camera (self, view);
}

static void
end_drag (gpointer data, SwGestureEnd how)
{
  SwCameraMap *self = data;

  if (how == SW_GESTURE_CANCELLED)
    sw_stage_editor_set_camera (self->editor, &self->before_drag);
}

/* A corner shows the widest view from there, which is where a stage runs out of art. */
static gboolean
press_cb (SwCameraMap *self, const GdkEventButton *event)
{
  static const SwDragKind kind = { follow_pointer, end_drag };
  SwView view = sw_stage_editor_get_view (self->editor);

  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  sw_drag_begin (&self->drag, self->map, event, &kind, self);
  self->before_drag = view.camera;
  follow_pointer (self);
  for (int right = -1; right <= 1; right += 2)
    for (int down = -1; down <= 1; down += 2)
      {
        SwPoint corner = get_corner (self, right, down);
        SwCamera camera
            = sw_view_get_extreme (sw_stage_editor_get_stage (self->editor), &view, right, down);

        if (hypot (corner.x - event->x, corner.y - event->y) < CORNER_REACH)
          sw_stage_editor_set_camera (self->editor, &camera);
      }
  return GDK_EVENT_STOP;
}

static gboolean
key_cb (SwCameraMap *self, GdkEventKey *event)
{
  SwView view = sw_stage_editor_get_view (self->editor);
  int right = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  int down = (event->keyval == GDK_KEY_Down) - (event->keyval == GDK_KEY_Up);

  if (right == 0 && down == 0)
    return GDK_EVENT_PROPAGATE;
  view.camera.x += right * KEY_STEP;
  view.camera.y += down * KEY_STEP;
  move_camera (self, view);
  return GDK_EVENT_STOP;
}

static gboolean
zoom_cb (SwCameraMap *self, GtkScrollType how, double zoom)
{
  SwView view = sw_stage_editor_get_view (self->editor);

  view.camera.zoom = sw_number_round (zoom, 2);
  move_camera (self, view);
  return GDK_EVENT_STOP;
}

static void
reset_cb (SwCameraMap *self)
{
  sw_stage_editor_set_camera (self->editor, NULL);
}

static void
refresh (SwCameraMap *self)
{
  double widest, closest;

  sw_stage_get_zoom_range (sw_stage_editor_get_stage (self->editor), &widest, &closest);
  gtk_range_set_range (GTK_RANGE (self->zoom), widest, MAX (closest, widest * 1.001));
  gtk_range_set_value (GTK_RANGE (self->zoom), sw_stage_editor_get_view (self->editor).camera.zoom);
  gtk_widget_set_sensitive (self->zoom, closest > widest);
  gtk_widget_queue_draw (self->map);
}

static void
follow_size (SwCameraMap *self)
{
  SwView view = sw_stage_editor_get_view (self->editor);

  if (view.width != self->pictured.width || view.height != self->pictured.height)
    renew_picture (self);
}

static void
sw_camera_map_finalize (GObject *object)
{
  SwCameraMap *self = SW_CAMERA_MAP (object);

  g_clear_pointer (&self->task, sw_task_abandon);
  cairo_surface_destroy (self->picture);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (sw_camera_map_parent_class)->finalize (object);
}

static void
sw_camera_map_class_init (SwCameraMapClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_camera_map_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "cameramap");
  marks_signal = g_signal_new ("draw-marks", SW_TYPE_CAMERA_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, CAIRO_GOBJECT_TYPE_CONTEXT);
}

static void
sw_camera_map_init (SwCameraMap *self)
{
  GtkWidget *controls = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  GtkWidget *reset = sw_icon_button_new ("go-home-symbolic", _("Back to the start camera"));

  self->controls = controls;
  self->map = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", MAP_WIDTH, "height-request",
                            MAP_HEIGHT, "can-focus", TRUE, "visible", TRUE, NULL);
  sw_widget_describe (self->map, _("Camera map"),
                      _("Drag to move the preview camera, or click a corner to look from there"));
  gtk_widget_add_events (self->map,
                         GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON_MOTION_MASK);

  self->zoom = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);
  g_object_set (self->zoom, "draw-value", FALSE, "focus-on-click", FALSE, "visible", TRUE, NULL);
  sw_widget_describe (self->zoom, _("Camera zoom"), NULL);

  g_signal_connect_swapped (self->map, "draw", G_CALLBACK (draw_cb), self);
  g_signal_connect_swapped (self->map, "key-press-event", G_CALLBACK (key_cb), self);
  /* After whoever draws marks, so that a press on a mark is theirs. */
  g_signal_connect_object (self->map, "button-press-event", G_CALLBACK (press_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (self->zoom, "change-value", G_CALLBACK (zoom_cb), self);
  g_signal_connect_swapped (reset, "clicked", G_CALLBACK (reset_cb), self);

  gtk_box_pack_start (GTK_BOX (controls), self->zoom, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (controls), reset, FALSE, FALSE, 0);
  gtk_container_add (GTK_CONTAINER (self), self->map);
  gtk_container_add (GTK_CONTAINER (self), controls);
  sw_widget_set_class (GTK_WIDGET (self), GTK_STYLE_CLASS_OSD, TRUE);
}

SwCameraMap *
sw_camera_map_new (SwStageEditor *editor)
{
  SwCameraMap *self = g_object_new (SW_TYPE_CAMERA_MAP, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "margin", 6,
                                    "width-request", MAP_WIDTH, "visible", TRUE, NULL);

  self->editor = g_object_ref (editor);
  sw_signal_follow (editor, "stage-changed", refresh, self);
  sw_signal_follow (editor, "view-changed", refresh, self);
  sw_signal_follow (editor, "stage-changed", renew_picture, self);
  sw_signal_follow (editor, "view-changed", follow_size, self);
  g_signal_connect_swapped (self->map, "map", G_CALLBACK (renew_picture), self);
  g_signal_connect_swapped (self->map, "unmap", G_CALLBACK (renew_picture), self);
  refresh (self);
  return self;
}

void
sw_camera_map_set_folded (SwCameraMap *self, gboolean folded)
{
  gtk_widget_set_visible (self->map, !folded);
}

void
sw_camera_map_add_button (SwCameraMap *self, GtkWidget *button)
{
  gtk_container_add (GTK_CONTAINER (self->controls), button);
}
