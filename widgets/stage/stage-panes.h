#pragma once

#include "widgets/common/action-set.h"
#include "widgets/common/form-view.h"
#include "widgets/common/source-pane.h"
#include "widgets/common/workspace.h"
#include "widgets/stage/camera-map.h"
#include "widgets/stage/layer-list.h"
#include "widgets/stage/stage-canvas.h"

/* The canvas's modes. */
#define SW_MODE_SELECT "select"
#define SW_MODE_DEPTH "depth"
#define SW_MODE_CAMERA "camera"
#define SW_MODE_PLAYERS "players"
#define SW_MODE_WALK "walk"

/* The parts of a stage's window. A feature is a function that takes them and adds its own tools,
 * actions and widgets. They live as long as the window. */
typedef struct
{
  SwStageEditor *editor;
  SwActionSet *actions;
  SwWorkspace *workspace;
  GSettings *settings;

  SwCanvas *canvas;
  SwLayerList *layer_list;
  SwCameraMap *camera_map;
  SwFormView *form_view;
  SwSourcePane *source;
} SwStagePanes;

/* From the first four members, makes the others but `source`. */
void sw_stage_panes_build (SwStagePanes *panes);

/* Makes `source`, as the next bottom tab. */
void sw_stage_panes_add_source (SwStagePanes *panes);

/* Makes `form_view`, which shows the selection. */
void sw_stage_inspector_attach (SwStagePanes *panes);

/* Goes to a key of the selection, also while a mode's settings are shown in its place. */
void sw_stage_inspector_reveal (const SwStagePanes *panes, const char *key);

void sw_stage_panes_fill_search (const SwStagePanes *panes, SwSearch *search);

void sw_placeholders_attach (const SwStagePanes *panes);
void sw_screen_menu_attach (const SwStagePanes *panes);
void sw_select_tool_attach (const SwStagePanes *panes);

/* It covers the tools that were attached before it. */
void sw_compare_attach (const SwStagePanes *panes);
