#include "widgets/common/workspace.h"

#include <glib/gi18n.h>

#include "widgets/common/controls.h"

typedef struct
{
  gpointer state;
  GDestroyNotify free;
} Kept;

struct _SwWorkspace
{
  GtkBox parent_instance;

  GtkPaned *side_paned, *inspector_paned, *bottom_paned;
  GtkStack *side_tabs, *bottom_tabs;
  GtkContainer *toolbar_start, *toolbar_end, *canvas, *inspector, *transport, *status_end;
  GtkContainer *bottom_switcher;
  GtkLabel *status;
  SwActionSet *actions;
  GArray *kept; /* of Kept */
  int unfolded_height;
  int inspector_width, bottom_height; /* waiting for the first allocation */
};

typedef enum
{
  PANE_SIDE,
  PANE_INSPECTOR,
  PANE_BOTTOM,
} Pane;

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
sw_workspace_finalize (GObject *object)
{
  g_autoptr (GArray) kept = SW_WORKSPACE (object)->kept;

  for (guint i = kept->len; i-- > 0;)
    g_array_index (kept, Kept, i).free (g_array_index (kept, Kept, i).state);
  G_OBJECT_CLASS (sw_workspace_parent_class)->finalize (object);
}

static void
sw_workspace_class_init (SwWorkspaceClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_workspace_finalize;
  widget_class->size_allocate = sw_workspace_size_allocate;
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCES "/ui/workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, side_paned);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, inspector_paned);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, bottom_paned);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, side_tabs);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, bottom_tabs);
  gtk_widget_class_bind_template_child (widget_class, SwWorkspace, bottom_switcher);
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
  self->kept = g_array_new (FALSE, FALSE, sizeof (Kept));
  gtk_widget_init_template (GTK_WIDGET (self));
}

SwWorkspace *
sw_workspace_new (void)
{
  return g_object_new (SW_TYPE_WORKSPACE, NULL);
}

void
sw_workspace_keep (SwWorkspace *self, gpointer state, GDestroyNotify free)
{
  g_array_append_vals (self->kept, &(Kept){ state, free }, 1);
}

/* A long translation shortens its button, and does not widen the window. */
static void
let_labels_shrink (GtkWidget *widget, gpointer unused)
{
  if (GTK_IS_LABEL (widget) && gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON))
    gtk_label_set_ellipsize (GTK_LABEL (widget), PANGO_ELLIPSIZE_END);
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), let_labels_shrink, NULL);
}

void
sw_workspace_add (SwWorkspace *self, SwArea area, GtkWidget *widget)
{
  GtkContainer *areas[] = {
    [SW_AREA_TOOLBAR_START] = self->toolbar_start,
    [SW_AREA_TOOLBAR_END] = self->toolbar_end,
    [SW_AREA_CANVAS] = self->canvas,
    [SW_AREA_INSPECTOR] = self->inspector,
    [SW_AREA_TRANSPORT] = self->transport,
    [SW_AREA_SIDE_END] = GTK_CONTAINER (gtk_paned_get_child1 (self->side_paned)),
    [SW_AREA_STATUS_END] = self->status_end,
  };

  if (area == SW_AREA_CANVAS && gtk_bin_get_child (GTK_BIN (self->canvas)))
    gtk_overlay_add_overlay (GTK_OVERLAY (self->canvas), widget);
  else
    gtk_container_add (areas[area], widget);
  if (area == SW_AREA_TOOLBAR_START || area == SW_AREA_TRANSPORT)
    let_labels_shrink (widget, NULL);
}

void
sw_workspace_add_tab (SwWorkspace *self, SwTabs tabs, GtkWidget *widget, const char *title,
                      const char *manual_page)
{
  sw_widget_set_manual_page (widget, manual_page);
  gtk_stack_add_titled (tabs == SW_TABS_SIDE ? self->side_tabs : self->bottom_tabs, widget, title,
                        title);
  let_labels_shrink (GTK_WIDGET (self->bottom_switcher), NULL);
}

static GtkWidget *
get_pane (SwWorkspace *self, Pane pane)
{
  if (pane == PANE_SIDE)
    return gtk_paned_get_child1 (self->side_paned);
  return pane == PANE_INSPECTOR ? gtk_paned_get_child2 (self->inspector_paned)
                                : GTK_WIDGET (self->bottom_tabs);
}

static gboolean
is_pane_shown (gpointer self, int pane)
{
  return gtk_widget_get_visible (get_pane (self, pane));
}

/* The bottom pane folds down to its bar, which holds the playback controls. */
static void
toggle_pane (gpointer data, int pane)
{
  SwWorkspace *self = data;
  gboolean shown = !is_pane_shown (self, pane);

  gtk_widget_set_visible (get_pane (self, pane), shown);
  if (pane != PANE_BOTTOM)
    return;

  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self->bottom_paned));
  if (!shown)
    self->unfolded_height = height - gtk_paned_get_position (self->bottom_paned);
  gtk_paned_set_position (self->bottom_paned, height - (shown ? self->unfolded_height : 0));
}

static void
unfold_bottom (SwWorkspace *self)
{
  if (is_pane_shown (self, PANE_BOTTOM))
    return;
  toggle_pane (self, PANE_BOTTOM);
  sw_action_set_refresh (self->actions);
}

static void
follow_clicks (GtkWidget *button, gpointer self)
{
  g_signal_connect_swapped (button, "released", G_CALLBACK (unfold_bottom), self);
}

void
sw_workspace_add_actions (SwWorkspace *self, SwActionSet *actions)
{
  static const SwActionEntry rows[] = {
    { "side-pane", N_("Side Pane"), "F9", toggle_pane, .is_on = is_pane_shown, PANE_SIDE },
    { "inspector", N_("Inspector"), "<Primary>F9", toggle_pane, .is_on = is_pane_shown,
      PANE_INSPECTOR },
    { "bottom-pane", N_("Bottom Pane"), "<Shift>F9", toggle_pane, .is_on = is_pane_shown,
      PANE_BOTTOM },
  };

  self->actions = actions;
  sw_action_set_add (actions, _("View"), rows, G_N_ELEMENTS (rows), self);
  gtk_container_foreach (self->bottom_switcher, follow_clicks, self);
}

void
sw_workspace_show_tab (GtkWidget *widget)
{
  SwWorkspace *self = SW_WORKSPACE (gtk_widget_get_ancestor (widget, SW_TYPE_WORKSPACE));

  if (gtk_widget_get_parent (widget) == GTK_WIDGET (self->bottom_tabs))
    unfold_bottom (self);
  else
    gtk_widget_show (get_pane (self, PANE_SIDE));
  gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (widget)), widget);
}

void
sw_workspace_show_inspector (SwWorkspace *self)
{
  gtk_widget_show (get_pane (self, PANE_INSPECTOR));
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
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (self->inspector_paned));
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self->bottom_paned));

  if (self->inspector_width != 0)
    return;
  if (is_pane_shown (self, PANE_SIDE))
    g_settings_set_int (settings, "side-width", gtk_paned_get_position (self->side_paned));
  if (is_pane_shown (self, PANE_INSPECTOR))
    g_settings_set_int (settings, "inspector-width",
                        width - gtk_paned_get_position (self->inspector_paned));
  if (is_pane_shown (self, PANE_BOTTOM))
    g_settings_set_int (settings, "bottom-height",
                        height - gtk_paned_get_position (self->bottom_paned));
}
