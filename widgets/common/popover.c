#include "widgets/common/popover.h"

#define BORDER 6
#define POPOVER_KEY "sw-popover"

static void
empty (GtkWidget *popover)
{
  if (gtk_bin_get_child (GTK_BIN (popover)))
    gtk_widget_destroy (gtk_bin_get_child (GTK_BIN (popover)));
}

static gboolean
empty_cb (gpointer popover)
{
  if (!gtk_widget_get_visible (popover))
    empty (popover);
  return G_SOURCE_REMOVE;
}

/* Not at once, as the handler that closed it is still running. */
static void
hidden_cb (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, empty_cb, g_object_ref (popover), g_object_unref);
}

GtkWidget *
sw_popover_show (GtkWidget *relative_to, GtkWidget *content)
{
  GtkWidget *popover = g_object_get_data (G_OBJECT (relative_to), POPOVER_KEY);

  /* GTK 3 leaks a little for each popover that is destroyed before its window. */
  if (!popover)
    {
      popover = gtk_popover_new (relative_to);
      gtk_container_set_border_width (GTK_CONTAINER (popover), BORDER);
      g_signal_connect (popover, "hide", G_CALLBACK (hidden_cb), NULL);
      g_object_set_data (G_OBJECT (relative_to), POPOVER_KEY, popover);
    }
  gtk_widget_hide (popover);
  empty (popover);
  gtk_container_add (GTK_CONTAINER (popover), content);
  gtk_widget_show (popover);
  return popover;
}

void
sw_popover_close (GtkWidget *widget)
{
  gtk_widget_hide (gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER));
}
