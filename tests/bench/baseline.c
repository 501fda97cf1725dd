/* baseline STAGE WIDTH HEIGHT prints two median times in milliseconds: to copy one 1280×720 frame,
 * and to draw the benchmark's draw lists with cairo's own operators. */

#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/render/sampler.h"
#include "model/render/scene.h"
#include "model/stage-editor/benchmark.h"
#include "model/stage/recognise.h"

#define N_COPIES 201
#define FRAME_BYTES ((gsize)1280 * 720 * 4)

/* cairo is slow enough that a sample of the frames has to do. */
#define N_FRAMES 15

typedef struct
{
  cairo_t *cr;
  GHashTable *surfaces[2]; /* by sprite; unmasked and masked */
  const SwDrawItem *item;
  cairo_pattern_t *pattern;
  int y, n_rows;
  double dv;
} Painter;

static double
time_copy (void)
{
  g_autofree guint8 *from = g_malloc (FRAME_BYTES), *to = g_malloc (FRAME_BYTES);
  void *(*volatile copy) (void *, const void *, size_t) = memcpy;
  double times[N_COPIES];

  memset (from, 1, FRAME_BYTES);
  for (int i = 0; i < N_COPIES; i++)
    {
      gint64 began = g_get_monotonic_time ();

      copy (to, from, FRAME_BYTES);
      times[i] = sw_milliseconds_since (began);
    }
  return sw_percentile (times, N_COPIES, 0.5);
}

static cairo_surface_t *
ensure_surface (Painter *painter, const SwDrawItem *item)
{
  GHashTable *surfaces = painter->surfaces[item->is_masked];
  cairo_surface_t *surface = g_hash_table_lookup (surfaces, item->sprite);
  const SwTexture *texture = sw_draw_item_get_texture (item);
  SwPixel palette[SW_PALETTE_SIZE] = { 0 };

  if (surface)
    return surface;

  surface = cairo_image_surface_create (item->is_masked ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                        texture->width, texture->height);
  SwPixel *pixels = (gpointer)cairo_image_surface_get_data (surface);
  if (item->palette)
    sw_blend_pass_weigh_palette (palette, 0, SW_PALETTE_SIZE, item, &SW_PLAIN_PASS);
  for (gsize i = 0; i < (gsize)texture->width * texture->height; i++)
    pixels[i] = texture->indices ? palette[texture->indices[i]] : texture->pixels[i];
  cairo_surface_mark_dirty (surface);
  g_hash_table_insert (surfaces, (gpointer)item->sprite, surface);
  return surface;
}

static void
invert (cairo_t *cr)
{
  cairo_set_operator (cr, CAIRO_OPERATOR_DIFFERENCE);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
}

/* cairo cannot subtract, so that is adding to the negative. */
static void
blend (cairo_t *cr, cairo_pattern_t *pattern, const SwBlendPass *pass)
{
  gboolean is_plain = pass->strength == pass->dimming && !pass->subtracts;

  if (!is_plain && pass->dimming > 0)
    {
      cairo_set_source_rgba (cr, 0, 0, 0, pass->dimming);
      cairo_mask (cr, pattern);
    }
  if (pass->subtracts)
    invert (cr);
  cairo_set_operator (cr, is_plain ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_ADD);
  cairo_set_source (cr, pattern);
  cairo_paint_with_alpha (cr, pass->strength);
  if (pass->subtracts)
    invert (cr);
}

static void
paint_span (const SwSpan *span, gpointer data)
{
  Painter *painter = data;
  cairo_matrix_t matrix = { span->du, span->dv, 0, painter->dv, span->u, span->v };

  cairo_matrix_translate (&matrix, -span->left - 0.5, -painter->y - 0.5);
  cairo_pattern_set_matrix (painter->pattern, &matrix);
  if (cairo_pattern_status (painter->pattern) != CAIRO_STATUS_SUCCESS)
    return;
  for (guint i = 0; i < painter->item->n_passes; i++)
    {
      cairo_save (painter->cr);
      cairo_rectangle (painter->cr, span->left, painter->y, span->right - span->left,
                       painter->n_rows);
      cairo_clip (painter->cr);
      blend (painter->cr, painter->pattern, &painter->item->passes[i]);
      cairo_restore (painter->cr);
    }
}

/* Upright copies go whole. cairo cannot taper a picture, so the others go row by row. */
static void
paint_item (Painter *painter, const SwDrawItem *item)
{
  const SwBitmap *bitmap = item->sprite->bitmap;
  g_autofree double *vs = g_new (double, item->bounds.height);

  painter->item = item;
  painter->dv = bitmap->height / (item->bottom.y - item->top.y);
  painter->pattern = cairo_pattern_create_for_surface (ensure_surface (painter, item));
  cairo_pattern_set_filter (painter->pattern, bitmap->format == SW_PIXELS_INDEXED
                                                  ? CAIRO_FILTER_NEAREST
                                                  : CAIRO_FILTER_BILINEAR);
  for (painter->y = item->bounds.y; painter->y < item->bounds.y + item->bounds.height;
       painter->y += painter->n_rows)
    {
      painter->n_rows = sw_draw_item_count_like_rows (item, painter->y, item->bounds.height, vs);
      sw_draw_item_foreach_span (item, painter->y, G_MININT, G_MAXINT, paint_span, painter);
    }
  cairo_pattern_destroy (painter->pattern);
}

static double
time_frame (Painter *painter, SwScene *scene, int tick, const SwView *view)
{
  gint64 began = g_get_monotonic_time ();
  g_autoptr (SwDrawList) list = sw_scene_place (scene, tick, view, NULL);

  cairo_paint (painter->cr);
  for (guint i = 0; i < list->n_items; i++)
    paint_item (painter, &list->items[i]);
  return sw_milliseconds_since (began);
}

static double
time_cairo (const SwStage *stage, SwSpriteBank *sprites, SwView view)
{
  g_autoptr (SwScene) scene = sw_scene_new (stage, sprites, NULL);
  cairo_surface_t *frame = cairo_image_surface_create (CAIRO_FORMAT_RGB24, view.width, view.height);
  Painter painter = { cairo_create (frame) };
  double times[N_FRAMES];

  for (guint i = 0; i < G_N_ELEMENTS (painter.surfaces); i++)
    painter.surfaces[i]
        = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy);
  for (int i = 0; i < N_FRAMES; i++)
    {
      int tick = i * SW_BENCHMARK_FRAMES / N_FRAMES;

      /* The first drawing converts the sprites, which is not to be timed. */
      view.camera = sw_benchmark_get_camera (stage, &view, tick);
      time_frame (&painter, scene, tick, &view);
      times[i] = time_frame (&painter, scene, tick, &view);
    }
  for (guint i = 0; i < G_N_ELEMENTS (painter.surfaces); i++)
    g_hash_table_unref (painter.surfaces[i]);
  cairo_destroy (painter.cr);
  cairo_surface_destroy (frame);
  return sw_percentile (times, N_FRAMES, 0.5);
}

int
main (int argc, char **argv)
{
  g_autoptr (SwText) text = argc == 4 ? sw_stage_file_load (argv[1], NULL) : NULL;

  if (!text)
    {
      g_printerr ("usage: baseline STAGE WIDTH HEIGHT\n");
      return EXIT_FAILURE;
    }

  g_autoptr (SwStage) stage = sw_stage_read (text, sw_text_get_usual_engine (text), NULL);
  g_autofree char *path = sw_stage_file_find_sprites (argv[1], stage, NULL);
  g_autoptr (SwSpriteBank) sprites = path ? sw_sff_load (path, NULL) : NULL;
  SwView view = sw_stage_get_start_view_at (stage, (int)g_ascii_strtoll (argv[2], NULL, 10),
                                            (int)g_ascii_strtoll (argv[3], NULL, 10));

  g_print ("%f %f\n", time_copy (), time_cairo (stage, sprites, view));
  return EXIT_SUCCESS;
}
