#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/calibrator/calibrator-panes.h"
#include "widgets/common/controls.h"

#define SW_TYPE_SUGGESTION_BAR (sw_suggestion_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwSuggestionBar, sw_suggestion_bar, SW, SUGGESTION_BAR, GtkBox)

struct _SwSuggestionBar
{
  GtkBox parent_instance;

  SwCalibrator *calibrator;
  GtkWidget *label, *accept_all, *dismiss, *suggest_all;
};

G_DEFINE_FINAL_TYPE (SwSuggestionBar, sw_suggestion_bar, GTK_TYPE_BOX)

static void
sw_suggestion_bar_class_init (SwSuggestionBarClass *class)
{
}

static void
sw_suggestion_bar_init (SwSuggestionBar *self)
{
}

static SwCells
find_lacking (SwCalibrator *calibrator)
{
  return sw_suggest_find_lacking (sw_calibrator_get_calibration (calibrator),
                                  sw_calibrator_get_sheet (calibrator));
}

static gboolean
has_lacking (gpointer calibrator)
{
  SwCells lacking = find_lacking (calibrator);

  return sw_cells_count (&lacking) > 0;
}

static void
suggest (gpointer calibrator, int takes_all)
{
  SwCells cells = takes_all ? find_lacking (calibrator) : sw_calibrator_get_cells (calibrator);

  sw_calibrator_review (calibrator, &cells);
}

static gboolean
has_suggestions (gpointer calibrator)
{
  return sw_cells_count (sw_calibrator_get_suggested (calibrator)) > 0;
}

static void
accept (gpointer calibrator, int takes_all)
{
  SwCells cells = takes_all ? *sw_calibrator_get_suggested (calibrator)
                            : sw_calibrator_get_cells (calibrator);

  sw_calibrator_accept (calibrator, &cells);
}

static gboolean
is_reviewing (gpointer calibrator)
{
  return sw_cells_count (sw_calibrator_get_reviewed (calibrator)) > 0;
}

static void
dismiss (gpointer calibrator, int unused)
{
  sw_calibrator_review (calibrator, &(SwCells){ 0 });
}

// clang-format off
static const SwActionEntry actions[] = {
  { "suggest", N_("Suggest for Selected Cells"), "s", suggest, .on_canvas = TRUE },
  { "suggest-all", N_("Suggest for All"), "<Shift>s", suggest, has_lacking, .variant = TRUE,
    .on_canvas = TRUE },
  { "accept", N_("Accept"), "a", accept, has_suggestions, .on_canvas = TRUE,
    .starts_section = TRUE },
  { "accept-all", N_("Accept All"), "<Shift>a", accept, has_suggestions, .variant = TRUE,
    .on_canvas = TRUE },
  { "dismiss", N_("Dismiss"), "Escape", dismiss, is_reviewing, .on_canvas = TRUE },
};
// clang-format on

static void
show (SwSuggestionBar *self)
{
  guint count = sw_cells_count (sw_calibrator_get_suggested (self->calibrator));
  SwCells lacking = find_lacking (self->calibrator);
  g_autofree char *text
      = g_strdup_printf (ngettext ("%u suggestion", "%u suggestions", count), count);

  sw_label_update (GTK_LABEL (self->label), text);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  gtk_widget_set_visible (self->accept_all, count > 1);
  gtk_widget_set_visible (self->dismiss, is_reviewing (self->calibrator));
  gtk_widget_set_visible (self->suggest_all,
                          !is_reviewing (self->calibrator) && sw_cells_count (&lacking) > count);
}

void
sw_suggestion_bar_attach (const SwCalibratorPanes *panes)
{
  SwSuggestionBar *self = g_object_new (SW_TYPE_SUGGESTION_BAR, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);

  sw_action_set_add (panes->actions, _("Suggestions"), actions, G_N_ELEMENTS (actions),
                     panes->calibrator);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_START,
                    sw_action_set_make_menu_button (panes->actions, _("Suggestions")));

  self->calibrator = panes->calibrator;
  self->label = sw_label_new ("", "heading");
  self->accept_all = sw_action_set_make_button (panes->actions, "accept-all", NULL);
  self->dismiss = sw_action_set_make_button (panes->actions, "dismiss", NULL);
  self->suggest_all = sw_action_set_make_button (panes->actions, "suggest-all", NULL);

  GtkWidget *accept_button = sw_action_set_make_button (panes->actions, "accept", NULL);
  GtkWidget *parts[]
      = { self->label, accept_button, self->accept_all, self->suggest_all, self->dismiss };

  gtk_button_set_relief (GTK_BUTTON (accept_button), GTK_RELIEF_NORMAL);
  sw_widget_set_class (accept_button, GTK_STYLE_CLASS_SUGGESTED_ACTION, TRUE);
  g_object_set (self->label, "xalign", 0.5f, "ellipsize", PANGO_ELLIPSIZE_NONE, "margin", 4, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_container_add (GTK_CONTAINER (self), parts[i]);
  sw_widget_set_class (GTK_WIDGET (self), GTK_STYLE_CLASS_OSD, TRUE);
  sw_widget_set_class (GTK_WIDGET (self), GTK_STYLE_CLASS_TOOLBAR, TRUE);
  g_object_set (self, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "margin", 8, NULL);
  sw_workspace_add (panes->workspace, SW_AREA_CANVAS, GTK_WIDGET (self));
  sw_signal_follow (panes->calibrator, "changed", show, self);
  show (self);
}
