#pragma once

#include "io/files/open-stage.h"
#include "tests/support/blocks.h"

/* The stage of blocks.h, open as in a window. */

#define TEST_LAYER(x) "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = " x ", 100\n"

SwOpenFile *test_open_stage (const char *path);
SwSpriteBank *test_get_sprites (SwOpenFile *file);

/* Each is one undo step. The first moves the layer of TEST_LAYER ("0") to 1. */
void test_nudge (SwOpenFile *file);
void test_set_axis (SwOpenFile *file, guint index, int x);
void test_import (SwOpenFile *file, int group);

/* Of the stage as it is on disk. */
SwSpriteBank *test_load_sprites (const char *stage_path);
void test_assert_axis (const char *stage_path, guint index, int x);

/* As another program would: the blocks, with this axis for the last. Bytes at its end can make the
 * file too large to be held in memory. */
void test_write_blocks (const char *name, int axis, gboolean is_large);
