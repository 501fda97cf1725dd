#include <glib/gi18n.h>

#include "model/stage-editor/outline.h"
#include "widgets/common/controls.h"
#include "widgets/stage/compare.h"

/* Nobody reads further, and the list is refilled while the stage plays. */
#define MAX_ROWS 200

enum
{
  COLUMN_NAME,
  COLUMN_CAUSE,
  COLUMN_PIXELS,
  COLUMN_ID,
  N_COLUMNS,
};

typedef struct
{
  SwStageEditor *editor;
  SwComparison *comparison;
  GtkLabel *summary;
  GtkRange *wipe;
  GtkTreeView *view;
  gboolean is_filling;
} Pane;

static char *
describe (const SwLayerDifference *difference)
{
  switch (difference->kind)
    {
    case SW_DIFFERS_ONLY_FIRST:
    case SW_DIFFERS_ONLY_SECOND:
      /* Translators: %s is the name of an engine. */
      return g_strdup_printf (_("Only %s shows it"),
                              sw_engine_get_name (difference->kind == SW_DIFFERS_ONLY_FIRST
                                                      ? SW_ENGINE_MUGEN
                                                      : SW_ENGINE_IKEMEN));
    case SW_DIFFERS_SPRITE:
      return g_strdup (_("Each engine shows another sprite"));
    case SW_DIFFERS_PLACE:
      /* Translators: numbers of pixels with their signs, such as +2 and -1. */
      return g_strdup_printf (_("Ikemen GO moves it by %+.0f across and %+.0f down"),
                              difference->shift.x + 0.0, difference->shift.y + 0.0);
    default:
      return g_strdup (_("Its size, tiling, blend or rounding differs"));
    }
}

static void
show_examination (Pane *pane)
{
  const SwExamination *examination = sw_comparison_get_examination (pane->comparison);
  GtkListStore *store = GTK_LIST_STORE (gtk_tree_view_get_model (pane->view));
  /* Translators: %.1f%% is a percentage, such as 12.5%. */
  g_autofree char *summary
      = g_strdup_printf (_("%.1f%% of this frame differs"), MAX (examination->share * 100, 0.1));

  sw_label_update (pane->summary,
                   examination->share > 0 ? summary : _("Both engines draw this frame alike"));
  pane->is_filling = TRUE;
  gtk_list_store_clear (store);
  for (guint i = 0; i < MIN (examination->layers->len, MAX_ROWS); i++)
    {
      const SwLayerDifference *difference
          = &g_array_index (examination->layers, SwLayerDifference, i);
      SwSectionId id = examination->stage->layers[difference->layer].section->id;
      g_autofree char *name = sw_outline_dup_title (examination->stage, SW_SECTION_LAYER, id);
      g_autofree char *cause = describe (difference);
      GtkTreeIter row;

      gtk_list_store_insert_with_values (store, &row, -1, COLUMN_NAME, name, COLUMN_CAUSE, cause,
                                         COLUMN_PIXELS, difference->n_pixels, COLUMN_ID, (gint64)id,
                                         -1);
      if (id == sw_selection_get_current (sw_stage_editor_get_selection (pane->editor)))
        gtk_tree_selection_select_iter (gtk_tree_view_get_selection (pane->view), &row);
    }
  pane->is_filling = FALSE;
}

static void
select_layer (Pane *pane)
{
  GtkTreeModel *model;
  GtkTreeIter row;
  gint64 id;

  if (pane->is_filling
      || !gtk_tree_selection_get_selected (gtk_tree_view_get_selection (pane->view), &model, &row))
    return;
  gtk_tree_model_get (model, &row, COLUMN_ID, &id, -1);
  if (sw_stage_lookup_layer (sw_stage_editor_get_stage (pane->editor), (SwSectionId)id))
    sw_selection_set_one (sw_stage_editor_get_selection (pane->editor), (SwSectionId)id);
}

static void
show_wipe (Pane *pane)
{
  SwCompareSettings settings = sw_comparison_get_settings (pane->comparison);

  gtk_widget_set_sensitive (GTK_WIDGET (pane->wipe), settings.is_wipe);
  gtk_range_set_value (pane->wipe, settings.wipe);
}

static void
move_wipe (Pane *pane)
{
  SwCompareSettings settings = sw_comparison_get_settings (pane->comparison);

  settings.wipe = gtk_range_get_value (pane->wipe);
  sw_comparison_set_settings (pane->comparison, settings);
}

static GtkWidget *
build_bar (Pane *pane, SwActionSet *actions)
{
  GtkWidget *bar = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 4, "bar");
  GtkWidget *wipe = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.02);
  GtkWidget *summary = sw_label_new (NULL, "numeric");

  g_object_set (wipe, "draw-value", FALSE, "has-origin", FALSE, "round-digits", -1, "width-request",
                120, "visible", TRUE, NULL);
  g_object_set (summary, "hexpand", TRUE, "xalign", 1.0f, "margin-end", 6, NULL);
  sw_widget_describe (wipe, _("Where the two pictures meet"), NULL);
  gtk_container_add (GTK_CONTAINER (bar),
                     sw_action_set_make_button (actions, "compare-beside", NULL));
  gtk_container_add (GTK_CONTAINER (bar),
                     sw_action_set_make_button (actions, "compare-wipe", NULL));
  gtk_container_add (GTK_CONTAINER (bar), wipe);
  gtk_container_add (GTK_CONTAINER (bar),
                     sw_action_set_make_button (actions, "compare-marks", NULL));
  gtk_container_add (GTK_CONTAINER (bar), summary);
  pane->wipe = GTK_RANGE (wipe);
  pane->summary = GTK_LABEL (summary);
  return bar;
}

static GtkWidget *
build_list (Pane *pane)
{
  const char *const titles[] = { _("Layer"), _("Difference"), _("Pixels") };
  g_autoptr (GtkListStore) store
      = gtk_list_store_new (N_COLUMNS, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_UINT, G_TYPE_INT64);

  pane->view = g_object_new (GTK_TYPE_TREE_VIEW, "model", store, "enable-search", FALSE, "vexpand",
                             TRUE, "visible", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (pane->view)),
                       _("Layers that differ"));
  for (int column = 0; column < COLUMN_ID; column++)
    {
      gboolean is_text = column != COLUMN_PIXELS;
      GtkCellRenderer *cell
          = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xalign", is_text ? 0.0f : 1.0f, "xpad", 6,
                          "ellipsize", is_text ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);

      gtk_tree_view_insert_column_with_attributes (pane->view, -1, titles[column], cell, "text",
                                                   column, NULL);
      gtk_tree_view_column_set_expand (gtk_tree_view_get_column (pane->view, column), is_text);
    }
  return sw_scrolled_new (GTK_WIDGET (pane->view));
}

GtkWidget *
sw_compare_pane_new (const SwStagePanes *panes, SwComparison *comparison)
{
  GtkWidget *box = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL);
  Pane *pane = g_new0 (Pane, 1);

  *pane = (Pane){ panes->editor, comparison };
  g_object_set_data_full (G_OBJECT (box), "pane", pane, g_free);
  gtk_container_add (GTK_CONTAINER (box), build_bar (pane, panes->actions));
  gtk_container_add (GTK_CONTAINER (box), build_list (pane));
  show_wipe (pane);

  sw_widget_follow (box, comparison, "examined", show_examination, pane);
  sw_widget_follow (box, comparison, "changed", show_wipe, pane);
  sw_widget_follow (box, pane->wipe, "value-changed", move_wipe, pane);
  sw_widget_follow (box, gtk_tree_view_get_selection (pane->view), "changed", select_layer, pane);
  return box;
}
