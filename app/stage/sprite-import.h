#pragma once

#include "app/page.h"
#include "widgets/stage/stage-panes.h"

/* The Sprites tab, and every way of bringing pictures into a stage. */
void sw_sprite_import_attach (SwPage *page, const SwStagePanes *panes);
