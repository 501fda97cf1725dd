#pragma once

#include "model/sprites/bank.h"

/* A character that is a plain post, made for a screen 640 wide and scaled by 2 upwards. On a stage
 * 320 wide it stands 20 wide and 80 tall, with 5 of that behind its feet. From tick 10 of its
 * standing action, and when it walks, it is half as tall. */

#define TEST_PLAYER_1_COLOUR 0xffff00
#define TEST_PLAYER_2_COLOUR 0x00ffff
#define TEST_SPRITE_COLOUR 0xff00ff /* what the sprites have without a choice of palette */

/* Writes chars/post/post.def and its files, and returns the DEF's path. */
char *test_character_write (SwSffVersion version);
