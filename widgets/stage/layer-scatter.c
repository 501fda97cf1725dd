#include <glib/gi18n.h>

#include "model/stage-edits/scatter.h"
#include "widgets/common/controls.h"
#include "widgets/common/popover.h"
#include "widgets/stage/layer-tools.h"

#define USUAL_COUNT 12
#define MAX_COUNT 500
#define MAX_SIZE 20000
#define SPACING 6

/* Each choice is made as a real edit, which the next one undoes. So the canvas shows the result,
 * and no transaction is open while the user thinks. */
typedef struct
{
  const SwStagePanes *panes;
  GtkSpinButton *count, *size[SW_N_AXES];
  GtkToggleButton *varies_phase;
  SwSectionId layer;
  guint32 seed;
  SwText *trial; /* the text with the copies, until they are kept */
} Form;

static void
form_free (gpointer data)
{
  Form *form = data;

  g_clear_pointer (&form->trial, sw_text_unref);
  g_free (form);
}

static void
take_back (Form *form)
{
  g_autoptr (SwText) trial = g_steal_pointer (&form->trial);

  if (trial
      && sw_text_equal (trial,
                        sw_document_get_text (sw_stage_editor_get_document (form->panes->editor))))
    sw_document_undo (sw_stage_editor_get_document (form->panes->editor));
}

static void
try_out (Form *form)
{
  take_back (form);

  SwDocument *document = sw_stage_editor_get_document (form->panes->editor);
  const SwStage *stage = sw_stage_editor_get_stage (form->panes->editor);
  const SwLayer *layer = sw_stage_lookup_layer (stage, form->layer);
  SwScatter scatter = { gtk_spin_button_get_value_as_int (form->count),
                        { gtk_spin_button_get_value (form->size[SW_X]),
                          gtk_spin_button_get_value (form->size[SW_Y]) },
                        gtk_toggle_button_get_active (form->varies_phase),
                        form->seed };

  if (!layer || !gtk_widget_get_mapped (GTK_WIDGET (form->count)))
    return;
  sw_document_begin (document, _("Scatter"));
  g_array_unref (sw_layer_scatter (document, stage, layer, &scatter));
  sw_document_commit (document);
  form->trial = sw_text_ref (sw_document_get_text (document));
}

static void
shuffle (Form *form)
{
  form->seed++;
  try_out (form);
}

static void
keep (Form *form)
{
  gtk_spin_button_update (form->count);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    gtk_spin_button_update (form->size[axis]);
  g_clear_pointer (&form->trial, sw_text_unref);
  sw_popover_close (GTK_WIDGET (form->count));
  sw_layer_list_pick (form->panes->layer_list, form->layer);
}

static GtkSpinButton *
add_number (Form *form, GtkGrid *grid, int row, const char *label, double least, double most,
            double step, double value)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (least, most, step);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
  sw_widget_describe (spin, label, NULL);
  g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (try_out), form);
  g_signal_connect_swapped (spin, "activate", G_CALLBACK (keep), form);
  gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL), 0, row,
                   1, 1);
  gtk_grid_attach (grid, spin, 1, row, 1, 1);
  return GTK_SPIN_BUTTON (spin);
}

static GtkWidget *
add_button (Form *form, GtkGrid *grid, int column, const char *label, void (*run) (Form *form))
{
  GtkWidget *button = gtk_button_new_with_label (label);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (run), form);
  gtk_grid_attach (grid, button, column, 4, 1, 1);
  return button;
}

static void
ask (gpointer data, int unused)
{
  const SwStagePanes *panes = data;
  const int *screen = sw_stage_editor_get_stage (panes->editor)->space.local_coord;
  GtkGrid *grid
      = g_object_new (GTK_TYPE_GRID, "row-spacing", SPACING, "column-spacing", SPACING, NULL);
  GtkWidget *phase = gtk_check_button_new_with_label (_("Vary the phase of animation and sway"));
  GdkRectangle row = sw_layer_list_locate_current (panes->layer_list);
  Form *form = g_new0 (Form, 1);

  form->panes = panes;
  form->layer = sw_stage_editor_get_current_layer (panes->editor)->section->id;
  form->seed = g_random_int ();
  form->count = add_number (form, grid, 0, _("Copies"), 1, MAX_COUNT, 1, USUAL_COUNT);
  form->size[SW_X] = add_number (form, grid, 1, _("Area width"), 0, MAX_SIZE, 10, screen[SW_X]);
  form->size[SW_Y]
      = add_number (form, grid, 2, _("Area height"), 0, MAX_SIZE, 10, screen[SW_Y] / 4.0);
  form->varies_phase = GTK_TOGGLE_BUTTON (phase);
  gtk_toggle_button_set_active (form->varies_phase, TRUE);
  g_signal_connect_swapped (phase, "toggled", G_CALLBACK (try_out), form);
  gtk_grid_attach (grid, phase, 0, 3, 2, 1);
  add_button (form, grid, 0, _("Shuffle"), shuffle);
  sw_widget_set_class (add_button (form, grid, 1, _("Scatter"), keep),
                       GTK_STYLE_CLASS_SUGGESTED_ACTION, TRUE);
  g_object_set_data_full (G_OBJECT (grid), "form", form, form_free);
  gtk_widget_show_all (GTK_WIDGET (grid));

  sw_workspace_show_tab (GTK_WIDGET (panes->layer_list));

  GtkWidget *popover = sw_popover_show (GTK_WIDGET (sw_layer_list_get_view (panes->layer_list)),
                                        GTK_WIDGET (grid));

  /* Over the list, where it hides little of the canvas. */
  g_object_set (popover, "pointing-to", &row, "position", GTK_POS_BOTTOM, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (form->count));
  sw_widget_follow (grid, popover, "closed", take_back, form);
  try_out (form);
}

static gboolean
has_one_layer (gpointer data)
{
  SwStageEditor *editor = ((const SwStagePanes *)data)->editor;

  return sw_stage_editor_get_current_layer (editor)
         && sw_selection_count (sw_stage_editor_get_selection (editor)) == 1;
}

void
sw_layer_scatter_attach (const SwStagePanes *panes)
{
  static const SwActionEntry action
      = { "scatter-layer", N_("Scatter…"), NULL, ask, has_one_layer };

  sw_action_set_add (panes->actions, _("Layer"), &action, 1, (gpointer)panes);
}
