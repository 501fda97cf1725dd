#pragma once

#include "app/stage/stage-page.h"

/* Keeps the document's sprites those of the file that `spr` names, and offers to locate it. */
void sw_sprite_file_attach (SwStagePage *page);
void sw_sprite_file_load (SwStagePage *page);
