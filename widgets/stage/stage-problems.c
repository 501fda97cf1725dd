#include "widgets/stage/stage-problems.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"
#include "widgets/common/problems-pane.h"

#define TOPIC "fit-bounds"

#define SW_TYPE_HOLE_SEARCH_BAR (sw_hole_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwHoleSearchBar, sw_hole_search_bar, SW, HOLE_SEARCH_BAR, GtkBox)

struct _SwHoleSearchBar
{
  GtkBox parent_instance;

  const SwStagePanes *panes;
  SwLiveChecks *checks;
  GtkWidget *pane, *status, *progress, *stop, *fit;
  gboolean is_asking;
};

G_DEFINE_FINAL_TYPE (SwHoleSearchBar, sw_hole_search_bar, GTK_TYPE_BOX)

static void
sw_hole_search_bar_class_init (SwHoleSearchBarClass *class)
{
}

static void
sw_hole_search_bar_init (SwHoleSearchBar *self)
{
}

static void
search (gpointer data, int unused)
{
  SwHoleSearchBar *self = data;

  sw_workspace_show_tab (self->pane);
  sw_live_checks_search (self->checks);
}

static gboolean
is_busy (gpointer data)
{
  return sw_live_checks_get_progress (SW_HOLE_SEARCH_BAR (data)->checks, NULL);
}

static void
stop (gpointer data, int unused)
{
  sw_live_checks_stop (SW_HOLE_SEARCH_BAR (data)->checks);
}

static gboolean
has_other_aspect (gpointer data, int unused)
{
  return sw_live_checks_get_other_aspect (SW_HOLE_SEARCH_BAR (data)->checks);
}

static void
toggle_aspect (gpointer data, int unused)
{
  SwHoleSearchBar *self = data;

  sw_workspace_show_tab (self->pane);
  sw_live_checks_set_other_aspect (self->checks, !has_other_aspect (self, 0));
}

static void
fit (gpointer data, int mode)
{
  SwHoleSearchBar *self = data;

  sw_workspace_show_tab (self->pane);
  sw_live_checks_fit (self->checks, mode);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "search-holes", N_("Search for Holes"), "F7", search, .starts_section = TRUE },
  { "stop-searching", N_("Stop Searching"), NULL, stop, is_busy },
  { "other-aspect", N_("Search the Other Aspect Ratio"), NULL, toggle_aspect,
    .is_on = has_other_aspect },
  { "fit-bounds", N_("Fit Bounds"), NULL, fit, .variant = SW_FIT_TIGHTEN },
  { "widen-bounds", N_("Widen Bounds"), NULL, fit, .variant = SW_FIT_WIDEN },
};
// clang-format on

static void
show (SwHoleSearchBar *self)
{
  g_autofree char *status = sw_live_checks_describe (self->checks);
  const SwHoleReport *report = sw_live_checks_get_report (self->checks);
  double fraction;
  gboolean is_running = sw_live_checks_get_progress (self->checks, &fraction);

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), fraction);
  gtk_widget_set_visible (self->fit, report && report->holes->len > 0);
  if (g_str_equal (status, gtk_label_get_text (GTK_LABEL (self->status))))
    return;

  gtk_label_set_text (GTK_LABEL (self->status), status);
  gtk_widget_set_tooltip_text (self->status, status);
  gtk_widget_set_visible (self->progress, is_running);
  gtk_widget_set_visible (self->stop, is_running);
  sw_action_set_refresh (self->panes->actions);
}

static void
answered_cb (SwHoleSearchBar *self, int response)
{
  if (response == GTK_RESPONSE_APPLY)
    sw_live_checks_apply_fit (self->checks);
  else
    sw_live_checks_drop_fit (self->checks);
}

static void
fitted_cb (SwHoleSearchBar *self, const char *outcome)
{
  if (!sw_live_checks_get_offered_fit (self->checks))
    {
      sw_toast_show (self->pane, outcome);
      return;
    }

  GtkInfoBar *bar = sw_notice_post (self->pane, TOPIC, GTK_MESSAGE_QUESTION, outcome);
  self->is_asking = TRUE;
  sw_notice_add_button (bar, _("Change Bounds"),
                        _("The camera map shows in red what will no longer be seen"),
                        GTK_RESPONSE_APPLY);
  sw_notice_add_button (bar, _("Keep Bounds"), NULL, GTK_RESPONSE_CANCEL);
  sw_signal_follow (bar, "response", answered_cb, self);
}

static void
withdraw_old_offer (SwHoleSearchBar *self)
{
  if (!self->is_asking || sw_live_checks_get_offered_fit (self->checks))
    return;
  self->is_asking = FALSE;
  sw_notice_withdraw (self->pane, TOPIC);
}

static void
chosen_cb (SwHoleSearchBar *self, const SwProblem *problem)
{
  const SwHoleReport *report = sw_live_checks_get_report (self->checks);

  if (problem->hole != SW_NO_HOLE && report)
    sw_live_checks_visit (self->checks, sw_hole_report_get (report, problem->hole));
  else if (problem->tick != SW_NO_TICK)
    sw_clock_seek (sw_stage_editor_get_clock (self->panes->editor), problem->tick);
}

void
sw_stage_problems_attach (const SwStagePanes *panes, SwLiveChecks *checks)
{
  SwProblemList *problems = sw_stage_editor_get_problems (panes->editor);
  SwProblemsPane *pane = sw_problems_pane_attach (
      panes->workspace, panes->actions, sw_stage_editor_get_document (panes->editor),
      sw_stage_editor_get_selection (panes->editor), problems, panes->source);
  SwHoleSearchBar *self
      = g_object_new (SW_TYPE_HOLE_SEARCH_BAR, "spacing", 2, "visible", TRUE, NULL);

  self->panes = panes;
  self->checks = checks;
  self->pane = GTK_WIDGET (pane);
  sw_widget_set_manual_page (pane, "checks");
  sw_action_set_add (panes->actions, _("Check"), actions, G_N_ELEMENTS (actions), self);

  self->status = sw_label_new ("", GTK_STYLE_CLASS_DIM_LABEL);
  self->progress
      = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "margin-start", 8, NULL);
  self->stop
      = sw_action_set_make_button (panes->actions, "stop-searching", "process-stop-symbolic");
  self->fit = sw_action_set_make_button (panes->actions, "fit-bounds", NULL);

  sw_widget_describe (self->progress, _("Searching for holes"), NULL);
  g_object_set (self->fit, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);

  GtkWidget *parts[] = { self->status, self->progress, self->stop, self->fit };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_container_add (GTK_CONTAINER (self), parts[i]);
  sw_problems_pane_add_to_bar (pane, GTK_WIDGET (self));

  sw_signal_follow (checks, "changed", show, self);
  sw_signal_follow (checks, "changed", withdraw_old_offer, self);
  sw_signal_follow (checks, "fitted", fitted_cb, self);
  sw_signal_follow (problems, "chosen", chosen_cb, self);
  show (self);

  sw_hole_marks_attach (panes, checks);
}
