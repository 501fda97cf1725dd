#include "widgets/stage/sprites/sprites-tab.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/sprites/error.h"
#include "model/stage-editor/layer-add.h"
#include "model/stage-edits/sprites.h"
#include "model/stage/sprite-usage.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"
#include "widgets/stage/sprite-change.h"
#include "widgets/stage/sprites/sprite-editor.h"

typedef struct
{
  const SwStagePanes *panes;
  SwSpriteList *list;
  GtkMenu *menu;
} Tab;

static SwDocument *
get_document (const Tab *self)
{
  return sw_stage_editor_get_document (self->panes->editor);
}

static gboolean
has_selected (gpointer self)
{
  return sw_sprite_list_get_selected (((Tab *)self)->list)->len > 0;
}

static gboolean
has_sprites (gpointer self)
{
  return sw_sprite_bank_count (sw_document_get_sprites (get_document (self))) > 0;
}

static const SwSprite *
get_selected (SwStageEditor *editor, SwSpriteList *list, guint nth)
{
  return sw_sprite_bank_get (sw_stage_editor_get_sprites (editor),
                             g_array_index (sw_sprite_list_get_selected (list), guint, nth));
}

SwPoint
sw_sprites_tab_get_middle (const SwStagePanes *panes)
{
  SwView view = sw_stage_editor_get_view (panes->editor);

  return (SwPoint){ view.width / 2.0, view.height / 2.0 };
}

void
sw_sprites_tab_make_layers (const SwStagePanes *panes, SwSpriteList *list, SwPoint point)
{
  sw_layers_drop_sprites (panes->editor, sw_sprite_list_get_selected (list), point);
  gtk_widget_grab_focus (GTK_WIDGET (panes->canvas));
}

static void
make_layers (gpointer data, int unused)
{
  Tab *self = data;

  sw_sprites_tab_make_layers (self->panes, self->list, sw_sprites_tab_get_middle (self->panes));
}

static void
select_users (gpointer data, int unused)
{
  Tab *self = data;
  SwStageEditor *editor = self->panes->editor;
  const SwSpriteUsage *usage = sw_stage_editor_get_sprite_usage (editor);
  guint count;
  const SwSectionId *users
      = sw_sprite_usage_get (usage, get_selected (editor, self->list, 0)->number, &count);

  sw_selection_set (sw_stage_editor_get_selection (editor), users, count);
}

static void
change_borders (SwStageEditor *editor, gpointer list, GPtrArray *failures)
{
  const GArray *indices = sw_sprite_list_get_selected (list);

  for (guint i = 0; i < indices->len; i++)
    {
      GError *error = NULL;

      sw_sprites_trim (sw_stage_editor_get_document (editor), sw_stage_editor_get_stage (editor),
                       g_array_index (indices, guint, i), &error);
      sw_sprite_prefix_error (&error, get_selected (editor, list, i)->number);
      sw_failures_take (failures, &error);
    }
}

static void
trim (gpointer data, int unused)
{
  Tab *self = data;

  sw_sprite_change_run (GTK_WIDGET (self->list), self->panes->editor, _("Trim Empty Borders"),
                        change_borders, self->list, NULL);
}

static void
delete_selected (gpointer data, int unused)
{
  Tab *self = data;
  const GArray *indices = sw_sprite_list_get_selected (self->list);

  sw_document_begin (get_document (self), _("Delete Sprites"));
  sw_sprites_delete (get_document (self), (const guint *)indices->data, indices->len);
  sw_document_commit (get_document (self));
}

static void
delete_unused (gpointer data, int unused)
{
  Tab *self = data;

  sw_document_begin (get_document (self), _("Remove Unused Sprites"));
  guint count = sw_sprites_delete_unused (get_document (self),
                                          sw_stage_editor_get_sprite_usage (self->panes->editor));
  sw_document_commit (get_document (self));

  g_autofree char *text
      = count == 0
            ? g_strdup (_("Every sprite is in use."))
            : g_strdup_printf (ngettext ("Removed %u sprite that this stage does not use.",
                                         "Removed %u sprites that this stage does not use.", count),
                               count);
  sw_toast_show (GTK_WIDGET (self->list), text);
}

/* Here these keys mean the sprites, and must never reach the selected layers. */
static gboolean
key_cb (GtkWidget *view, GdkEventKey *event, Tab *self)
{
  if (event->keyval == GDK_KEY_Delete || event->keyval == GDK_KEY_KP_Delete)
    sw_action_set_run (self->panes->actions, "delete-sprites");
  else if (gdk_keyval_to_lower (event->keyval) == GDK_KEY_v
           && event->state
                  & gtk_widget_get_modifier_mask (view, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR))
    sw_action_set_run (self->panes->actions, "paste-picture");
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
popup_cb (GtkWidget *view, Tab *self)
{
  gtk_menu_popup_at_pointer (self->menu, NULL);
  return TRUE;
}

static gboolean
button_cb (GtkTreeView *view, GdkEventButton *event, Tab *self)
{
  g_autoptr (GtkTreePath) path = NULL;

  if (!gdk_event_triggers_context_menu ((GdkEvent *)event))
    return GDK_EVENT_PROPAGATE;
  if (gtk_tree_view_get_path_at_pos (view, (int)event->x, (int)event->y, &path, NULL, NULL, NULL)
      && !gtk_tree_selection_path_is_selected (gtk_tree_view_get_selection (view), path))
    gtk_tree_view_set_cursor (view, path, NULL, FALSE);
  return popup_cb (GTK_WIDGET (view), self);
}

static void
add_buttons (const Tab *self)
{
  static const char *const buttons[][2] = {
    { "import-sprites", "list-add-symbolic" },
    { "edit-sprite", "document-edit-symbolic" },
    { "layer-from-sprite", "insert-image-symbolic" },
    { "export-sprites", "document-save-symbolic" },
    { "remove-unused-sprites", "edit-clear-all-symbolic" },
    { "delete-sprites", "list-remove-symbolic" },
  };
  GtkWidget *bar = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "bar");

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_container_add (
        GTK_CONTAINER (bar),
        sw_action_set_make_button (self->panes->actions, buttons[i][0], buttons[i][1]));
  gtk_box_pack_end (GTK_BOX (self->list), bar, FALSE, FALSE, 0);
}

void
sw_sprites_tab_attach (const SwStagePanes *panes, SwSpriteList *list)
{
  static const SwActionEntry actions[] = {
    { "layer-from-sprite", N_("Make a Layer of the Sprite"), NULL, make_layers, has_selected },
    { "select-sprite-users", N_("Select What Uses the Sprite"), NULL, select_users, has_selected },
    { "trim-sprites", N_("Trim Empty Borders"), NULL, trim, has_selected },
    { "delete-sprites", N_("Delete Sprites"), NULL, delete_selected, has_selected },
    { "remove-unused-sprites", N_("Remove Unused Sprites"), NULL, delete_unused, has_sprites },
  };
  Tab *self = g_memdup2 (&(Tab){ panes, list }, sizeof *self);
  GtkWidget *view = sw_sprite_list_get_view (list);

  sw_workspace_keep (panes->workspace, self, g_free);
  sw_action_set_add (panes->actions, _("Sprites"), actions, G_N_ELEMENTS (actions), self);
  sw_workspace_add_tab (panes->workspace, SW_TABS_SIDE, GTK_WIDGET (list), _("Sprites"),
                        "sprites");
  sw_sprite_editor_attach (panes, list);
  add_buttons (self);
  self->menu = GTK_MENU (
      gtk_menu_new_from_model (sw_action_set_get_submenu (panes->actions, _("Sprites"))));
  gtk_menu_attach_to_widget (self->menu, view, NULL);

  g_signal_connect (view, "key-press-event", G_CALLBACK (key_cb), self);
  g_signal_connect (view, "button-press-event", G_CALLBACK (button_cb), self);
  g_signal_connect (view, "popup-menu", G_CALLBACK (popup_cb), self);
  sw_signal_follow (list, "changed", sw_action_set_refresh, panes->actions);
}
