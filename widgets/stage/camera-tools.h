#pragma once

#include "widgets/stage/stand-ins.h"

/* The canvas's modes with their buttons, the overview, and the Overlays menu. */
SwStandIns *sw_camera_tools_attach (const SwStagePanes *panes);

/* Its parts. */
void sw_scale_overlays_attach (const SwStagePanes *panes); /* the grid and the life bars */
void sw_guide_tool_attach (const SwStagePanes *panes);
void sw_gizmo_tool_attach (const SwStagePanes *panes, SwStandIns *stand_ins);
void sw_walk_tool_attach (const SwStagePanes *panes, SwStandIns *stand_ins);
