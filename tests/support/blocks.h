#pragma once

#include "model/sprites/bank.h"

/* Sprites whose pixels are easy to reason about, each with its axis at its top left corner:
 * 0,0 is a red square of 40; 1,0 a green one of 40 with a hole of 20 in its middle; and 2,0 a blue
 * backdrop of 640 by 480. */
SwSpriteBank *test_blocks_new (void);

/* Writes them as blocks.sff, and a stage of these sections that uses it. Returns the stage's path.
 */
char *test_blocks_write_stage (const char *sections);

#define TEST_BLOCKS_HEAD "[Info]\nmugenversion = 1.1\n\n[BGdef]\nspr = blocks.sff\n\n"
