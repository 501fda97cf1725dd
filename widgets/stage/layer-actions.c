#include <glib/gi18n.h>

#include "model/stage-editor/layer-add.h"
#include "model/stage-editor/layer-merge.h"
#include "model/stage-editor/picking.h"
#include "model/stage-edits/folders.h"
#include "widgets/common/controls.h"
#include "widgets/common/encoding-dialog.h"
#include "widgets/common/notices.h"
#include "widgets/common/popover.h"
#include "widgets/common/sprite-picker.h"
#include "widgets/stage/layer-tools.h"

#define PICKER_CLASS "sprite-button"

typedef struct
{
  const SwStagePanes *panes;
  SwSectionId layer;
  gboolean is_for_folder; /* that the layer is in */
} Renaming;

static void
add_picked (const SwSpriteNumber *numbers, guint count, gpointer data)
{
  const SwStagePanes *panes = data;

  sw_layers_add_sprites (panes->editor, numbers, count);
  gtk_widget_grab_focus (GTK_WIDGET (panes->canvas));
}

static void
add (gpointer data, int unused)
{
  const SwStagePanes *panes = data;
  GtkWidget *list = GTK_WIDGET (panes->layer_list);

  sw_workspace_show_tab (list);
  gtk_popover_set_position (
      GTK_POPOVER (sw_sprite_picker_pop (list, sw_stage_editor_get_sprites (panes->editor), NULL,
                                         add_picked, data)),
      GTK_POS_RIGHT);
}

static void
duplicate (gpointer data, int unused)
{
  SwStageEditor *editor = ((const SwStagePanes *)data)->editor;
  SwDocument *document = sw_stage_editor_get_document (editor);
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);

  sw_document_begin (document, _("Duplicate"));
  g_autoptr (GArray) copies = sw_folders_duplicate (document, sw_stage_editor_get_stage (editor),
                                                    ids, !sw_layer_tools_is_on_one_layer (data));
  sw_document_commit (document);
  sw_selection_set (sw_stage_editor_get_selection (editor), (SwSectionId *)copies->data,
                    copies->len);
}

static void
delete_layers (gpointer panes, int unused)
{
  sw_layer_tools_delete (panes, _("Delete"));
}

static void
name_entered_cb (GtkEntry *entry, const Renaming *renaming)
{
  const SwStagePanes *panes = renaming->panes;
  SwDocument *document = sw_stage_editor_get_document (panes->editor);
  SwSectionId id = renaming->layer;
  g_autoptr (GError) error = NULL;
  g_autoptr (GtkWidget) kept = g_object_ref (GTK_WIDGET (entry));
  const char *shown = gtk_entry_get_placeholder_text (entry);

  /* An untouched name may hold bytes that its text does not stand for. */
  g_autofree char *name = g_str_equal (gtk_entry_get_text (entry), shown)
                              ? NULL
                              : sw_encoding_ask_for_entry (entry, document, shown);
  const SwStage *stage = sw_stage_editor_get_stage (panes->editor);
  const SwLayer *layer = sw_stage_lookup_layer (stage, id);

  if (name && layer)
    {
      sw_document_begin (document, _("Rename"));
      sw_document_finish (document, renaming->is_for_folder
                                        ? sw_folder_rename (document, stage, layer, name, &error)
                                        : sw_layer_rename (document, id, name, &error));
    }
  sw_widget_set_class (kept, GTK_STYLE_CLASS_ERROR, error != NULL);
  if (error)
    {
      sw_notice_post_error (GTK_WIDGET (panes->canvas), error);
      return;
    }
  sw_notice_withdraw (GTK_WIDGET (panes->canvas), "error");
  /* The question about the encoding has closed it already. */
  if (gtk_widget_get_mapped (kept))
    sw_popover_close (kept);
}

static gboolean
has_current (gpointer panes)
{
  return sw_stage_editor_get_current_layer (((const SwStagePanes *)panes)->editor) != NULL;
}

static void
ask_name (const SwStagePanes *panes, gboolean is_for_folder)
{
  const SwLayer *layer = sw_stage_editor_get_current_layer (panes->editor);
  g_autofree char *name = sw_text_decode (sw_stage_editor_get_stage (panes->editor)->text,
                                          is_for_folder ? sw_layer_get_folder (layer)
                                                        : sw_section_get_name (layer->section));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", name, "placeholder-text", name,
                                   "visible", TRUE, NULL);
  GtkWidget *view = GTK_WIDGET (sw_layer_list_get_view (panes->layer_list));
  GdkRectangle row = sw_layer_list_locate_current (panes->layer_list);
  Renaming renaming = { panes, layer->section->id, is_for_folder };

  sw_widget_describe (entry, is_for_folder ? _("Folder name") : _("Layer name"), NULL);
  sw_signal_connect_copy (entry, "activate", G_CALLBACK (name_entered_cb), &renaming,
                          sizeof renaming);
  sw_workspace_show_tab (GTK_WIDGET (panes->layer_list));
  g_object_set (sw_popover_show (view, entry), "pointing-to", &row, "position", GTK_POS_RIGHT,
                NULL);
}

static void
rename_layer (gpointer data, int unused)
{
  const SwStagePanes *panes = data;

  ask_name (panes, sw_layer_list_is_on_folder (panes->layer_list));
}

static void
make_folder (gpointer data, int unused)
{
  const SwStagePanes *panes = data;
  SwDocument *document = sw_stage_editor_get_document (panes->editor);
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (panes->editor, SW_SECTION_LAYER);

  sw_document_begin (document, _("Put in a New Folder"));
  sw_layer_tools_report_links (
      panes, sw_folder_make (document, sw_stage_editor_get_stage (panes->editor), ids));
  sw_document_commit (document);
  sw_layer_list_reveal_selection (panes->layer_list);
  if (has_current (data))
    ask_name (panes, TRUE);
}

static void
dissolve_folders (gpointer data, int unused)
{
  SwStageEditor *editor = ((const SwStagePanes *)data)->editor;
  SwDocument *document = sw_stage_editor_get_document (editor);
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);

  sw_document_begin (document, _("Dissolve Folder"));
  sw_folders_dissolve (document, sw_stage_editor_get_stage (editor), ids);
  sw_document_commit (document);
}

static gboolean
is_in_folder (gpointer panes)
{
  return sw_layer_get_folder (
             sw_stage_editor_get_current_layer (((const SwStagePanes *)panes)->editor))
             .length
         > 0;
}

static void
select_similar (gpointer panes, int unused)
{
  sw_pick_similar (((const SwStagePanes *)panes)->editor);
}

static void
merge (gpointer data, int unused)
{
  const SwStagePanes *panes = data;
  g_autoptr (GArray) ids = sw_list_editable_layers (panes->editor);
  g_autoptr (GError) error = NULL;
  SwLinkRepair repair;

  sw_notice_withdraw (GTK_WIDGET (panes->canvas), "error");
  if (sw_layers_merge (panes->editor, ids, &repair, &error))
    sw_layer_tools_report_links (panes, repair);
  else
    sw_notice_post_error (GTK_WIDGET (panes->canvas), error);
}

static gboolean
can_merge (gpointer panes)
{
  g_autoptr (GArray) ids = sw_list_editable_layers (((const SwStagePanes *)panes)->editor);

  return ids->len > 1;
}

static void
rename_asked_cb (const SwStagePanes *panes)
{
  sw_action_set_run (panes->actions, "rename-layer");
}

static void
sprite_picked (const SwSpriteNumber *numbers, guint count, gpointer data)
{
  SwForm *form = sw_form_view_get_form (((const SwStagePanes *)data)->form_view);

  if (form && sw_form_get_schema (form) == sw_stage_schema (SW_SECTION_LAYER))
    sw_form_set_numbers (form, sw_stage_key (SW_SECTION_LAYER, "spriteno"),
                         (double[SW_MAX_ITEMS]){ numbers[0].group, numbers[0].index });
}

static void
pick_sprite_cb (const SwStagePanes *panes, GtkWidget *button)
{
  const SwLayer *layer = sw_stage_editor_get_current_layer (panes->editor);

  sw_sprite_picker_pop (button, sw_stage_editor_get_sprites (panes->editor),
                        layer && layer->shows == SW_SHOWS_SPRITE ? &layer->sprite : NULL,
                        sprite_picked, (gpointer)panes);
}

static gboolean
has_picker (SwKeyRow *row)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (row));

  for (GList *link = children; link; link = link->next)
    if (gtk_style_context_has_class (gtk_widget_get_style_context (link->data), PICKER_CLASS))
      return TRUE;
  return FALSE;
}

/* The inspector makes its rows as they are first needed. */
static void
offer_picker (const SwStagePanes *panes)
{
  SwKeyRow *row = sw_form_view_find_row (panes->form_view, "spriteno");

  if (!row || has_picker (row)
      || sw_key_row_get_key (row) != sw_stage_key (SW_SECTION_LAYER, "spriteno"))
    return;

  GtkWidget *button = sw_icon_button_new ("image-x-generic-symbolic", _("Choose a sprite"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (pick_sprite_cb), (gpointer)panes);
  sw_widget_set_class (button, PICKER_CLASS, TRUE);
  gtk_container_add (GTK_CONTAINER (row), button);
  gtk_box_reorder_child (GTK_BOX (row), button, 2);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "add-layer", N_("Add Layer…"), "<Primary>l", add },
  { "duplicate-layers", N_("Duplicate"), "<Primary>d", duplicate, sw_layer_tools_has_selected },
  { "rename-layer", N_("Rename…"), "F2", rename_layer, has_current },
  { "delete-layers", N_("Delete"), "Delete", delete_layers, sw_layer_tools_has_editable,
    .on_canvas = TRUE },

  { "make-folder", N_("Put in a New Folder…"), "<Primary><Shift>n", make_folder,
    sw_layer_tools_has_selected, .starts_section = TRUE },
  { "dissolve-folders", N_("Dissolve Folder"), NULL, dissolve_folders, is_in_folder },
  { "merge-layers", N_("Merge into an Animation"), NULL, merge, can_merge, .starts_section = TRUE },
  { "select-similar", N_("Select Similar"), NULL, select_similar, sw_layer_tools_has_selected },
};
// clang-format on

void
sw_layer_actions_attach (const SwStagePanes *panes)
{
  sw_action_set_add (panes->actions, _("Layer"), actions, G_N_ELEMENTS (actions), (gpointer)panes);
  /* Delete is a canvas key, as in the Sprites tab it means something else. */
  sw_action_set_listen (panes->actions, GTK_WIDGET (sw_layer_list_get_view (panes->layer_list)));
  sw_widget_follow (panes->form_view, panes->form_view, "loaded", offer_picker, panes);
  sw_widget_follow (panes->layer_list, panes->layer_list, "rename-asked", rename_asked_cb, panes);
}
