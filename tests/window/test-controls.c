#include <glib/gi18n.h>

#include "app/installation.h"
#include "tests/support/window.h"

#define SMALL_SCREEN_WIDTH 1280
#define SMALL_SCREEN_HEIGHT 720

static const char *const examples[] = { "harbour.def", "pip.ini" };

static void
collect (GtkWidget *widget, gpointer widgets)
{
  g_ptr_array_add (widgets, widget);
  /* A combo box's button and a spin button's arrows go by their owner's name. */
  if (GTK_IS_CONTAINER (widget) && !GTK_IS_COMBO_BOX (widget))
    gtk_container_forall (GTK_CONTAINER (widget), collect, widgets);
}

static GPtrArray *
list_widgets (SwWindow *window)
{
  GPtrArray *widgets = g_ptr_array_new ();

  collect (GTK_WIDGET (window), widgets);
  return widgets;
}

static SwWindow *
open_example (const char *name)
{
  g_autofree char *path = sw_installation_unpack_example (name, NULL);
  SwWindow *window = test_window_open (path);

  test_press ("Next Next Next Next Next");
  return window;
}

static gboolean
is_control (GtkWidget *widget)
{
  /* GTK names the window's own buttons, and leaves them out of the focus chain. */
  if (gtk_style_context_has_class (gtk_widget_get_style_context (widget), "titlebutton"))
    return FALSE;
  return GTK_IS_BUTTON (widget) || GTK_IS_ENTRY (widget) || GTK_IS_SCALE (widget)
         || GTK_IS_COMBO_BOX (widget) || GTK_IS_TREE_VIEW (widget) || GTK_IS_TEXT_VIEW (widget)
         || (GTK_IS_DRAWING_AREA (widget)
             && (gtk_widget_get_events (widget) & GDK_BUTTON_PRESS_MASK));
}

static void
assert_controls_are_accessible (SwWindow *window)
{
  g_autoptr (GPtrArray) widgets = list_widgets (window);
  g_autoptr (GString) faults = g_string_new (NULL);
  guint n_controls = 0;

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);

      /* A tree view has a button for each column's header, shown or not. */
      if (!is_control (widget) || !gtk_widget_get_visible (widget)
          || GTK_IS_TREE_VIEW (gtk_widget_get_parent (widget)))
        continue;

      const char *name = atk_object_get_name (gtk_widget_get_accessible (widget));
      g_autofree char *place = gtk_widget_path_to_string (gtk_widget_get_path (widget));

      n_controls++;
      if (!name || !*name)
        g_string_append_printf (faults, "This control has no name: %s\n", place);
      else if (!gtk_widget_get_can_focus (widget) && !GTK_IS_COMBO_BOX (widget))
        g_string_append_printf (faults, "The keyboard cannot reach “%s”\n", name);
    }
  g_assert_cmpuint (n_controls, >, 5);
  g_assert_cmpstr (faults->str, ==, "");
}

static void
test_accessible (void)
{
  SwWindow *window = test_window_open (NULL);

  assert_controls_are_accessible (window);
  test_window_close (window);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      window = open_example (examples[i]);
      assert_controls_are_accessible (window);
      test_window_close (window);
    }
}

static void
assert_fits (SwWindow *window)
{
  GtkRequisition least;

  test_settle ();
  gtk_widget_get_preferred_size (GTK_WIDGET (window), &least, NULL);
  g_assert_cmpint (least.width, <=, SMALL_SCREEN_WIDTH);
  g_assert_cmpint (least.height, <=, SMALL_SCREEN_HEIGHT);
}

static void
show_tab (GtkWidget *tab, gpointer window)
{
  sw_workspace_show_tab (tab);
  assert_fits (window);
}

static void
test_fits_small_screen (gconstpointer language)
{
  g_setenv ("LANGUAGE", language, TRUE);
  textdomain (GETTEXT_PACKAGE);
  g_assert_cmpint (g_str_equal (_("Layers"), "Layers"), ==, g_str_equal (language, "en"));

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      SwWindow *window = open_example (examples[i]);
      g_autoptr (GPtrArray) widgets = list_widgets (window);
      g_autoptr (GPtrArray) stacks = g_ptr_array_new ();

      for (guint w = 0; w < widgets->len; w++)
        if (GTK_IS_STACK_SWITCHER (widgets->pdata[w]))
          g_ptr_array_add (stacks, gtk_stack_switcher_get_stack (widgets->pdata[w]));
      for (guint s = 0; s < stacks->len; s++)
        gtk_container_foreach (stacks->pdata[s], show_tab, window);
      test_window_close (window);
    }
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);

  g_autofree char *list = test_source_path ("po/LINGUAS");
  g_autofree char *translated = test_read_file (list);
  g_autofree char *all = g_strstrip (g_strconcat ("en\n", translated, NULL));
  g_auto (GStrv) languages = g_strsplit (all, "\n", -1);

  g_test_add_func ("/controls/accessible", test_accessible);
  for (char **language = languages; *language; language++)
    {
      g_autofree char *name = g_strconcat ("/controls/fits-small-screen/", *language, NULL);

      g_test_add_data_func (name, *language, test_fits_small_screen);
    }
  return g_test_run ();
}
