#pragma once

#include "app/page.h"
#include "widgets/stage/sprites/sprite-list.h"

void sw_sprite_export_attach (SwPage *page, SwSpriteList *list);
