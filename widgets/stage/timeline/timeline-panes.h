#pragma once

#include "widgets/stage/stage-panes.h"

/* Adds the transport, the Timeline and Frames tabs, and their tools and inspector panels. */
void sw_timeline_attach (const SwStagePanes *panes);
