#include "model/stage-editor/benchmark.h"

#include "model/render/compositor.h"
#include "model/stage-editor/stage-editor.h"
#include "model/stage-edits/numbers.h"

#define N_SEEKS 201
#define N_EDITS 21
#define FAR_TICK 36000

typedef struct
{
  SwStageEditor *editor;
  cairo_surface_t *surface;
} Bench;

double
sw_milliseconds_since (gint64 began)
{
  return (double)(g_get_monotonic_time () - began) / G_TIME_SPAN_MILLISECOND;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  double first = *(const double *)a, second = *(const double *)b;

  return (first > second) - (first < second);
}

double
sw_percentile (double *times, guint count, double share)
{
  qsort (times, count, sizeof *times, compare_times);
  return times[(guint)ceil (share * count) - 1];
}

static void
prepare (SwSpriteBank *sprites, SwSpriteNumber number)
{
  const SwSprite *sprite = sw_sprite_bank_find (sprites, number);

  if (sprite
      && sw_cache_get_size () + sw_bitmap_get_size (sprite->bitmap) <= sw_cache_get_budget ())
    sw_cached_unref (sw_texture_get (sprite));
}

static void
prepare_all (const SwStage *stage, SwSpriteBank *sprites)
{
  for (guint i = 0; i < stage->n_layers; i++)
    if (stage->layers[i].shows == SW_SHOWS_SPRITE)
      prepare (sprites, stage->layers[i].sprite);
  for (guint i = 0; i < stage->n_anims; i++)
    for (guint j = 0; j < stage->anims[i].frames->len; j++)
      prepare (sprites, sw_anim_get_frame (&stage->anims[i], j)->sprite);
}

static void
draw (const Bench *bench)
{
  g_autoptr (SwDrawList) list = sw_stage_editor_place (bench->editor, NULL, NULL);

  sw_composite (list, bench->surface);
}

static void
set_tick (const Bench *bench, int tick)
{
  sw_clock_seek (sw_stage_editor_get_clock (bench->editor), tick);
}

SwCamera
sw_benchmark_get_camera (const SwStage *stage, const SwView *view, int tick)
{
  SwBox reach = sw_stage_get_reach (stage, view);
  double share = tick / (SW_BENCHMARK_FRAMES - 1.0);

  return (SwCamera){ reach.left + (reach.right - reach.left) * share,
                     reach.top + (reach.bottom - reach.top) * fabs (2 * share - 1),
                     view->camera.zoom };
}

static void
time_frames (const Bench *bench, SwBenchmark *result)
{
  SwView view = sw_stage_editor_get_view (bench->editor);
  const SwStage *stage = sw_stage_editor_get_stage (bench->editor);
  double times[SW_BENCHMARK_FRAMES];

  for (int tick = 0; tick < SW_BENCHMARK_FRAMES; tick++)
    {
      SwCamera camera = sw_benchmark_get_camera (stage, &view, tick);
      gint64 began = g_get_monotonic_time ();

      sw_stage_editor_set_camera (bench->editor, &camera);
      set_tick (bench, tick);
      draw (bench);
      times[tick] = sw_milliseconds_since (began);
    }
  sw_stage_editor_set_camera (bench->editor, NULL);
  result->frame = sw_percentile (times, SW_BENCHMARK_FRAMES, 0.5);
  result->slow_frame = sw_percentile (times, SW_BENCHMARK_FRAMES, 0.99);
}

static double
time_seek (const Bench *bench, int tick)
{
  gint64 began = g_get_monotonic_time ();

  sw_scene_seek (sw_stage_editor_get_scene (bench->editor), tick);
  return sw_milliseconds_since (began);
}

static void
time_seeks (const Bench *bench, SwBenchmark *result)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  double times[N_SEEKS];

  result->cold_seek = time_seek (bench, FAR_TICK);
  for (guint i = 0; i < N_SEEKS; i++)
    times[i] = time_seek (bench, g_rand_int_range (chance, 0, FAR_TICK));
  result->seek = sw_percentile (times, N_SEEKS, 0.5);
}

static void
time_edits (const Bench *bench, SwBenchmark *result)
{
  SwDocument *document = sw_stage_editor_get_document (bench->editor);
  double times[N_EDITS];

  set_tick (bench, FAR_TICK);
  for (guint i = 0; i < N_EDITS; i++)
    {
      const SwStage *stage = sw_stage_editor_get_stage (bench->editor);
      gint64 began = g_get_monotonic_time ();

      sw_document_begin (document, "bench");
      if (stage->n_layers > 0)
        sw_stage_move_layers (document, stage,
                              &stage->layers[i * stage->n_layers / N_EDITS].section->id, 1,
                              (double[]){ 1, 0 });
      sw_document_commit (document);
      draw (bench);
      times[i] = sw_milliseconds_since (began);
    }
  result->edit = sw_percentile (times, N_EDITS, 0.5);
}

SwBenchmark
sw_benchmark_run (const SwStage *stage, SwSpriteBank *sprites, const SwView *view)
{
  gint64 began = g_get_monotonic_time ();
  g_autoptr (SwDocument) document = sw_document_new (stage->text);
  g_autoptr (SwStageEditor) editor = sw_stage_editor_new (document);
  Bench bench
      = { editor, cairo_image_surface_create (CAIRO_FORMAT_RGB24, view->width, view->height) };
  SwBenchmark result;

  sw_document_load_sprites (document, sprites);
  sw_stage_editor_set_engine (editor, stage->engine);
  sw_stage_editor_set_size (editor, view->width, view->height);
  prepare_all (stage, sprites);
  result.load = sw_milliseconds_since (began);

  time_seeks (&bench, &result);
  time_frames (&bench, &result);
  time_edits (&bench, &result);
  cairo_surface_destroy (bench.surface);
  return result;
}
