#pragma once

#include "app/page.h"
#include "widgets/stage/stand-ins.h"

/* Lets the user put a real character in place of the drawn fighters, and remembers which. */
void sw_character_choice_attach (SwPage *page, SwStandIns *stand_ins);
