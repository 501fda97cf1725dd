/* What the inspector shows: the selection, the settings of the canvas's mode, or the stage's. */

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/stage-editor/stage-form.h"
#include "widgets/common/controls.h"
#include "widgets/stage/stage-panes.h"

static const struct
{
  SwSectionKind kind;
  gboolean starts_open;
} settings[] = {
  { SW_SECTION_INFO, TRUE }, { SW_SECTION_STAGE_INFO, TRUE },
  { SW_SECTION_CAMERA },     { SW_SECTION_PLAYER_INFO },
  { SW_SECTION_BOUND },      { SW_SECTION_SHADOW },
  { SW_SECTION_REFLECTION }, { SW_SECTION_MUSIC },
  { SW_SECTION_BG_DEF },
};

#define SW_TYPE_STAGE_INSPECTOR (sw_stage_inspector_get_type ())
G_DECLARE_FINAL_TYPE (SwStageInspector, sw_stage_inspector, SW, STAGE_INSPECTOR, GtkBox)

struct _SwStageInspector
{
  GtkBox parent_instance;

  const SwStagePanes *panes;
  gboolean is_mode_newer; /* than the selection */
  SwFormView *mode_view;
  GtkWidget *stage_box;
  GtkExpander *expanders[G_N_ELEMENTS (settings)];
};

G_DEFINE_FINAL_TYPE (SwStageInspector, sw_stage_inspector, GTK_TYPE_BOX)

static void
sw_stage_inspector_class_init (SwStageInspectorClass *class)
{
}

static void
sw_stage_inspector_init (SwStageInspector *self)
{
}

static SwFormView *
make_view (const SwStagePanes *panes)
{
  return sw_form_view_new (sw_stage_editor_get_problems (panes->editor));
}

/* A form outlives edits, so that typing merges into one step, unless what it is about changes. */
static void
update_form (SwFormView *view, SwForm *form)
{
  SwForm *shown = sw_form_view_get_form (view);

  if (!form || !shown || sw_form_get_schema (form) != sw_form_get_schema (shown)
      || sw_form_get_reading (form) != sw_form_get_reading (shown)
      || !g_str_equal (sw_form_get_title (form), sw_form_get_title (shown)))
    sw_form_view_set_form (view, form);
}

/* A section that is out of sight has no form, and so costs nothing. */
static void
show_settings (SwStageInspector *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      GtkWidget *view = gtk_bin_get_child (GTK_BIN (self->expanders[i]));
      g_autoptr (SwForm) form
          = gtk_widget_get_visible (self->stage_box)
                    && gtk_expander_get_expanded (self->expanders[i])
                ? sw_stage_form_new_for_settings (self->panes->editor, settings[i].kind)
                : NULL;

      if (form && !view)
        {
          view = GTK_WIDGET (make_view (self->panes));
          sw_form_view_hide_title (SW_FORM_VIEW (view));
          gtk_container_add (GTK_CONTAINER (self->expanders[i]), view);
        }
      if (view)
        update_form (SW_FORM_VIEW (view), form);
    }
}

static SwForm *
make_mode_form (const SwStagePanes *panes)
{
  if (sw_canvas_is_in_mode (panes->canvas, SW_MODE_CAMERA))
    return sw_stage_form_new_for_settings (panes->editor, SW_SECTION_CAMERA);
  if (sw_canvas_is_in_mode (panes->canvas, SW_MODE_PLAYERS))
    return sw_stage_form_new_for_settings (panes->editor, SW_SECTION_PLAYER_INFO);
  return NULL;
}

static void
show (SwStageInspector *self, void (*set_form) (SwFormView *, SwForm *))
{
  g_autoptr (SwForm) selected = sw_stage_form_new (self->panes->editor);
  g_autoptr (SwForm) of_mode
      = !selected || self->is_mode_newer ? make_mode_form (self->panes) : NULL;

  set_form (self->panes->form_view, of_mode ? NULL : selected);
  update_form (self->mode_view, of_mode);
  gtk_widget_set_visible (self->stage_box, !selected && !of_mode);
  show_settings (self);
}

static void
stage_changed_cb (SwStageInspector *self)
{
  show (self, update_form);
}

static void
selection_changed_cb (SwStageInspector *self)
{
  self->is_mode_newer = FALSE;
  show (self, sw_form_view_set_form);
}

static void
mode_changed_cb (SwStageInspector *self)
{
  SwStageEditor *editor = self->panes->editor;
  SwSectionId current = sw_selection_get_current (sw_stage_editor_get_selection (editor));

  /* In place of selected settings, the mode's tool selects its own. */
  self->is_mode_newer = current != SW_NO_SECTION
                        && sw_stage_editor_get_kind (editor, current) >= SW_N_SETTINGS_SECTIONS;
  show (self, update_form);
}

void
sw_stage_inspector_reveal (const SwStagePanes *panes, const char *key)
{
  selection_changed_cb (SW_STAGE_INSPECTOR (gtk_widget_get_parent (GTK_WIDGET (panes->form_view))));
  sw_form_view_reveal (panes->form_view, key);
}

void
sw_stage_inspector_attach (SwStagePanes *panes)
{
  SwStageInspector *self = g_object_new (SW_TYPE_STAGE_INSPECTOR, "orientation",
                                         GTK_ORIENTATION_VERTICAL, "visible", TRUE, NULL);

  self->panes = panes;
  panes->form_view = make_view (panes);
  self->mode_view = make_view (panes);
  self->stage_box = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, "stage-settings");
  gtk_container_add (GTK_CONTAINER (self->stage_box),
                     sw_label_new (_("Stage settings"), "heading"));
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      self->expanders[i]
          = g_object_new (GTK_TYPE_EXPANDER, "label", _(sw_stage_schema (settings[i].kind)->label),
                          "expanded", settings[i].starts_open, "visible", TRUE, NULL);
      gtk_container_add (GTK_CONTAINER (self->stage_box), GTK_WIDGET (self->expanders[i]));
      sw_signal_follow (self->expanders[i], "notify::expanded", show_settings, self);
    }
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (panes->form_view));
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->mode_view));
  gtk_container_add (GTK_CONTAINER (self), self->stage_box);
  sw_workspace_add (panes->workspace, SW_AREA_INSPECTOR, GTK_WIDGET (self));

  sw_signal_follow (sw_stage_editor_get_selection (panes->editor), "changed", selection_changed_cb,
                    self);
  sw_signal_follow (panes->editor, "stage-changed", stage_changed_cb, self);
  sw_signal_follow (panes->canvas, "mode-changed", mode_changed_cb, self);
  stage_changed_cb (self);
}
