#include "app/welcome.h"

#include "app/recent.h"

GtkWidget *
sw_welcome_new (SwWindow *window)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (SW_RESOURCES "/ui/welcome.ui");
  GObject *welcome = g_object_ref (gtk_builder_get_object (builder, "welcome"));

  gtk_container_add (GTK_CONTAINER (gtk_builder_get_object (builder, "recent")),
                     sw_recent_list_new (window));
  g_object_force_floating (welcome);
  return GTK_WIDGET (welcome);
}
