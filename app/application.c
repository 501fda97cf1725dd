#include "app/application.h"

#include <glib/gi18n.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/commands/commands.h"
#include "app/installation.h"
#include "app/recovery.h"
#include "app/window-actions.h"
#include "model/common/task.h"
#include "widgets/common/source-view.h"

#define DARK_PROPERTY "gtk-application-prefer-dark-theme"

/* GTK reads its whole theme again when the property is set, even to the same value. */
static void
choose_theme (GSettings *settings)
{
  gboolean is_dark;

  g_object_get (gtk_settings_get_default (), DARK_PROPERTY, &is_dark, NULL);
  if (is_dark != g_settings_get_boolean (settings, "dark-theme"))
    g_object_set (gtk_settings_get_default (), DARK_PROPERTY, !is_dark, NULL);
}

/* GTK reads its theme as it starts, before any setting can be given. Only the default counts then.
 */
static void
preset_theme (GSettings *settings)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_SETTINGS);

  G_PARAM_SPEC_BOOLEAN (g_object_class_find_property (G_OBJECT_CLASS (class), DARK_PROPERTY))
      ->default_value
      = g_settings_get_boolean (settings, "dark-theme");
}

static void
startup_cb (GtkApplication *application)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  g_autofree char *languages = sw_installation_dup_language_folder ();

  gtk_css_provider_load_from_resource (style, SW_RESOURCES "/style.css");
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  sw_source_add_language_folder (languages);
  gtk_window_set_default_icon_name (SW_APPLICATION_ID);
  g_signal_connect (sw_installation_get_settings (), "changed::dark-theme",
                    G_CALLBACK (choose_theme), NULL);
  choose_theme (sw_installation_get_settings ());
}

static void
first_window_cb (GtkApplication *application, GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (application, first_window_cb, NULL);
  sw_recovery_offer (SW_WINDOW (window));
}

static void
window_added_cb (GtkApplication *application, GtkWindow *window)
{
  if (SW_IS_WINDOW (window))
    sw_window_actions_attach (SW_WINDOW (window));
}

/* A save ends, and a draft goes, also after the last window has closed. */
static void
shutdown_cb (GtkApplication *application)
{
  while (sw_tasks_are_running ())
    g_main_context_iteration (NULL, TRUE);
}

static void
activate_cb (GtkApplication *application)
{
  gtk_window_present (GTK_WINDOW (sw_window_new (application)));
}

static void
open_cb (GtkApplication *application, GFile **files, int n_files)
{
  GtkWindow *active = gtk_application_get_active_window (application);
  SwWindow *from = SW_IS_WINDOW (active) ? SW_WINDOW (active) : sw_window_new (application);

  for (int i = 0; i < n_files; i++)
    {
      g_autofree char *name = g_file_get_parse_name (files[i]);

      sw_window_open (from, g_file_is_native (files[i]) ? g_file_peek_path (files[i]) : name);
    }
}

static int
local_options_cb (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      sw_print_result ("Stagewright %s", SW_VERSION);
      return SW_EXIT_SUCCESS;
    }
  preset_theme (sw_installation_get_settings ());
  return -1;
}

GtkApplication *
sw_application_new (void)
{
  GtkApplication *application = gtk_application_new (SW_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN);
  GApplication *base = G_APPLICATION (application);
  g_autofree char *commands = sw_commands_describe ();

#ifdef __GLIBC__
  /* With a heap for each thread, the room that a dropped texture leaves is lost to the others. */
  mallopt (M_ARENA_MAX, 1);
#endif

  g_set_application_name ("Stagewright");
  g_application_set_resource_base_path (base, SW_RESOURCES);
  g_application_set_option_context_parameter_string (base, "[FILE...] | COMMAND ...");
  g_application_set_option_context_summary (base, commands);
  g_application_add_main_option (base, "version", 0, 0, G_OPTION_ARG_NONE, _("Print the version"),
                                 NULL);

  g_signal_connect (application, "handle-local-options", G_CALLBACK (local_options_cb), NULL);
  g_signal_connect (application, "startup", G_CALLBACK (startup_cb), NULL);
  g_signal_connect (application, "shutdown", G_CALLBACK (shutdown_cb), NULL);
  g_signal_connect (application, "window-added", G_CALLBACK (window_added_cb), NULL);
  g_signal_connect_after (application, "window-added", G_CALLBACK (first_window_cb), NULL);
  g_signal_connect (application, "activate", G_CALLBACK (activate_cb), NULL);
  g_signal_connect (application, "open", G_CALLBACK (open_cb), NULL);
  return application;
}
