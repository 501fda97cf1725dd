#include <glib/gi18n.h>

#include "model/stage-edits/layer-clip.h"
#include "model/stage-edits/layers.h"
#include "widgets/common/controls.h"
#include "widgets/common/encoding-dialog.h"
#include "widgets/stage/layer-tools.h"
#include "widgets/stage/sprite-change.h"

/* Other programs get the layers as text. Our own windows get the clip that owns the clipboard,
 * which also has their sprites. */

/* The layers that another program has put on the clipboard as text, or NULL. */
static SwLayerClip *foreign_clip;

static GtkClipboard *
get_clipboard (void)
{
  return gtk_clipboard_get (GDK_SELECTION_CLIPBOARD);
}

static SwLayerClip *
find_clip (void)
{
  GObject *owner = gtk_clipboard_get_owner (get_clipboard ());

  return owner && SW_IS_LAYER_CLIP (owner) ? SW_LAYER_CLIP (owner) : foreign_clip;
}

static void
give_text_cb (GtkClipboard *clipboard, GtkSelectionData *selection, guint info, gpointer clip)
{
  g_autofree char *text = sw_layer_clip_dup_text (clip);

  gtk_selection_data_set_text (selection, text, -1);
}

static void
drop_clip_cb (GtkClipboard *clipboard, gpointer clip)
{
  g_object_unref (clip);
}

static void
copy (gpointer data, int is_cut)
{
  const SwStagePanes *panes = data;
  g_autoptr (GArray) ids = is_cut ? sw_list_editable_layers (panes->editor)
                                  : sw_stage_editor_list_selected (panes->editor, SW_SECTION_LAYER);
  g_autoptr (SwLayerClip) clip = sw_layer_clip_new (sw_stage_editor_get_document (panes->editor),
                                                    sw_stage_editor_get_stage (panes->editor), ids);
  g_autoptr (GtkTargetList) list = gtk_target_list_new (NULL, 0);
  int n_targets;

  gtk_target_list_add_text_targets (list, 0);

  GtkTargetEntry *targets = gtk_target_table_new_from_list (list, &n_targets);
  gboolean is_taken = gtk_clipboard_set_with_owner (get_clipboard (), targets, n_targets,
                                                    give_text_cb, drop_clip_cb, G_OBJECT (clip));
  gtk_target_table_free (targets, n_targets);
  if (is_taken)
    g_object_ref (clip);
  if (is_taken && is_cut)
    sw_layer_tools_delete (panes, _("Cut"));
}

static gboolean
can_paste (gpointer panes)
{
  return find_clip () != NULL;
}

typedef struct
{
  SwLayerClip *clip;
  GArray *ids;
} Paste;

static void
paste_clip (SwStageEditor *editor, gpointer data, GPtrArray *failures)
{
  Paste *paste = data;
  SwDocument *document = sw_stage_editor_get_document (editor);
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwSectionId before = sw_layers_find_room (stage, sw_stage_editor_get_current_layer (editor));
  GError *error = NULL;

  sw_document_begin (document, _("Paste"));
  paste->ids = sw_layer_clip_paste (paste->clip, document, stage, before, &error);
  sw_document_finish (document, paste->ids != NULL);
  sw_failures_take (failures, &error);
}

static void
paste (gpointer data, int unused)
{
  const SwStagePanes *panes = data;

  if (!find_clip ())
    return;

  g_autoptr (SwLayerClip) clip = g_object_ref (find_clip ());
  SwDocument *document = sw_stage_editor_get_document (panes->editor);
  Paste paste = { clip };

  if (sw_layer_clip_needs_encoding (clip, document)
      && !sw_encoding_ask (GTK_WIDGET (panes->canvas), document))
    return;
  sw_sprite_change_run (GTK_WIDGET (panes->canvas), panes->editor, _("Paste"), paste_clip, &paste,
                        NULL);

  g_autoptr (GArray) ids = paste.ids;
  if (ids)
    sw_selection_set (sw_stage_editor_get_selection (panes->editor), (SwSectionId *)ids->data,
                      ids->len);
}

static void
text_received_cb (GtkClipboard *clipboard, const char *text, gpointer data)
{
  g_autoptr (SwActionSet) actions = data;

  g_clear_object (&foreign_clip);
  foreign_clip = text ? sw_layer_clip_new_from_text (text) : NULL;
  sw_action_set_refresh (actions);
}

/* Several actions share the key for Paste, so each has to know beforehand whether it is meant. */
static void
inspect_clipboard (SwActionSet *actions)
{
  g_clear_object (&foreign_clip);
  if (find_clip ())
    sw_action_set_refresh (actions);
  else
    gtk_clipboard_request_text (get_clipboard (), text_received_cb, g_object_ref (actions));
}

// clang-format off
static const SwActionEntry actions[] = {
  { "cut-layers", N_("Cut"), "<Primary>x", copy, sw_layer_tools_has_editable, .variant = TRUE },
  { "copy-layers", N_("Copy"), "<Primary>c", copy, sw_layer_tools_has_selected },
  { "paste-layers", N_("Paste"), "<Primary>v", paste, can_paste },
};
// clang-format on

void
sw_layer_clipboard_attach (const SwStagePanes *panes)
{
  sw_action_set_add (panes->actions, _("Clipboard"), actions, G_N_ELEMENTS (actions),
                     (gpointer)panes);
  sw_widget_follow (panes->canvas, get_clipboard (), "owner-change", inspect_clipboard,
                    panes->actions);
  inspect_clipboard (panes->actions);
}
