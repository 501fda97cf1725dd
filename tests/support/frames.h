#pragma once

#include "model/render/compositor.h"
#include "model/render/scene.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

/* The sprites of tests/render/scenes, which have every pixel format. */
SwSpriteBank *test_scene_sprites_new (void);

/* A stage of these sections, for `test_blocks_new()` or any other sprites. */
SwScene *test_scene_new (SwEngine engine, SwSpriteBank *sprites, const char *sections);

cairo_surface_t *test_frame_new (const SwDrawList *list);

/* Frees the list. */
cairo_surface_t *test_frame_draw (SwDrawList *list);

/* 0xRRGGBB. */
guint32 test_frame_get (cairo_surface_t *frame, int x, int y);
