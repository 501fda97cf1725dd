#pragma once

#include "widgets/stage/stand-ins.h"

#define SW_MODE_CAMERA "camera"
#define SW_MODE_PLAYERS "players"
#define SW_MODE_WALK "walk"

/* The canvas's modes with their buttons, the overview, and the Overlays menu. */
void sw_camera_tools_attach (const SwStagePanes *panes, GSettings *settings);

/* Its parts. */
void sw_guide_tool_attach (const SwStagePanes *panes, GSettings *settings, SwStandIns *stand_ins);
void sw_walk_tool_attach (const SwStagePanes *panes, SwStandIns *stand_ins);
