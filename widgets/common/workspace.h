#pragma once

#include "widgets/common/action-set.h"

/* The panes that both modes have, with areas for a mode to fill. */
#define SW_TYPE_WORKSPACE (sw_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SwWorkspace, sw_workspace, SW, WORKSPACE, GtkBox)

typedef enum
{
  SW_AREA_TOOLBAR_START,
  SW_AREA_TOOLBAR_END,
  SW_AREA_CANVAS,    /* the first widget fills it, and later ones float over it */
  SW_AREA_INSPECTOR, /* a scrolling column */
  SW_AREA_TRANSPORT, /* beside the bottom tabs */
  SW_AREA_SIDE_END,  /* under the side tabs */
  SW_AREA_STATUS_END,
} SwArea;

typedef enum
{
  SW_TABS_SIDE,
  SW_TABS_BOTTOM,
} SwTabs;

SwWorkspace *sw_workspace_new (void);
void sw_workspace_add (SwWorkspace *self, SwArea area, GtkWidget *widget);

/* `manual_page` is the one for F1, or NULL for the workspace's own. */
void sw_workspace_add_tab (SwWorkspace *self, SwTabs tabs, GtkWidget *widget, const char *title,
                           const char *manual_page);

/* Takes the state of a feature that is neither a widget nor a canvas tool, such as the data of its
 * actions, and frees it once all the panes are gone. */
void sw_workspace_keep (SwWorkspace *self, gpointer state, GDestroyNotify free);

/* These two take a widget that was added as a tab. */
void sw_workspace_show_tab (GtkWidget *widget);
void sw_workspace_set_tab_title (GtkWidget *widget, const char *title);

void sw_workspace_show_inspector (SwWorkspace *self);
void sw_workspace_set_status (SwWorkspace *self, const char *text);

/* Adds the actions that hide and show the panes. */
void sw_workspace_add_actions (SwWorkspace *self, SwActionSet *actions);

/* The sizes of the side, inspector and bottom panes. */
void sw_workspace_restore (SwWorkspace *self, GSettings *settings);
void sw_workspace_remember (SwWorkspace *self, GSettings *settings);
