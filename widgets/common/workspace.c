#include "widgets/common/workspace.h"

#include "widgets/common/controls.h"

struct _SwWorkspace
{
  GtkBox parent_instance;

  GtkPaned *side_paned, *inspector_paned, *bottom_paned;
  GtkStack *side_tabs, *bottom_tabs;
  GtkContainer *toolbar_start, *toolbar_end, *canvas, *inspector, *transport, *status_end;
  GtkLabel *status;
  int inspector_width, bottom_height; /* waiting for the first allocation */
};

G_DEFINE_FINAL_TYPE (SwWorkspace, sw_workspace, GTK_TYPE_BOX)

/* A paned counts from its start, so the panes at the end can be sized only once the whole is. */
static void
sw_workspace_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  SwWorkspace *self = SW_WORKSPACE (widget);
  GtkWidgetClass *parent_class = GTK_WIDGET_CLASS (sw_workspace_parent_class);

  parent_class->size_allocate (widget, allocation);
  if (self->inspector_width == 0)
    return;

  gtk_paned_set_position (self->inspector_paned,
                          gtk_widget_get_allocated_width (GTK_WIDGET (self->inspector_paned))
                              - self->inspector_width);
  gtk_paned_set_position (self->bottom_paned,
                          gtk_widget_get_allocated_height (GTK_WIDGET (self->bottom_paned))
                              - self->bottom_height);
  self->inspector_width = 0;
  gtk_widget_get_preferred_size (widget, NULL, NULL);
  parent_class->size_allocate (widget, allocation);
}

static void
sw_workspace_class_init (SwWorkspaceClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->size_allocate = sw_workspace_size_allocate;
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCES "/ui/workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, side_paned);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, inspector_paned);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, bottom_paned);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, side_tabs);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, bottom_tabs);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, toolbar_start);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, toolbar_end);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, canvas);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, inspector);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, transport);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, status);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, status_end);
}

static void
sw_workspace_init (SwWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

SwWorkspace *
sw_workspace_new (void)
{
  return g_object_new (SW_TYPE_WORKSPACE, NULL);
}

void
sw_workspace_add (SwWorkspace *self, SwPlace place, GtkWidget *widget)
{
  GtkContainer *places[] = {
    [SW_PLACE_TOOLBAR_START] = self->toolbar_start,
    [SW_PLACE_TOOLBAR_END] = self->toolbar_end,
    [SW_PLACE_CANVAS] = self->canvas,
    [SW_PLACE_INSPECTOR] = self->inspector,
    [SW_PLACE_TRANSPORT] = self->transport,
    [SW_PLACE_STATUS_END] = self->status_end,
  };

  if (place == SW_PLACE_CANVAS && gtk_bin_get_child (GTK_BIN (self->canvas)))
    gtk_overlay_add_overlay (GTK_OVERLAY (self->canvas), widget);
  else
    gtk_container_add (places[place], widget);
}

void
sw_workspace_add_tab (SwWorkspace *self, SwTabs tabs, GtkWidget *widget, const char *title)
{
  gtk_stack_add_titled (tabs == SW_TABS_SIDE ? self->side_tabs : self->bottom_tabs, widget, title,
                        title);
}

void
sw_workspace_show_tab (GtkWidget *widget)
{
  gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (widget)), widget);
}

void
sw_workspace_set_tab_title (GtkWidget *widget, const char *title)
{
  gtk_container_child_set (GTK_CONTAINER (gtk_widget_get_parent (widget)), widget, "title", title,
                           NULL);
}

void
sw_workspace_set_status (SwWorkspace *self, const char *text)
{
  sw_label_update (self->status, text);
}

void
sw_workspace_restore (SwWorkspace *self, GSettings *settings)
{
  gtk_paned_set_position (self->side_paned, g_settings_get_int (settings, "side-width"));
  self->inspector_width = g_settings_get_int (settings, "inspector-width");
  self->bottom_height = g_settings_get_int (settings, "bottom-height");
}

void
sw_workspace_remember (SwWorkspace *self, GSettings *settings)
{
  if (self->inspector_width != 0)
    return;
  g_settings_set_int (settings, "side-width", gtk_paned_get_position (self->side_paned));
  g_settings_set_int (settings, "inspector-width",
                      gtk_widget_get_allocated_width (GTK_WIDGET (self->inspector_paned))
                          - gtk_paned_get_position (self->inspector_paned));
  g_settings_set_int (settings, "bottom-height",
                      gtk_widget_get_allocated_height (GTK_WIDGET (self->bottom_paned))
                          - gtk_paned_get_position (self->bottom_paned));
}
