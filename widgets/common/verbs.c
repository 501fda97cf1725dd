#include "widgets/common/verbs.h"

#include <glib/gi18n.h>

#include "widgets/common/controls.h"

typedef struct
{
  SwVerbs *owner;
  const SwVerb *verb;
  gpointer data;
  const char *menu; /* interned */
  GAction *action;
} Entry;

struct _SwVerbs
{
  GObject parent_instance;

  char *prefix;
  GSimpleActionGroup *actions;
  GPtrArray *entries;
  GMenu *menu;
  GHashTable *submenus;
};

G_DEFINE_FINAL_TYPE (SwVerbs, sw_verbs, G_TYPE_OBJECT)

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_signal_handlers_disconnect_by_data (entry->action, entry);
  g_object_unref (entry->action);
  g_free (entry);
}

/* The window disposes its verbs before the widgets that they work on. */
static void
sw_verbs_dispose (GObject *object)
{
  g_ptr_array_set_size (SW_VERBS (object)->entries, 0);
  G_OBJECT_CLASS (sw_verbs_parent_class)->dispose (object);
}

static void
sw_verbs_finalize (GObject *object)
{
  SwVerbs *self = SW_VERBS (object);

  g_free (self->prefix);
  g_ptr_array_unref (self->entries);
  g_object_unref (self->actions);
  g_object_unref (self->menu);
  g_hash_table_unref (self->submenus);
  G_OBJECT_CLASS (sw_verbs_parent_class)->finalize (object);
}

static void
sw_verbs_class_init (SwVerbsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_verbs_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_verbs_finalize;
}

static void
sw_verbs_init (SwVerbs *self)
{
  self->actions = g_simple_action_group_new ();
  self->entries = g_ptr_array_new_with_free_func (entry_free);
  self->menu = g_menu_new ();
  self->submenus = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

SwVerbs *
sw_verbs_new (const char *prefix)
{
  SwVerbs *self = g_object_new (SW_TYPE_VERBS, NULL);

  self->prefix = g_strdup (prefix);
  return self;
}

static gboolean
refresh_entry (const Entry *entry)
{
  const SwVerb *verb = entry->verb;

  /* A setting's action keeps itself up to date. */
  if (!verb->run)
    return TRUE;

  GSimpleAction *action = G_SIMPLE_ACTION (entry->action);
  gboolean enabled = !verb->is_enabled || verb->is_enabled (entry->data);

  g_simple_action_set_enabled (action, enabled);
  if (verb->is_on)
    g_simple_action_set_state (action,
                               g_variant_new_boolean (verb->is_on (entry->data, verb->variant)));
  return enabled;
}

void
sw_verbs_refresh (SwVerbs *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    refresh_entry (g_ptr_array_index (self->entries, i));
}

static void
run_entry (Entry *entry)
{
  /* The verb may close the window. */
  g_autoptr (SwVerbs) self = g_object_ref (entry->owner);

  entry->verb->run (entry->data, entry->verb->variant);
  sw_verbs_refresh (self);
}

void
sw_verbs_run (SwVerbs *self, const char *name)
{
  sw_verbs_refresh (self);
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), name, NULL);
}

static GMenu *
ensure_submenu (SwVerbs *self, const char *label)
{
  GMenu *submenu = g_hash_table_lookup (self->submenus, label);

  if (!submenu)
    {
      submenu = g_menu_new ();
      g_hash_table_insert (self->submenus, g_strdup (label), submenu);
      g_menu_append_submenu (self->menu, label, G_MENU_MODEL (submenu));
    }
  return submenu;
}

static void
add_menu_item (SwVerbs *self, GMenu *section, const SwVerb *verb)
{
  g_autofree char *action = g_strconcat (self->prefix, ".", verb->name, NULL);
  g_autoptr (GMenuItem) item = g_menu_item_new (_(verb->label), action);

  if (verb->keys)
    g_menu_item_set_attribute (item, "accel", "s", verb->keys);
  g_menu_append_item (section, item);
}

static GAction *
make_action (Entry *entry)
{
  const SwVerb *verb = entry->verb;

  if (!verb->run)
    return g_settings_create_action (entry->data, verb->name);

  GSimpleAction *action
      = verb->is_on ? g_simple_action_new_stateful (verb->name, NULL, g_variant_new_boolean (FALSE))
                    : g_simple_action_new (verb->name, NULL);

  g_signal_connect_swapped (action, "activate", G_CALLBACK (run_entry), entry);
  return G_ACTION (action);
}

void
sw_verbs_add (SwVerbs *self, const char *menu, const SwVerb *rows, guint n_rows, gpointer data)
{
  g_autoptr (GMenu) section = NULL;

  for (const SwVerb *verb = rows; verb < rows + n_rows; verb++)
    {
      Entry *entry = g_new (Entry, 1);

      *entry = (Entry){ self, verb, data, g_intern_string (menu) };
      entry->action = make_action (entry);
      g_ptr_array_add (self->entries, entry);
      g_action_map_add_action (G_ACTION_MAP (self->actions), entry->action);
      refresh_entry (entry);

      if (!verb->label)
        continue;
      if (!section || verb->starts_section)
        {
          g_clear_object (&section);
          section = g_menu_new ();
          g_menu_append_section (ensure_submenu (self, menu), NULL, G_MENU_MODEL (section));
        }
      add_menu_item (self, section, verb);
    }
}

void
sw_verbs_insert (SwVerbs *self, GtkWidget *widget)
{
  gtk_widget_insert_action_group (widget, self->prefix, G_ACTION_GROUP (self->actions));
}

GMenuModel *
sw_verbs_get_menu (SwVerbs *self)
{
  return G_MENU_MODEL (self->menu);
}

GMenuModel *
sw_verbs_get_submenu (SwVerbs *self, const char *menu)
{
  return G_MENU_MODEL (ensure_submenu (self, menu));
}

static gboolean
is_key (const char *keys, const GdkEventKey *event)
{
  GdkKeymap *keymap = gdk_keymap_get_for_display (gdk_display_get_default ());
  GdkModifierType pressed = event->state & gtk_accelerator_get_default_mod_mask ();
  GdkModifierType modifiers;
  guint key, first_layout_key = 0;

  gtk_accelerator_parse (keys, &key, &modifiers);
  /* Some keyboards need Shift for a sign or digit. */
  if (g_unichar_isgraph (gdk_keyval_to_unicode (key))
      && !g_unichar_isalpha (gdk_keyval_to_unicode (key)))
    pressed &= ~GDK_SHIFT_MASK | modifiers;
  if (pressed != modifiers)
    return FALSE;

  /* Ctrl+S is still Ctrl+S while the layout is Russian. */
  gdk_keymap_translate_keyboard_state (keymap, event->hardware_keycode, 0, 0, &first_layout_key,
                                       NULL, NULL, NULL);
  return gdk_keyval_to_lower (event->keyval) == key
         || (event->group > 0 && first_layout_key == key);
}

gboolean
sw_verbs_handle_key (SwVerbs *self, const GdkEventKey *event, gboolean on_canvas)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = g_ptr_array_index (self->entries, i);

      if (entry->verb->keys && entry->verb->on_canvas == on_canvas
          && is_key (entry->verb->keys, event) && refresh_entry (entry))
        {
          /* The verb may close the window, and free the entry with it. */
          g_autoptr (GAction) action = g_object_ref (entry->action);

          g_action_activate (action, NULL);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
canvas_key_cb (SwVerbs *self, GdkEventKey *event)
{
  return sw_verbs_handle_key (self, event, TRUE);
}

void
sw_verbs_listen (SwVerbs *self, GtkWidget *widget)
{
  g_signal_connect_object (widget, "key-press-event", G_CALLBACK (canvas_key_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static const SwVerb *
find_verb (SwVerbs *self, const char *name)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = g_ptr_array_index (self->entries, i);

      if (g_str_equal (entry->verb->name, name))
        return entry->verb;
    }
  g_error ("There is no verb %s", name);
}

GtkWidget *
sw_verbs_make_button (SwVerbs *self, const char *name, const char *icon)
{
  const SwVerb *verb = find_verb (self, name);
  GtkWidget *button = verb->is_on || !verb->run ? gtk_toggle_button_new () : gtk_button_new ();
  g_autofree char *action = g_strconcat (self->prefix, ".", name, NULL);
  g_autofree char *tooltip = sw_describe_keys (_(verb->label), verb->keys);

  if (icon)
    gtk_button_set_image (GTK_BUTTON (button),
                          gtk_image_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON));
  else
    gtk_button_set_label (GTK_BUTTON (button), _(verb->label));
  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  sw_widget_describe (button, _(verb->label), tooltip);
  gtk_widget_show (button);
  return button;
}

GtkWidget *
sw_verbs_make_menu_button (SwVerbs *self, const char *menu)
{
  GtkWidget *button = sw_menu_button_new (menu);

  gtk_menu_button_set_use_popover (GTK_MENU_BUTTON (button), FALSE);
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (button), sw_verbs_get_submenu (self, menu));
  return button;
}

void
sw_verbs_foreach (SwVerbs *self, SwVerbVisitor visit, gpointer data)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = g_ptr_array_index (self->entries, i);

      visit (entry->menu, entry->verb, data);
    }
}
