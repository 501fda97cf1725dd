#include "io/files/text-file.h"
#include "model/render/compositor.h"
#include "model/render/scene.h"
#include "model/stage-checks/holes/survey.h"
#include "tests/fuzz/fuzz.h"

#define WIDTH 67
#define HEIGHT 50

/* Sprites 0,0 to 0,2: one in each pixel format, with clear, faint and solid pixels. */
static SwSpriteBank *
make_sprites (void)
{
  static const int sizes[][SW_N_AXES] = { { 37, 21 }, { 1, 1 }, { 9, 70 } };
  static const SwPixelFormat formats[] = { SW_PIXELS_INDEXED, SW_PIXELS_RGB, SW_PIXELS_RGBA };
  SwSpriteBank *bank = sw_sprite_bank_new (SW_SFF_2_01);
  SwColour colours[1024];

  for (guint i = 0; i < G_N_ELEMENTS (colours); i++)
    colours[i] = (SwColour){ i, i / 3, 0, MIN (i % 4 * 128, 255) };
  colours[0].alpha = 255;
  for (int i = 0; i < (int)G_N_ELEMENTS (formats); i++)
    {
      g_auto (SwSprite) sprite = {
        .number = { 0, i },
        .axis = { 5 * i, -3 },
        .bitmap = sw_bitmap_new (sizes[i][0], sizes[i][1], formats[i], (const guint8 *)colours),
      };

      if (formats[i] == SW_PIXELS_INDEXED)
        {
          sprite.palette = sw_palette_new ();
          sprite.palette->n_colours = SW_PALETTE_SIZE;
          memcpy (sprite.palette->colours + 1, colours, (SW_PALETTE_SIZE - 1) * sizeof *colours);
        }
      sw_sprite_bank_add (bank, &sprite);
    }
  return bank;
}

static void
draw (SwScene *scene, int tick, const SwView *view, const cairo_rectangle_int_t *region)
{
  g_autoptr (SwDrawList) list = sw_scene_place (scene, tick, view, region);
  cairo_surface_t *surface
      = cairo_image_surface_create (CAIRO_FORMAT_RGB24, list->region.width, list->region.height);

  sw_composite (list, surface);
  cairo_surface_destroy (surface);
  for (guint i = 0; i < list->n_items; i++)
    {
      SwPoint middle = { WIDTH / 2.0, HEIGHT / 2.0 }, corners[4];

      sw_draw_item_hits (&list->items[i], middle);
      sw_draw_item_get_outline (&list->items[i], corners);
      sw_scene_locate (scene, tick, view, list->items[i].layer);
      sw_scene_get_drag_scale (scene, tick, view, list->items[i].layer, middle);
    }
}

static void
search_holes (const SwStage *stage, SwSpriteBank *sprites)
{
  if (!sw_holes_get_obstacle (stage, sprites))
    sw_hole_report_unref (
        sw_holes_search (stage, sprites, &(SwHoleOptions){ WIDTH, HEIGHT, SW_EFFORT_QUICK }));
}

/* Whatever a stage says, both engines draw it: at the start, and later from a far corner with the
 * canvas's margin around the screen. The hole search ends too. */
void
fuzz_one (GBytes *input)
{
  g_autoptr (SwText) text = sw_text_file_parse (&sw_dialect_def, input, NULL);
  g_autoptr (SwSpriteBank) sprites = make_sprites ();

  for (SwEngine engine = 0; text && engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwStage) stage = sw_stage_read (text, engine, NULL);
      g_autoptr (SwScene) scene = sw_scene_new (stage, sprites, NULL);
      SwView view = sw_stage_get_start_view_at (stage, WIDTH, HEIGHT);
      double closest;

      draw (scene, 0, &view, NULL);
      sw_stage_get_zoom_range (stage, &view.camera.zoom, &closest);

      SwBox reach = sw_stage_get_reach (stage, &view);
      view.camera.x = reach.left;
      view.camera.y = reach.top;
      draw (scene, (int)(g_bytes_hash (input) % 300), &view,
            &(cairo_rectangle_int_t){ -9, -7, WIDTH + 20, HEIGHT + 12 });
      search_holes (stage, sprites);
    }
}
