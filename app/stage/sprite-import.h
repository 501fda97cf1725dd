#pragma once

#include "app/stage/stage-page.h"

/* The Sprites tab, and every way of bringing pictures into a stage. */
void sw_sprite_import_attach (SwStagePage *page);
