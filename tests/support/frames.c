#include "tests/support/frames.h"

#include "io/sff/sff.h"
#include "tests/support/documents.h"
#include "tests/support/scratch.h"

SwSpriteBank *
test_scene_sprites_new (void)
{
  g_autofree char *path = test_source_path ("tests/render/scenes/scenes.sff");
  SwSpriteBank *sprites = sw_sff_load (path, NULL);

  g_assert_nonnull (sprites);
  return sprites;
}

SwScene *
test_scene_new (SwEngine engine, SwSpriteBank *sprites, const char *sections)
{
  g_autofree char *text = g_strconcat ("[Info]\nmugenversion = 1.1\n", sections, NULL);
  g_autoptr (SwStage) stage = test_stage_new (engine, text);

  return sw_scene_new (stage, sprites, NULL);
}

cairo_surface_t *
test_frame_new (const SwDrawList *list)
{
  return cairo_image_surface_create (CAIRO_FORMAT_RGB24, list->region.width, list->region.height);
}

cairo_surface_t *
test_frame_draw (SwDrawList *list)
{
  cairo_surface_t *frame = test_frame_new (list);

  sw_composite (list, frame);
  sw_draw_list_free (list);
  return frame;
}

guint32
test_frame_get (cairo_surface_t *frame, int x, int y)
{
  gconstpointer row
      = cairo_image_surface_get_data (frame) + (gsize)y * cairo_image_surface_get_stride (frame);

  return ((const guint32 *)row)[x] & ~SW_OPAQUE;
}
