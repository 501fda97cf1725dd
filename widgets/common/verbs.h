#pragma once

#include <gtk/gtk.h>

/* One thing that the user can do. A row becomes a GAction, a menu item, an entry in the shortcuts
 * window and a button's tooltip, so those cannot fall out of step. */
typedef struct
{
  const char *name;
  const char *label; /* marked with N_(); NULL for a keys-only twin, such as a larger nudge */
  const char *keys;  /* as for gtk_accelerator_parse(), or NULL */

  /* Without it, the verb toggles the key of its name in the GSettings that are its `data`. */
  void (*run) (gpointer data, int variant);
  gboolean (*is_enabled) (gpointer data);         /* optional */
  gboolean (*is_on) (gpointer data, int variant); /* makes it a toggle */
  int variant;                                    /* lets rows share their functions */
  gboolean on_canvas; /* the keys work only where sw_verbs_listen() was called */
  gboolean starts_section;
} SwVerb;

#define SW_TYPE_VERBS (sw_verbs_get_type ())
G_DECLARE_FINAL_TYPE (SwVerbs, sw_verbs, SW, VERBS, GObject)

SwVerbs *sw_verbs_new (const char *prefix);

/* `menu` is the translated name of their submenu; calls may share one. `rows` must be static, and
 * `data` must live as long as the window. */
void sw_verbs_add (SwVerbs *self, const char *menu, const SwVerb *rows, guint n_rows,
                   gpointer data);

/* Asks every verb again whether it is enabled and on. Running one does so too. */
void sw_verbs_refresh (SwVerbs *self);
void sw_verbs_run (SwVerbs *self, const char *name);

void sw_verbs_insert (SwVerbs *self, GtkWidget *widget);
GMenuModel *sw_verbs_get_menu (SwVerbs *self);
GMenuModel *sw_verbs_get_submenu (SwVerbs *self, const char *menu);

/* Verbs may share keys: the first that is enabled runs. */
gboolean sw_verbs_handle_key (SwVerbs *self, const GdkEventKey *event, gboolean on_canvas);

/* Lets the canvas keys work while `widget` has the focus, after its own handlers. */
void sw_verbs_listen (SwVerbs *self, GtkWidget *widget);

/* A flat button, or toggle, for a verb. Without an icon it shows the label. */
GtkWidget *sw_verbs_make_button (SwVerbs *self, const char *name, const char *icon);

/* A button that drops down one of the submenus. */
GtkWidget *sw_verbs_make_menu_button (SwVerbs *self, const char *menu);

typedef void (*SwVerbVisitor) (const char *menu, const SwVerb *verb, gpointer data);
void sw_verbs_foreach (SwVerbs *self, SwVerbVisitor visit, gpointer data);
