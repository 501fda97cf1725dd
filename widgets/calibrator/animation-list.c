#include <glib/gi18n.h>

#include "model/calibration/animation.h"
#include "model/calibration/calibrator.h"
#include "widgets/calibrator/animation-parts.h"
#include "widgets/common/controls.h"

#define LIST_WIDTH 170

enum
{
  COLUMN_NAME,
  COLUMN_STYLE,
  COLUMN_COUNT,
  COLUMN_TOOLTIP,
  N_COLUMNS,
};

#define SW_TYPE_ANIMATION_LIST (sw_animation_list_get_type ())
G_DECLARE_FINAL_TYPE (SwAnimationList, sw_animation_list, SW, ANIMATION_LIST, GtkBox)

struct _SwAnimationList
{
  GtkBox parent_instance;

  SwCalibrator *calibrator;
  SwAnimationNamer *namer;
  GtkTreeView *view;
  GtkListStore *store;
  char *listed; /* what the rows say, so that a drag does not refill them */
  gboolean is_loading;
};

G_DEFINE_FINAL_TYPE (SwAnimationList, sw_animation_list, GTK_TYPE_BOX)

static void
sw_animation_list_finalize (GObject *object)
{
  SwAnimationList *self = SW_ANIMATION_LIST (object);

  g_object_unref (self->store);
  g_free (self->listed);
  G_OBJECT_CLASS (sw_animation_list_parent_class)->finalize (object);
}

static void
sw_animation_list_class_init (SwAnimationListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_animation_list_finalize;
}

static void
sw_animation_list_init (SwAnimationList *self)
{
}

static gboolean
owns_animation (gpointer data)
{
  SwCalibrator *calibrator = SW_ANIMATION_LIST (data)->calibrator;
  const SwAnimation *animation = sw_calibrator_get_animation (calibrator);

  return animation
         && sw_calibration_owns_animation (sw_calibrator_get_calibration (calibrator),
                                           animation->name);
}

static void
ask_name (gpointer data, int renames)
{
  SwAnimationList *self = data;

  sw_workspace_show_tab (gtk_widget_get_parent (GTK_WIDGET (self)));
  if (!self->namer)
    self->namer = sw_animation_namer_new (self->calibrator, GTK_WIDGET (self));
  sw_animation_namer_pop (self->namer, renames);
}

static void
remove_animation (gpointer data, int unused)
{
  sw_calibrator_remove_animation (SW_ANIMATION_LIST (data)->calibrator);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "add-animation", N_("Add Animation…"), "n", ask_name, .on_canvas = TRUE },
  { "rename-animation", N_("Rename Animation…"), "F2", ask_name, owns_animation, .variant = TRUE },
  { "remove-animation", N_("Remove Animation"), NULL, remove_animation, owns_animation },
};
// clang-format on

static char *
summarise (const SwCalibration *calibration)
{
  GString *summary = g_string_new (NULL);

  for (guint i = 0; i < calibration->animations->len; i++)
    {
      const SwAnimation *animation = calibration->animations->pdata[i];

      g_string_append_printf (summary, "%s %u %d ", animation->name,
                              sw_animation_count_steps (animation),
                              sw_calibration_owns_animation (calibration, animation->name));
    }
  return g_string_free (summary, FALSE);
}

static void
fill (SwAnimationList *self, const SwCalibration *calibration)
{
  gtk_list_store_clear (self->store);
  for (guint i = 0; i < calibration->animations->len; i++)
    {
      const SwAnimation *animation = calibration->animations->pdata[i];
      const SwStandardAnimation *standard = sw_standard_animation_find (animation->name);
      gboolean is_own = sw_calibration_owns_animation (calibration, animation->name);
      g_autofree char *words = g_strjoin (" · ", standard ? _(standard->label) : animation->name,
                                          is_own ? NULL : _("Inherited"), NULL);
      g_autofree char *tooltip = g_markup_escape_text (words, -1);

      gtk_list_store_insert_with_values (
          self->store, NULL, -1, COLUMN_NAME, animation->name, COLUMN_STYLE,
          is_own ? PANGO_STYLE_NORMAL : PANGO_STYLE_ITALIC, COLUMN_COUNT,
          sw_animation_count_steps (animation), COLUMN_TOOLTIP, tooltip, -1);
    }
}

static void
load (SwAnimationList *self)
{
  const SwCalibration *calibration = sw_calibrator_get_calibration (self->calibrator);
  g_autofree char *summary = summarise (calibration);
  guint index;

  self->is_loading = TRUE;
  if (g_strcmp0 (summary, self->listed) != 0)
    fill (self, calibration);
  g_free (self->listed);
  self->listed = g_steal_pointer (&summary);
  if (g_ptr_array_find (calibration->animations, sw_calibrator_get_animation (self->calibrator),
                        &index))
    {
      g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices ((int)index, -1);

      if (!gtk_tree_selection_path_is_selected (gtk_tree_view_get_selection (self->view), path))
        gtk_tree_view_set_cursor (self->view, path, NULL, FALSE);
    }
  self->is_loading = FALSE;
}

static void
selected_cb (SwAnimationList *self, GtkTreeSelection *selection)
{
  GtkTreeIter iter;
  g_autofree char *name = NULL;

  if (self->is_loading || !gtk_tree_selection_get_selected (selection, NULL, &iter))
    return;
  gtk_tree_model_get (GTK_TREE_MODEL (self->store), &iter, COLUMN_NAME, &name, -1);
  sw_calibrator_choose_animation (self->calibrator, name);
}

static void
play_cb (SwActionSet *playback)
{
  sw_action_set_run (playback, "play");
}

static void
build_view (SwAnimationList *self)
{
  GtkCellRenderer *name = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize",
                                        PANGO_ELLIPSIZE_END, "xpad", 6, NULL);
  GtkCellRenderer *count = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xalign", 1.0f, "xpad", 8,
                                         "scale", PANGO_SCALE_SMALL, NULL);

  self->store
      = gtk_list_store_new (N_COLUMNS, G_TYPE_STRING, PANGO_TYPE_STYLE, G_TYPE_UINT, G_TYPE_STRING);
  self->view = g_object_new (GTK_TYPE_TREE_VIEW, "model", self->store, "headers-visible", FALSE,
                             "enable-search", FALSE, "tooltip-column", COLUMN_TOOLTIP, "visible",
                             TRUE, NULL);
  gtk_tree_view_insert_column_with_attributes (self->view, -1, NULL, name, "text", COLUMN_NAME,
                                               "style", COLUMN_STYLE, NULL);
  gtk_tree_view_insert_column_with_attributes (self->view, -1, NULL, count, "text", COLUMN_COUNT,
                                               NULL);
  gtk_tree_view_column_set_expand (gtk_tree_view_get_column (self->view, 0), TRUE);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self->view)), _("Animations"));
  sw_widget_follow (self->view, gtk_tree_view_get_selection (self->view), "changed", selected_cb,
                    self);
}

GtkWidget *
sw_animation_list_new (const SwCalibratorPanes *panes)
{
  static const char *const buttons[][2] = {
    { "add-animation", "list-add-symbolic" },
    { "rename-animation", "document-edit-symbolic" },
    { "remove-animation", "list-remove-symbolic" },
  };
  SwAnimationList *self = g_object_new (SW_TYPE_ANIMATION_LIST, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "visible", TRUE, NULL);
  GtkWidget *row = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL);

  self->calibrator = panes->calibrator;
  sw_action_set_add (panes->actions, _("Animation"), actions, G_N_ELEMENTS (actions), self);
  build_view (self);

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_container_add (GTK_CONTAINER (row),
                       sw_action_set_make_button (panes->actions, buttons[i][0], buttons[i][1]));
  gtk_container_add (GTK_CONTAINER (self), sw_scrolled_new (GTK_WIDGET (self->view)));
  gtk_container_add (GTK_CONTAINER (self), row);
  g_object_set (self, "width-request", LIST_WIDTH, "hexpand", FALSE, NULL);

  g_signal_connect_swapped (self->view, "row-activated", G_CALLBACK (play_cb), panes->actions);
  sw_widget_follow (self->view, panes->calibrator, "changed", load, self);
  load (self);
  return GTK_WIDGET (self);
}
