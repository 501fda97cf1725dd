#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/common/controls.h"
#include "widgets/stage/timeline/frame-strip-private.h"

#define MARGIN 8
#define GAP 4

/* Longer frames grow no wider. */
#define WIDEST_TICKS 120

G_DEFINE_FINAL_TYPE (SwFrameStrip, sw_frame_strip, GTK_TYPE_DRAWING_AREA)

static double
get_edge (SwFrameStrip *self, guint index)
{
  return g_array_index (self->edges, double, index);
}

SwBox
sw_frame_strip_get_cell (SwFrameStrip *self, guint frame)
{
  return (SwBox){ get_edge (self, frame), MARGIN, get_edge (self, frame + 1) - GAP,
                  gtk_widget_get_allocated_height (GTK_WIDGET (self)) - 2 * MARGIN };
}

int
sw_frame_strip_find_frame (SwFrameStrip *self, double x)
{
  for (guint i = 1; i < self->edges->len; i++)
    if (x < get_edge (self, i))
      return (int)i - 1;
  return -1;
}

guint
sw_frame_strip_find_gap (SwFrameStrip *self, double x)
{
  int frame = sw_frame_strip_find_frame (self, x);

  if (frame < 0)
    return self->edges->len - 1;
  return frame + (2 * x > get_edge (self, frame) + get_edge (self, frame + 1));
}

static void
ticked_cb (SwFrameStrip *self)
{
  int showing = gtk_widget_get_mapped (GTK_WIDGET (self))
                    ? sw_frame_selection_get_showing (self->frame_selection)
                    : -1;

  if (showing != self->showing)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->showing = showing;
}

static void
lay_out (SwFrameStrip *self)
{
  const SwAnim *anim = sw_frame_selection_get_anim (self->frame_selection);
  double x = MARGIN;

  g_array_set_size (self->edges, 0);
  g_array_append_val (self->edges, x);
  for (guint i = 0; anim && i < anim->frames->len; i++)
    {
      int ticks = CLAMP (sw_anim_get_frame (anim, i)->time, 0, WIDEST_TICKS);

      x += PICTURE_SIZE + MARGIN + GAP + PIXELS_PER_TICK * ticks;
      g_array_append_val (self->edges, x);
    }
  gtk_widget_set_size_request (GTK_WIDGET (self), (int)x + PICTURE_SIZE, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  ticked_cb (self);
}

static void
sw_frame_strip_unmap (GtkWidget *widget)
{
  sw_frame_strip_end_gesture (SW_FRAME_STRIP (widget), FALSE);
  sw_thumbnails_clear (SW_FRAME_STRIP (widget)->pictures);
  GTK_WIDGET_CLASS (sw_frame_strip_parent_class)->unmap (widget);
}

static void
sw_frame_strip_finalize (GObject *object)
{
  SwFrameStrip *self = SW_FRAME_STRIP (object);

  g_array_unref (self->edges);
  g_clear_object (&self->pictures);
  g_clear_object (&self->frame_selection);
  G_OBJECT_CLASS (sw_frame_strip_parent_class)->finalize (object);
}

static void
sw_frame_strip_class_init (SwFrameStripClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_frame_strip_finalize;
  widget_class->draw = sw_frame_strip_draw;
  widget_class->unmap = sw_frame_strip_unmap;
  sw_frame_strip_install_input (widget_class);
  gtk_widget_class_set_css_name (widget_class, "filmstrip");
}

static void
sw_frame_strip_init (SwFrameStrip *self)
{
  self->edges = g_array_new (FALSE, FALSE, sizeof (double));
  self->pictures = sw_thumbnails_new (GTK_WIDGET (self), PICTURE_SIZE, PICTURE_SIZE);
  self->gesture.frame = -1;
  gtk_widget_add_events (GTK_WIDGET (self),
                         GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK);
  sw_widget_describe (
      GTK_WIDGET (self), _("Film strip"),
      _("Drag a frame to move it, or its right edge to change how long it lasts."));
}

GtkWidget *
sw_frame_strip_new (SwFrameSelection *frame_selection)
{
  SwFrameStrip *self = g_object_new (SW_TYPE_FRAME_STRIP, "visible", TRUE, "can-focus", TRUE, NULL);

  self->frame_selection = g_object_ref (frame_selection);
  self->editor = sw_frame_selection_get_editor (frame_selection);
  sw_signal_follow (frame_selection, "changed", lay_out, self);
  sw_signal_follow (sw_stage_editor_get_clock (self->editor), "ticked", ticked_cb, self);
  g_signal_connect_after (self, "map", G_CALLBACK (ticked_cb), NULL);
  lay_out (self);
  return GTK_WIDGET (self);
}
