#pragma once

#include "widgets/common/action-set.h"
#include "widgets/common/form-view.h"
#include "widgets/common/workspace.h"
#include "widgets/stage/camera-map.h"
#include "widgets/stage/layer-list.h"
#include "widgets/stage/stage-canvas.h"

#define SW_MODE_SELECT "select"

/* The parts of a stage's window. A feature is a function that takes them and adds its own tools,
 * actions and widgets. They live as long as the window. */
typedef struct
{
  SwStageEditor *editor;
  SwActionSet *actions;
  SwWorkspace *workspace;
  SwCanvas *canvas;
  SwLayerList *layer_list;
  SwCameraMap *camera_map;
  SwFormView *form_view;
} SwStagePanes;

/* Makes the last four from the first three. */
void sw_stage_panes_build (SwStagePanes *panes);

void sw_placeholders_attach (const SwStagePanes *panes);
void sw_screen_menu_attach (const SwStagePanes *panes);
void sw_select_tool_attach (const SwStagePanes *panes);
void sw_stage_status_attach (const SwStagePanes *panes);
void sw_undrawn_notice_attach (const SwStagePanes *panes);

/* It covers the tools that were attached before it. */
void sw_compare_attach (const SwStagePanes *panes);
