#include "widgets/stage/layer-tools.h"

#include <glib/gi18n.h>

#include "model/stage-editor/picking.h"
#include "model/stage-edits/layers.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"
#include "widgets/common/paint.h"

#define TAG_OFFSET 16

typedef struct
{
  const SwStagePanes *panes;
  GMenu *model;
  GtkMenu *popup;
} ContextMenu;

gboolean
sw_layer_tools_has_selected (gpointer panes)
{
  return sw_stage_editor_has_selected (((const SwStagePanes *)panes)->editor, SW_SECTION_LAYER);
}

gboolean
sw_layer_tools_has_editable (gpointer panes)
{
  return sw_has_editable_layers (((const SwStagePanes *)panes)->editor);
}

gboolean
sw_layer_tools_is_on_one_layer (const SwStagePanes *panes)
{
  return sw_selection_count (sw_stage_editor_get_selection (panes->editor)) == 1
         && !sw_layer_list_is_on_folder (panes->layer_list);
}

void
sw_layer_tools_report_links (const SwStagePanes *panes, SwLinkRepair repair)
{
  GtkWidget *canvas = GTK_WIDGET (panes->canvas);
  g_autofree char *text = g_strdup_printf (
      ngettext (
          "%u linked layer lost the layer that it followed, and was rewritten to stay in place.",
          "%u linked layers lost the layer that they followed, and were rewritten to stay in "
          "place.",
          repair.n_rewritten),
      repair.n_rewritten);

  if (repair.n_rewritten > 0)
    sw_toast_show (canvas, text);
  if (repair.has_new_floor)
    sw_toast_show (
        canvas,
        _("The floor lost the layer that it followed, so a dummy layer now keeps it in place."));
}

void
sw_layer_tools_delete (const SwStagePanes *panes, const char *label)
{
  SwDocument *document = sw_stage_editor_get_document (panes->editor);
  g_autoptr (GArray) ids = sw_list_editable_layers (panes->editor);

  sw_document_begin (document, label);
  sw_layer_tools_report_links (
      panes, sw_layers_delete (document, sw_stage_editor_get_stage (panes->editor), ids));
  sw_document_commit (document);
}

void
sw_layer_tools_draw_value (SwCanvas *canvas, cairo_t *cr, const SwLayer *layer, const SwKey *key)
{
  const SwReading *reading
      = sw_engine_get_reading (sw_stage_editor_get_engine (sw_stage_canvas_get_editor (canvas)));
  SwValue value = sw_key_read (key, reading, layer->section);
  g_autoptr (GString) text = g_string_new (_(key->label));
  SwPoint pointer;

  for (guint i = 0; i < key->shape.n_items && sw_is_given (value.items[i]); i++)
    {
      g_autofree char *number = sw_number_format (value.items[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "  ", number);
    }
  sw_canvas_get_pointer (canvas, &pointer);
  pointer = sw_canvas_to_widget (canvas, pointer);

  gboolean goes_left = pointer.x > gtk_widget_get_allocated_width (GTK_WIDGET (canvas)) / 2.0;
  sw_paint_tag (
      GTK_WIDGET (canvas), cr,
      (SwPoint){ pointer.x + (goes_left ? -TAG_OFFSET : TAG_OFFSET), pointer.y - TAG_OFFSET },
      (SwPoint){ goes_left, 0.5 }, text->str, SW_OVERLAY_GUIDE);
}

static void
fill_menu (const ContextMenu *context)
{
  SwActionSet *actions = context->panes->actions;
  GMenu *menu = context->model;

  g_menu_remove_all (menu);
  g_menu_append_submenu (menu, _("Arrange"), sw_action_set_get_submenu (actions, _("Arrange")));
  g_menu_append_submenu (menu, _("Depth"), sw_action_set_get_submenu (actions, _("Depth")));
  sw_menu_append_items (menu, sw_action_set_get_submenu (actions, _("Clipboard")));
  sw_menu_append_items (menu, sw_action_set_get_submenu (actions, _("Layer")));
}

static void
pop_menu (const ContextMenu *menu, const GdkEventButton *event, SwSectionId clicked)
{
  const SwStagePanes *panes = menu->panes;
  SwSelection *selection = sw_stage_editor_get_selection (panes->editor);

  if (clicked != SW_NO_SECTION && !sw_selection_contains (selection, clicked))
    sw_layer_list_pick (panes->layer_list, clicked);
  sw_action_set_refresh (panes->actions);
  gtk_menu_popup_at_pointer (menu->popup, (const GdkEvent *)event);
}

static gboolean
canvas_press_cb (const ContextMenu *menu, GdkEventButton *event)
{
  const SwStagePanes *panes = menu->panes;
  const char *mode = sw_canvas_get_mode (panes->canvas);

  if (!gdk_event_triggers_context_menu ((GdkEvent *)event)
      || !(g_str_equal (mode, SW_MODE_SELECT) || g_str_equal (mode, SW_MODE_DEPTH)))
    return GDK_EVENT_PROPAGATE;
  sw_canvas_cancel_gesture (panes->canvas);
  gtk_widget_grab_focus (GTK_WIDGET (panes->canvas));
  pop_menu (menu, event,
            sw_pick_layer (panes->editor,
                           sw_canvas_from_widget (panes->canvas, (SwPoint){ event->x, event->y }),
                           FALSE));
  return GDK_EVENT_STOP;
}

static gboolean
list_press_cb (const ContextMenu *menu, GdkEventButton *event)
{
  const SwStagePanes *panes = menu->panes;
  const SwOutlineRow *row = sw_layer_list_get_row_at (panes->layer_list, event->y);

  if (!gdk_event_triggers_context_menu ((GdkEvent *)event) || (row && row->n_layers == 0))
    return GDK_EVENT_PROPAGATE;
  if (row && !sw_layer_list_is_selected (panes->layer_list, row))
    sw_layer_list_select_row (panes->layer_list, row);
  pop_menu (menu, event, SW_NO_SECTION);
  return GDK_EVENT_STOP;
}

static GtkWidget *
make_buttons (const SwStagePanes *panes, const ContextMenu *menu)
{
  static const char *const buttons[][2] = {
    { "add-layer", "list-add-symbolic" },         { "make-folder", "folder-new-symbolic" },
    { "duplicate-layers", "edit-copy-symbolic" }, { "raise-layers", "go-up-symbolic" },
    { "lower-layers", "go-down-symbolic" },       { "delete-layers", "user-trash-symbolic" },
  };
  GtkWidget *bar = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "layer-buttons");
  GtkWidget *more = g_object_new (
      GTK_TYPE_MENU_BUTTON, "use-popover", FALSE, "menu-model", menu->model, "relief",
      GTK_RELIEF_NONE, "focus-on-click", FALSE, "direction", GTK_ARROW_UP, "image",
      gtk_image_new_from_icon_name ("view-more-symbolic", GTK_ICON_SIZE_BUTTON), "visible", TRUE,
      NULL);

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_container_add (GTK_CONTAINER (bar),
                       sw_action_set_make_button (panes->actions, buttons[i][0], buttons[i][1]));
  sw_widget_follow (more, gtk_menu_button_get_popup (GTK_MENU_BUTTON (more)), "show", fill_menu,
                    menu);
  sw_widget_describe (more, _("Layer menu"), NULL);
  gtk_box_pack_end (GTK_BOX (bar), more, FALSE, FALSE, 0);
  return bar;
}

void
sw_layer_tools_attach (const SwStagePanes *panes)
{
  sw_layer_actions_attach (panes);
  sw_layer_scatter_attach (panes);
  sw_layer_clipboard_attach (panes);
  sw_layer_look_actions_attach (panes);
  sw_layer_order_attach (panes);
  sw_depth_tool_attach (panes);
  sw_floor_helper_attach (panes);
  sw_snapping_attach (panes);
  sw_handle_tool_attach (panes);

  g_autoptr (GMenuModel) model = G_MENU_MODEL (g_menu_new ());
  ContextMenu *menu = g_new (ContextMenu, 1);

  *menu = (ContextMenu){ panes, G_MENU (model), GTK_MENU (gtk_menu_new_from_model (model)) };
  sw_workspace_keep (panes->workspace, menu, g_free);
  gtk_menu_attach_to_widget (menu->popup, GTK_WIDGET (panes->canvas), NULL);
  gtk_container_add (GTK_CONTAINER (panes->layer_list), make_buttons (panes, menu));
  /* Only as it opens, so that it has what later features add. */
  sw_widget_follow (panes->canvas, menu->popup, "show", fill_menu, menu);
  sw_widget_follow (panes->canvas, panes->canvas, "button-press-event", canvas_press_cb, menu);
  sw_widget_follow (panes->canvas, sw_layer_list_get_view (panes->layer_list), "button-press-event",
                    list_press_cb, menu);
}
