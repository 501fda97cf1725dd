#include "app/manual.h"

#include <glib/gi18n.h>

#ifdef G_OS_WIN32
#include <windows.h>
#endif

#include "app/installation.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"

static gboolean
open_in_browser (GtkWindow *window, const char *path)
{
#ifdef G_OS_WIN32
  /* Windows itself knows the user's browser best. Results up to 32 are errors. */
  g_autofree gunichar2 *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);

  return (INT_PTR)ShellExecuteW (NULL, NULL, wide, NULL, NULL, SW_SHOWNORMAL) > 32;
#else
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autoptr (GdkAppLaunchContext) context
      = gdk_display_get_app_launch_context (gtk_widget_get_display (GTK_WIDGET (window)));

  gdk_app_launch_context_set_timestamp (context, gtk_get_current_event_time ());
  return g_app_info_launch_default_for_uri (uri, G_APP_LAUNCH_CONTEXT (context), NULL);
#endif
}

void
sw_manual_show (GtkWindow *window)
{
  const char *page = sw_widget_find_manual_page (gtk_window_get_focus (window));
  g_autofree char *path = sw_installation_dup_manual_page (page ? page : "window");

  if (open_in_browser (window, path))
    return;

  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *text
      = g_strdup_printf (_("No browser could open the manual, which is at %s"), shown);
  sw_notice_post (GTK_WIDGET (window), "error", GTK_MESSAGE_ERROR, text);
}
