#include "widgets/common/popover.h"

#define BORDER 6

static gboolean
destroy_cb (gpointer popover)
{
  gtk_widget_destroy (popover);
  return G_SOURCE_REMOVE;
}

/* Not at once, as the handler that closed it is still running. */
static void
closed_cb (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, destroy_cb, g_object_ref (popover), g_object_unref);
}

GtkWidget *
sw_popover_new (GtkWidget *relative_to)
{
  GtkWidget *popover = gtk_popover_new (relative_to);

  gtk_container_set_border_width (GTK_CONTAINER (popover), BORDER);
  g_signal_connect (popover, "closed", G_CALLBACK (closed_cb), NULL);
  return popover;
}
