#include "app/installation.h"
#include "tests/support/blocks.h"
#include "tests/support/stage-window.h"
#include "widgets/common/notices.h"

#define LAYER(name) "[BG " name "]\ntype = normal\nspriteno = 0, 0\nstart = -20, 100\n"
#define TOAST "Every sprite is in use."

static SwWindow *
open_stage (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("Pier") LAYER ("Lamp post"));

  return test_window_open (path);
}

static SwWindow *
open_calibration (void)
{
  g_autofree char *path = test_path ("mario-2.ini");

  g_assert_true (g_file_set_contents (path, "[common]\nwidth = 24\n", -1, NULL));
  return test_window_open (path);
}

static void
collect_items (GtkWidget *item, gpointer labels)
{
  GtkWidget *submenu = gtk_menu_item_get_submenu (GTK_MENU_ITEM (item));

  if (!GTK_IS_SEPARATOR_MENU_ITEM (item))
    g_hash_table_add (labels, g_strdup (atk_object_get_name (gtk_widget_get_accessible (item))));
  if (submenu)
    gtk_container_foreach (GTK_CONTAINER (submenu), collect_items, labels);
}

static void
assert_listed (const char *menu, const SwActionEntry *row, gpointer labels)
{
  if (row->label && !g_hash_table_contains (labels, row->label))
    g_error ("%s, of %s, is in no menu", row->label, menu);
}

static void
assert_menus (SwWindow *window, const char *expected)
{
  GtkWidget *bar = gtk_widget_get_parent (test_find (window, "File"));
  g_autoptr (GList) items = gtk_container_get_children (GTK_CONTAINER (bar));
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  test_press ("F10");
  for (GList *link = items; link; link = link->next)
    {
      GtkWidget *menu = gtk_menu_item_get_submenu (link->data);
      int height;

      test_move_to (link->data, (SwPoint){ 8, 8 });
      test_wait_until (gtk_widget_get_mapped (menu));
      gtk_widget_get_preferred_height (menu, NULL, &height);
      g_assert_cmpint (height, <, 700);
      collect_items (link->data, labels);
      g_string_append_printf (names, "%s%s", link->prev ? " " : "",
                              atk_object_get_name (gtk_widget_get_accessible (link->data)));
    }
  gtk_menu_shell_cancel (GTK_MENU_SHELL (bar));
  g_assert_cmpstr (names->str, ==, expected);
  sw_action_set_foreach (sw_window_get_actions (window), assert_listed, labels);
  if (sw_window_get_page (window))
    sw_action_set_foreach (sw_page_get_actions (sw_window_get_page (window)), assert_listed,
                           labels);
  test_window_close (window);
}

static void
test_menus (void)
{
  assert_menus (open_stage (), "File Edit View Stage Layer Timeline Sprites Help");
  assert_menus (open_calibration (), "File Edit View Sheet Cells Animation Help");
  assert_menus (test_window_open (NULL), "File Edit View Help");
}

static void
test_menu_by_pointer (void)
{
  SwWindow *window = open_stage ();

  test_click (test_find (window, "View"));
  test_wait_until (GTK_IS_MENU (gtk_grab_get_current ()));
  g_assert_true (g_settings_get_boolean (sw_installation_get_settings (), "dark-theme"));
  test_click (test_find (gtk_grab_get_current (), "Dark Theme"));
  test_wait_until (!g_settings_get_boolean (sw_installation_get_settings (), "dark-theme"));
  g_settings_reset (sw_installation_get_settings (), "dark-theme");
  test_window_close (window);
}

static GdkRectangle
get_place (gpointer window, GtkWidget *widget)
{
  GdkRectangle place;

  gtk_widget_get_allocation (widget, &place);
  gtk_widget_translate_coordinates (widget, window, 0, 0, &place.x, &place.y);
  return place;
}

static void
test_toast (void)
{
  SwWindow *window = open_stage ();
  GtkWidget *canvas = test_find (window, "Canvas");
  GdkRectangle before = get_place (window, canvas);
  SwActionSet *actions = sw_page_get_actions (sw_window_get_page (window));

  sw_action_set_run (actions, "remove-unused-sprites");
  sw_action_set_run (actions, "remove-unused-sprites");
  test_wait_until (test_try_find (window, TOAST));

  GdkRectangle after = get_place (window, canvas);
  g_assert_true (gdk_rectangle_equal (&before, &after));
  g_assert_true (gtk_widget_has_focus (canvas));

  /* The timeline lies under it, and takes the click. */
  test_click (test_find (window, TOAST));
  g_assert_cmpstr (G_OBJECT_TYPE_NAME (gtk_window_get_focus (GTK_WINDOW (window))), ==,
                   "SwDopeSheet");
  test_wait_until (!test_try_find (window, TOAST));
  test_window_close (window);
}

static void
test_many_toasts (void)
{
  SwWindow *window = open_stage ();
  const char *texts[] = { "<b>One</b>", "Two", "Three", "Three", "Four & more" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    sw_toast_show (GTK_WIDGET (window), texts[i]);
  g_assert_null (test_try_find (window, texts[0]));
  for (guint i = 1; i < G_N_ELEMENTS (texts); i++)
    g_assert_nonnull (test_try_find (window, texts[i]));
  test_window_close (window);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/shell/menus", test_menus);
  g_test_add_func ("/shell/menu-by-pointer", test_menu_by_pointer);
  g_test_add_func ("/shell/toast", test_toast);
  g_test_add_func ("/shell/many-toasts", test_many_toasts);
  return g_test_run ();
}
