#include "app/application.h"

#include <glib/gi18n.h>

#include "app/calibration/calibration-page.h"
#include "app/commands/commands.h"
#include "app/installation.h"
#include "app/recovery.h"
#include "app/stage/stage-page.h"
#include "io/disk/path.h"
#include "io/files/calibration-file.h"
#include "widgets/common/notices.h"
#include "widgets/common/source-view.h"

static SwPage *
open_page (const char *path, GError **error)
{
  return sw_path_is_calibration (path) ? sw_calibration_page_open (path, error)
                                       : sw_stage_page_open (path, error);
}

static SwWindow *
find_window (GtkApplication *application, const char *path)
{
  for (GList *link = gtk_application_get_windows (application); path && link; link = link->next)
    {
      SwPage *page = SW_IS_WINDOW (link->data) ? sw_window_get_page (link->data) : NULL;

      if (page && sw_path_is_same (sw_page_get_path (page), path))
        return link->data;
    }
  return NULL;
}

SwWindow *
sw_application_show (SwWindow *from, SwPage *page)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (from));
  SwWindow *window = find_window (application, sw_page_get_path (page));

  if (window)
    g_object_unref (g_object_ref_sink (page));
  else
    {
      window = sw_window_get_page (from) ? sw_window_new (application) : from;
      sw_window_set_page (window, page);
    }
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

SwWindow *
sw_application_open (SwWindow *from, const char *path)
{
  g_autoptr (GError) error = NULL;
  SwPage *page = open_page (path, &error);

  if (page)
    return sw_application_show (from, page);
  sw_notice_post_error (GTK_WIDGET (from), error);
  gtk_window_present (GTK_WINDOW (from));
  return NULL;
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
  g_settings_bind (sw_installation_get_settings (), "dark-theme", gtk_settings_get_default (),
                   "gtk-application-prefer-dark-theme", G_SETTINGS_BIND_GET);
}

static void
first_window_cb (GtkApplication *application, GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (application, first_window_cb, NULL);
  sw_recovery_offer (SW_WINDOW (window));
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

      sw_application_open (from, g_file_is_native (files[i]) ? g_file_peek_path (files[i]) : name);
    }
}

static int
local_options_cb (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  sw_print_result ("Stagewright %s", SW_VERSION);
  return SW_EXIT_SUCCESS;
}

GtkApplication *
sw_application_new (void)
{
  GtkApplication *application = gtk_application_new (SW_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN);
  GApplication *base = G_APPLICATION (application);
  g_autofree char *commands = sw_commands_describe ();

  g_set_application_name ("Stagewright");
  g_application_set_resource_base_path (base, SW_RESOURCES);
  g_application_set_option_context_parameter_string (base, "[FILE...] | COMMAND ...");
  g_application_set_option_context_summary (base, commands);
  g_application_add_main_option (base, "version", 0, 0, G_OPTION_ARG_NONE, _("Print the version"),
                                 NULL);

  g_signal_connect (application, "handle-local-options", G_CALLBACK (local_options_cb), NULL);
  g_signal_connect (application, "startup", G_CALLBACK (startup_cb), NULL);
  g_signal_connect_after (application, "window-added", G_CALLBACK (first_window_cb), NULL);
  g_signal_connect (application, "activate", G_CALLBACK (activate_cb), NULL);
  g_signal_connect (application, "open", G_CALLBACK (open_cb), NULL);
  return application;
}
