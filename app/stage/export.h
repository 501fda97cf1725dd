#pragma once

#include "app/page.h"
#include "widgets/stage/stand-ins.h"

/* The actions that export the game's screen as a PNG or an animated GIF. */
void sw_stage_export_attach (SwPage *page, SwStandIns *stand_ins);
