#pragma once

#include "widgets/common/verbs.h"

/* The panes that both modes have, with places for a mode to fill. */
#define SW_TYPE_WORKSPACE (sw_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SwWorkspace, sw_workspace, SW, WORKSPACE, GtkBox)

typedef enum
{
  SW_PLACE_TOOLBAR_START,
  SW_PLACE_TOOLBAR_END,
  SW_PLACE_CANVAS,    /* the first widget fills it, and later ones float over it */
  SW_PLACE_INSPECTOR, /* a scrolling column */
  SW_PLACE_TRANSPORT, /* beside the bottom tabs */
  SW_PLACE_STATUS_END,
} SwPlace;

typedef enum
{
  SW_TABS_SIDE,
  SW_TABS_BOTTOM,
} SwTabs;

SwWorkspace *sw_workspace_new (void);
void sw_workspace_add (SwWorkspace *self, SwPlace place, GtkWidget *widget);
void sw_workspace_add_tab (SwWorkspace *self, SwTabs tabs, GtkWidget *widget, const char *title);

/* These two take a widget that was added as a tab. */
void sw_workspace_show_tab (GtkWidget *widget);
void sw_workspace_set_tab_title (GtkWidget *widget, const char *title);

void sw_workspace_set_status (SwWorkspace *self, const char *text);

/* Adds the verbs that hide and show the panes. */
void sw_workspace_add_verbs (SwWorkspace *self, SwVerbs *verbs);

/* The sizes of the side, inspector and bottom panes. */
void sw_workspace_restore (SwWorkspace *self, GSettings *settings);
void sw_workspace_remember (SwWorkspace *self, GSettings *settings);
