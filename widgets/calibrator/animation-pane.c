#include <glib/gi18n.h>

#include "widgets/calibrator/animation-parts.h"
#include "widgets/common/controls.h"

#define MIN_DELAY_MS 16
#define MAX_DELAY_MS 2000

typedef struct
{
  SwCalibrator *calibrator;
  GtkWidget *pane, *editor, *hint, *play, *delay, *caveat;
  guint tick_callback;
} Pane;

static GtkWidget *
make_side (const SwCalibratorPanes *panes, SwSide side)
{
  gboolean is_left = side == SW_SIDE_LEFT;
  GtkWidget *row = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  GtkWidget *buttons = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL);
  GtkWidget *scrolled = sw_scrolled_new (sw_animation_strip_new (panes, side));
  GtkWidget *label
      = sw_label_new (is_left ? C_("facing", "Left") : C_("facing", "Right"), "caption");

  g_object_set (label, "margin", 4, "width-chars", 7, "xalign", 1.0f, "ellipsize",
                PANGO_ELLIPSIZE_NONE, NULL);
  g_object_set (scrolled, "hexpand", TRUE, "hscrollbar-policy", GTK_POLICY_AUTOMATIC,
                "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_widget_set_valign (buttons, GTK_ALIGN_CENTER);
  gtk_container_add (GTK_CONTAINER (buttons),
                     sw_action_set_make_button (panes->actions, is_left ? "add-left" : "add-right",
                                                "list-add-symbolic"));
  gtk_container_add (GTK_CONTAINER (buttons),
                     sw_action_set_make_button (panes->actions,
                                                is_left ? "mirror-left" : "mirror-right",
                                                "object-flip-horizontal-symbolic"));
  gtk_container_add (GTK_CONTAINER (row), label);
  gtk_container_add (GTK_CONTAINER (row), scrolled);
  gtk_container_add (GTK_CONTAINER (row), buttons);
  return row;
}

static GtkWidget *
make_editor (const SwCalibratorPanes *panes)
{
  GtkWidget *editor = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 4, NULL);
  GtkWidget *sides = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL);

  gtk_container_add (GTK_CONTAINER (sides), make_side (panes, SW_SIDE_LEFT));
  gtk_container_add (GTK_CONTAINER (sides), make_side (panes, SW_SIDE_RIGHT));
  gtk_container_add (GTK_CONTAINER (editor), sides);
  gtk_container_add (GTK_CONTAINER (editor), sw_animation_player_new (panes->calibrator));
  return editor;
}

static GtkWidget *
make_hint (const SwCalibratorPanes *panes)
{
  GtkWidget *hint = sw_box_new (GTK_ORIENTATION_VERTICAL, 10, NULL);
  GtkWidget *button = sw_action_set_make_button (panes->actions, "add-animation", NULL);

  g_object_set (hint, "hexpand", TRUE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                NULL);
  g_object_set (button, "relief", GTK_RELIEF_NORMAL, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_container_add (GTK_CONTAINER (hint),
                     /* Translators: keep "Idle". */
                     sw_label_new (_("There are no animations yet. Start with Idle."),
                                   GTK_STYLE_CLASS_DIM_LABEL));
  gtk_container_add (GTK_CONTAINER (hint), button);
  return hint;
}

static gboolean
frame_cb (GtkWidget *widget, GdkFrameClock *frames, gpointer clock)
{
  sw_clock_advance (clock, gdk_frame_clock_get_frame_time (frames));
  return G_SOURCE_CONTINUE;
}

static void
show_clock (Pane *self)
{
  SwClock *clock = sw_calibrator_get_clock (self->calibrator);
  gboolean playing = sw_clock_is_playing (clock);

  if (playing && !self->tick_callback)
    {
      self->tick_callback = gtk_widget_add_tick_callback (self->play, frame_cb, clock, NULL);
      sw_workspace_show_tab (self->pane);
    }
  else if (!playing && self->tick_callback)
    {
      gtk_widget_remove_tick_callback (self->play, self->tick_callback);
      self->tick_callback = 0;
    }
  g_object_set (gtk_button_get_image (GTK_BUTTON (self->play)), "icon-name",
                playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic", NULL);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->delay),
                             sw_calibrator_get_delay_ms (self->calibrator));
}

static void
delay_cb (SwCalibrator *calibrator, GtkSpinButton *spin)
{
  if (gtk_spin_button_get_value_as_int (spin) != sw_calibrator_get_delay_ms (calibrator))
    sw_calibrator_set_delay_ms (calibrator, gtk_spin_button_get_value_as_int (spin));
}

static void
show_animation (Pane *self)
{
  gboolean has_animation = sw_calibrator_get_animation (self->calibrator) != NULL;

  gtk_widget_set_visible (self->editor, has_animation);
  gtk_widget_set_visible (self->hint, !has_animation);
  gtk_widget_set_visible (
      self->caveat, !sw_calibrator_get_calibration (self->calibrator)->rules->reads_animations);
}

static GtkWidget *
make_transport (Pane *self, SwActionSet *actions)
{
  GtkWidget *bar = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 4, NULL);

  self->play = sw_action_set_make_button (actions, "play", "media-playback-start-symbolic");
  self->delay = gtk_spin_button_new_with_range (MIN_DELAY_MS, MAX_DELAY_MS, MIN_DELAY_MS);
  self->caveat = sw_label_new (_("Only Moondust reads animations."), "caption");
  g_object_set (self->delay, "visible", TRUE, "valign", GTK_ALIGN_CENTER, "margin-start", 8, NULL);
  g_object_set (self->caveat, "margin-start", 18, NULL);
  sw_widget_describe (self->delay, _("Playback speed"),
                      _("How long each step is shown here. The file has no speed."));

  GtkWidget *parts[] = {
    sw_action_set_make_button (actions, "step-back", "pan-start-symbolic"),
    self->play,
    sw_action_set_make_button (actions, "step-on", "pan-end-symbolic"),
    self->delay,
    /* Translators: milliseconds, after a number. */
    sw_label_new (_("ms a step"), "caption"),
    self->caveat,
  };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_container_add (GTK_CONTAINER (bar), parts[i]);
  return bar;
}

void
sw_animation_pane_attach (const SwCalibratorPanes *panes)
{
  Pane *self = g_new0 (Pane, 1);

  self->calibrator = panes->calibrator;
  self->pane = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  g_object_set_data_full (G_OBJECT (self->pane), "sw-state", self, g_free);
  gtk_container_add (GTK_CONTAINER (self->pane), sw_animation_list_new (panes));
  sw_animation_actions_attach (panes);

  self->editor = make_editor (panes);
  self->hint = make_hint (panes);
  gtk_container_add (GTK_CONTAINER (self->pane),
                     g_object_new (GTK_TYPE_SEPARATOR, "visible", TRUE, NULL));
  gtk_container_add (GTK_CONTAINER (self->pane), self->editor);
  gtk_container_add (GTK_CONTAINER (self->pane), self->hint);
  sw_workspace_add_tab (panes->workspace, SW_TABS_BOTTOM, self->pane, _("Animations"));
  sw_workspace_add (panes->workspace, SW_AREA_TRANSPORT, make_transport (self, panes->actions));

  show_clock (self);
  show_animation (self);
  g_signal_connect_swapped (self->delay, "value-changed", G_CALLBACK (delay_cb), panes->calibrator);
  sw_widget_follow (self->pane, sw_calibrator_get_clock (panes->calibrator), "changed", show_clock,
                    self);
  sw_widget_follow (self->pane, panes->calibrator, "changed", show_animation, self);
}
