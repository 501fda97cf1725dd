#pragma once

#include "model/sprites/bank.h"

/* Frames 0,0, 0,1 and so on: indexed squares of noise, no two alike. */
SwSpriteBank *test_frames_new (SwSffVersion version, guint count, int side, guint seed);

/* Spoils the pixel data of a sprite in a file of version 2.01, and leaves its entry as it is. */
void test_sff_damage_png (const char *path, guint index);
