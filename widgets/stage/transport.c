#include <glib/gi18n.h>

#include "widgets/common/controls.h"
#include "widgets/stage/stage-panes.h"

/* The scrub bar covers a whole number of these, and grows when the playhead passes its end. */
#define SCRUB_TICKS (30 * SW_TICKS_PER_SECOND)

typedef struct
{
  SwClock *clock;
  GtkWidget *bar, *play, *scrub, *time;
  guint tick_callback;
} Transport;

static const double speeds[] = { 0.1, 0.25, 0.5, 1, 2, 4, 8 };

static void
toggle_playing (gpointer clock, int unused)
{
  sw_clock_set_playing (clock, !sw_clock_is_playing (clock));
}

static void
step (gpointer clock, int ticks)
{
  sw_clock_step (clock, ticks);
}

static void
go_to_start (gpointer clock, int unused)
{
  sw_clock_seek (clock, 0);
}

static const SwVerb verbs[] = {
  { "play", N_("Play or Pause"), "Return", toggle_playing, .on_canvas = TRUE },
    { "step-back", N_("Previous Tick"), "comma", step, .variant = -1, .on_canvas = TRUE },
      { "step-on", N_("Next Tick"), "period", step, .variant = 1, .on_canvas = TRUE },
        { "rewind", N_("Go to Tick 0"), "Home", go_to_start, .on_canvas = TRUE },
      };

static gboolean
frame_cb (GtkWidget *widget, GdkFrameClock *frames, gpointer clock)
{
  sw_clock_advance (clock, gdk_frame_clock_get_frame_time (frames));
  return G_SOURCE_CONTINUE;
}

/* Frames are asked for only while playing, so that a paused window uses no CPU. */
static void
show_playing (Transport *self)
{
  gboolean playing = sw_clock_is_playing (self->clock);

  if (playing && !self->tick_callback)
    self->tick_callback = gtk_widget_add_tick_callback (self->bar, frame_cb, self->clock, NULL);
  else if (!playing && self->tick_callback)
    {
      gtk_widget_remove_tick_callback (self->bar, self->tick_callback);
      self->tick_callback = 0;
    }
  g_object_set (gtk_button_get_image (GTK_BUTTON (self->play)), "icon-name",
                playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic", NULL);
}

static void
show_tick (Transport *self)
{
  int tick = sw_clock_get_tick (self->clock);
  GtkAdjustment *range = gtk_range_get_adjustment (GTK_RANGE (self->scrub));

  if (tick > gtk_adjustment_get_upper (range) || tick == 0)
    gtk_adjustment_set_upper (range, (floor ((double)tick / SCRUB_TICKS) + 1) * SCRUB_TICKS);
  gtk_adjustment_set_value (range, tick);
  gtk_widget_queue_draw (self->time);
}

static PangoLayout *
lay_out_time (GtkWidget *widget, int tick)
{
  /* Translators: the playhead's place, in ticks and in seconds. */
  g_autofree char *text
      = g_strdup_printf (_("tick %d · %.2f s"), tick, (double)tick / SW_TICKS_PER_SECOND);

  return gtk_widget_create_pango_layout (widget, text);
}

/* Drawn by hand, as a label would lay the whole window out again on every tick. */
static gboolean
draw_time_cb (GtkWidget *widget, cairo_t *cr, SwClock *clock)
{
  g_autoptr (PangoLayout) layout = lay_out_time (widget, sw_clock_get_tick (clock));
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_render_layout (gtk_widget_get_style_context (widget), cr, 6,
                     (gtk_widget_get_allocated_height (widget) - height) / 2.0, layout);
  return GDK_EVENT_PROPAGATE;
}

static GtkWidget *
make_time (SwClock *clock)
{
  GtkWidget *time = g_object_new (GTK_TYPE_DRAWING_AREA, "visible", TRUE, NULL);
  g_autoptr (PangoLayout) widest = lay_out_time (time, 88888);
  int width;

  pango_layout_get_pixel_size (widest, &width, NULL);
  gtk_widget_set_size_request (time, width + 12, -1);
  sw_widget_set_class (time, "numeric", TRUE);
  g_signal_connect (time, "draw", G_CALLBACK (draw_time_cb), clock);
  return time;
}

static gboolean
scrub_cb (SwClock *clock, GtkScrollType how, double tick, GtkRange *range)
{
  sw_clock_set_playing (clock, FALSE);
  sw_clock_seek (clock,
                 llround (MIN (tick, gtk_adjustment_get_upper (gtk_range_get_adjustment (range)))));
  return GDK_EVENT_STOP;
}

static GtkWidget *
make_scrub (SwClock *clock)
{
  GtkWidget *scrub = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, SCRUB_TICKS, 1);

  g_object_set (scrub, "draw-value", FALSE, "hexpand", TRUE, "visible", TRUE, NULL);
  gtk_widget_set_focus_on_click (scrub, FALSE);
  gtk_range_set_increments (GTK_RANGE (scrub), 1, SW_TICKS_PER_SECOND);
  sw_widget_describe (scrub, _("Playhead"), NULL);
  g_signal_connect_swapped (scrub, "change-value", G_CALLBACK (scrub_cb), clock);
  return scrub;
}

static void
speed_cb (SwClock *clock, GtkComboBox *combo)
{
  sw_clock_set_speed (clock, speeds[gtk_combo_box_get_active (combo)]);
}

static GtkWidget *
make_speed (SwClock *clock)
{
  GtkWidget *combo = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "visible", TRUE, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    {
      g_autofree char *text = g_strdup_printf ("%g×", speeds[i]);

      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (combo), text);
      if (speeds[i] == sw_clock_get_speed (clock))
        gtk_combo_box_set_active (GTK_COMBO_BOX (combo), (int)i);
    }
  gtk_widget_set_focus_on_click (combo, FALSE);
  sw_widget_describe (combo, _("Playback speed"), NULL);
  g_signal_connect_swapped (combo, "changed", G_CALLBACK (speed_cb), clock);
  return combo;
}

void
sw_transport_attach (const SwStagePanes *panes)
{
  Transport *self = g_new0 (Transport, 1);

  self->clock = sw_stage_editor_get_clock (panes->editor);
  sw_verbs_add (panes->verbs, _("Playback"), verbs, G_N_ELEMENTS (verbs), self->clock);
  self->bar = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  self->play = sw_verbs_make_button (panes->verbs, "play", "media-playback-start-symbolic");
  self->time = make_time (self->clock);
  self->scrub = make_scrub (self->clock);
  g_object_set_data_full (G_OBJECT (self->bar), "sw-transport", self, g_free);

  GtkWidget *parts[] = {
    sw_verbs_make_button (panes->verbs, "rewind", "media-skip-backward-symbolic"),
    sw_verbs_make_button (panes->verbs, "step-back", "pan-start-symbolic"),
    self->play,
    sw_verbs_make_button (panes->verbs, "step-on", "pan-end-symbolic"),
    self->time,
    self->scrub,
    make_speed (self->clock),
  };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_container_add (GTK_CONTAINER (self->bar), parts[i]);
  sw_workspace_add (panes->workspace, SW_PLACE_TRANSPORT, self->bar);

  sw_widget_follow (self->bar, self->clock, "changed", show_playing, self);
  sw_widget_follow (self->bar, self->clock, "ticked", show_tick, self);
}
