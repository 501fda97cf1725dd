/* start FILE opens the file as the program does, and ends with a line once the window has painted
 * it. Built with EMPTY, it shows a GTK window with nothing in it; with TITLED as well, that window
 * has a title bar and a label. */

#include <stdio.h>

#ifdef EMPTY
#include <gtk/gtk.h>
#else
#include "app/application.h"
#include "app/installation.h"
#endif

static void
painted_cb (GdkFrameClock *clock)
{
  gdk_display_sync (gdk_display_get_default ());
  puts ("painted");
  (void)fflush (stdout);
  _Exit (EXIT_SUCCESS);
}

static gboolean
draw_cb (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (painted_cb),
                    NULL);
  return GDK_EVENT_PROPAGATE;
}

static void
window_added_cb (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect (window, "draw", G_CALLBACK (draw_cb), NULL);
}

#ifdef EMPTY
static void
open_cb (GtkApplication *application)
{
  GtkWindow *window = GTK_WINDOW (gtk_application_window_new (application));

#ifdef TITLED
  gtk_window_set_titlebar (window, g_object_new (GTK_TYPE_HEADER_BAR, "title", "Title",
                                                 "show-close-button", TRUE, NULL));
  gtk_container_add (GTK_CONTAINER (window), gtk_label_new ("Label"));
  gtk_widget_show_all (GTK_WIDGET (window));
#endif
  gtk_window_present (window);
}
#endif

int
main (int argc, char **argv)
{
#ifdef EMPTY
  GtkApplication *application = gtk_application_new (NULL, G_APPLICATION_HANDLES_OPEN);

  g_signal_connect (application, "open", G_CALLBACK (open_cb), NULL);
#else
  sw_installation_init (g_getenv ("SW_PROGRAM"));

  GtkApplication *application = sw_application_new ();
#endif
  g_signal_connect (application, "window-added", G_CALLBACK (window_added_cb), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
