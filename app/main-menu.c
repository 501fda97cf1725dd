#include "app/main-menu.h"

#include <glib/gi18n.h>

#define MAX_NESTED 5

/* Some submenus go inside others, so that the menu fits a small screen. Those of a page that are
 * not named here come after Edit. */
static const char *const families[][1 + MAX_NESTED] = {
  { N_("Edit"), N_("Select"), N_("Source"), N_("Encoding") },
  { N_("Layer"), N_("Arrange") },
  { N_("Sprites") },
  { N_("Timeline"), N_("Frames") },
  { N_("Playback") },
  { N_("Tools") },
  { N_("Check") },
  { N_("View"), N_("Zoom"), N_("Screen"), N_("Overlays"), N_("Show"), N_("Onion Skin") },
  { N_("Export") },
};

/* Moves the submenu with this label out of `unplaced`. */
static GMenuModel *
take_submenu (GMenu *unplaced, const char *label)
{
  GMenuModel *model = G_MENU_MODEL (unplaced);

  for (int i = 0; i < g_menu_model_get_n_items (model); i++)
    {
      g_autofree char *other = NULL;

      g_menu_model_get_item_attribute (model, i, G_MENU_ATTRIBUTE_LABEL, "s", &other);
      if (g_strcmp0 (label, other) == 0)
        {
          GMenuModel *submenu = g_menu_model_get_item_link (model, i, G_MENU_LINK_SUBMENU);

          g_menu_remove (unplaced, i);
          return submenu;
        }
    }
  return NULL;
}

static void
copy_items (GMenu *to, int index, GMenuModel *from)
{
  for (int i = 0; i < g_menu_model_get_n_items (from); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new_from_model (from, i);

      g_menu_insert_item (to, index + i, item);
    }
}

static void
add_family (GMenu *menu, const char *const *labels, GMenu *unplaced)
{
  g_autoptr (GMenuModel) head = take_submenu (unplaced, _(labels[0]));
  g_autoptr (GMenu) family = g_menu_new ();
  g_autoptr (GMenu) nested = g_menu_new ();

  if (!head)
    return;
  for (guint i = 1; i <= MAX_NESTED && labels[i]; i++)
    {
      g_autoptr (GMenuModel) submenu = take_submenu (unplaced, _(labels[i]));

      if (submenu)
        g_menu_append_submenu (nested, _(labels[i]), submenu);
    }
  copy_items (family, 0, head);
  g_menu_append_section (family, NULL, G_MENU_MODEL (nested));
  g_menu_append_submenu (menu, _(labels[0]), G_MENU_MODEL (family));
}

static GMenu *
arrange_page (SwActionSet *window_actions, SwActionSet *page_actions)
{
  g_autoptr (GMenu) unplaced = g_menu_new ();
  GMenu *menu = g_menu_new ();

  g_menu_append_submenu (unplaced, _("Edit"),
                         sw_action_set_get_submenu (window_actions, _("Edit")));
  copy_items (unplaced, 1, sw_action_set_get_menu (page_actions));
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    add_family (menu, families[i], unplaced);
  copy_items (menu, 1, G_MENU_MODEL (unplaced));
  return menu;
}

GMenuModel *
sw_main_menu_new (SwActionSet *window_actions, SwActionSet *page_actions)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) for_page
      = page_actions ? arrange_page (window_actions, page_actions) : g_menu_new ();

  g_menu_append_submenu (menu, _("New"), sw_action_set_get_submenu (window_actions, _("New")));
  g_menu_append_section (menu, NULL, sw_action_set_get_submenu (window_actions, _("File")));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (for_page));
  g_menu_append_section (menu, NULL, sw_action_set_get_submenu (window_actions, _("General")));
  return G_MENU_MODEL (menu);
}
