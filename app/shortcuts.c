#include "app/shortcuts.h"

#include <glib/gi18n.h>

#define LINES_PER_COLUMN 11

typedef struct
{
  GtkWidget *section;
  GHashTable *groups;
} Listing;

static void
add_shortcut (Listing *listing, const char *title, GtkWidget *shortcut)
{
  GtkWidget *group = g_hash_table_lookup (listing->groups, title);

  if (!group)
    {
      group = g_object_new (GTK_TYPE_SHORTCUTS_GROUP, "title", title, "visible", TRUE, NULL);
      g_hash_table_insert (listing->groups, (gpointer)title, group);
      gtk_container_add (GTK_CONTAINER (listing->section), group);
    }
  gtk_widget_show (shortcut);
  gtk_container_add (GTK_CONTAINER (group), shortcut);
}

static void
add_verb (const char *menu, const SwVerb *verb, gpointer listing)
{
  if (verb->keys && verb->label)
    add_shortcut (listing, menu,
                  g_object_new (GTK_TYPE_SHORTCUTS_SHORTCUT, "title",
                                _(verb->label), "accelerator", verb->keys, NULL));
}

static void
add_gestures (Listing *listing)
{
  static const char *const gestures[][2] = {
    { "space", N_("Hold and drag to pan, or use the middle button") },
      { "Control_L", N_("Hold and scroll to zoom at the pointer") },
        { "Alt_L", N_("Hold and click to pick what lies underneath") },
          { "Shift_L", N_("Hold and click to select more; with arrows, nudge by 10") },
            { "Escape", N_("Cancel the drag") },
          };

  for (guint i = 0; i < G_N_ELEMENTS (gestures); i++)
    add_shortcut (listing, _("Canvas"), g_object_new (GTK_TYPE_SHORTCUTS_SHORTCUT, "title",
                                                       _(gestures[i][1]), "accelerator",
                                                          gestures[i][0], NULL));
}

void
sw_shortcuts_show (SwWindow *window)
{
  g_autoptr (GHashTable) groups = g_hash_table_new (g_str_hash, g_str_equal);
  Listing listing = { g_object_new (GTK_TYPE_SHORTCUTS_SECTION, "section-name", "shortcuts",
                                    "max-height", LINES_PER_COLUMN, "visible", TRUE, NULL),
                      groups };
  GtkWidget *shortcuts = g_object_new (GTK_TYPE_SHORTCUTS_WINDOW, "transient-for", window, "modal",
                                       TRUE, "destroy-with-parent", TRUE, NULL);

  sw_verbs_foreach (sw_window_get_verbs (window), add_verb, &listing);
  if (sw_window_get_page (window))
    {
      add_gestures (&listing);
      sw_verbs_foreach (sw_page_get_verbs (sw_window_get_page (window)), add_verb, &listing);
    }
  gtk_container_add (GTK_CONTAINER (shortcuts), listing.section);
  gtk_widget_show_all (shortcuts);
}
