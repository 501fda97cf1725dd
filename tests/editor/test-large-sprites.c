/* The cache, and those who fill it, with an animation that does not fit into it. */

#include <glib/gstdio.h>

#include "io/files/find-files.h"
#include "io/package.h"
#include "io/sff/sff.h"
#include "model/common/problem-list.h"
#include "model/common/task.h"
#include "model/stage-checks/holes/survey.h"
#include "model/stage-editor/live-checks.h"
#include "model/stage-editor/preloader.h"
#include "tests/support/editors.h"
#include "tests/support/files.h"
#include "tests/support/scratch.h"
#include "tests/support/sff.h"

#define N_FRAMES 40
#define SIDE 128
#define FRAME_SIZE ((gsize)SIDE * SIDE)
#define BUDGET (12 * FRAME_SIZE)

typedef struct
{
  char *path;
  SwSpriteBank *bank;
  SwStageEditor *editor;
  SwPreloader *preloader;
} Fixture;

static void
load (Fixture *self)
{
  g_clear_object (&self->bank);
  self->bank = sw_sff_load (self->path, NULL);
  sw_document_load_sprites (sw_stage_editor_get_document (self->editor), self->bank);
}

/* Each frame covers the screen for two ticks. */
static void
set_up (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwSpriteBank) painted = test_frames_new (SW_SFF_2_01, N_FRAMES, SIDE, 1);
  g_autoptr (GString) text
      = g_string_new ("[StageInfo]\nlocalcoord = 80, 60\n[BGdef]\nspr = film.sff\n"
                      "[BG film]\ntype = anim\nactionno = 0\nstart = 0, -20\ndelta = 0, 0\n"
                      "[Begin Action 0]\n");

  for (guint i = 0; i < N_FRAMES; i++)
    g_string_append_printf (text, "0, %u, 0, 0, 2\n", i);
  sw_sff_set_memory_limit (0);
  sw_cache_set_budget (BUDGET);
  self->path = test_path ("film.sff");
  g_assert_true (sw_sff_save (self->path, painted, NULL));
  self->editor = test_editor_new (SW_ENGINE_MUGEN, text->str);
  self->preloader = sw_preloader_new (self->editor);
  load (self);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_object_unref (self->preloader);
  g_object_unref (self->editor);
  g_object_unref (self->bank);
  g_free (self->path);
  test_loop_until (!sw_tasks_are_running ());
  g_assert_cmpuint (sw_cache_get_size (), ==, 0);
}

static gboolean
is_decoded (const Fixture *self, guint frame)
{
  g_autoptr (SwTexture) texture = sw_texture_find (sw_sprite_bank_get (self->bank, frame));

  return texture != NULL;
}

/* The frame that the window would show at this tick, or -1 for none. */
static int
draw (const Fixture *self, int tick)
{
  if (tick != sw_stage_editor_get_tick (self->editor))
    sw_clock_seek (sw_stage_editor_get_clock (self->editor), tick);

  g_autoptr (SwDrawList) list = sw_stage_editor_place (self->editor, NULL, NULL);
  sw_preloader_filter (self->preloader, sw_stage_editor_get_scene (self->editor), list);
  return list->n_items > 0 && list->items[0].texture->width > 0
             ? list->items[0].sprite->number.index
             : -1;
}

static void
test_cache_spares_what_is_used (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwDrawList) list = sw_stage_editor_place (self->editor, NULL, NULL);
  const SwTexture *held = sw_draw_item_get_texture (&list->items[0]);
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (list->items[0].sprite->bitmap, NULL);

  for (guint i = 1; i < N_FRAMES; i++)
    {
      sw_cached_unref (sw_texture_get (sw_sprite_bank_get (self->bank, i)));
      g_assert_true (is_decoded (self, 1));
      g_assert_cmpuint (sw_cache_get_size (), <=, BUDGET);
    }
  g_assert_false (is_decoded (self, 2));
  g_assert_true (is_decoded (self, N_FRAMES - 2));

  sw_cache_set_budget (0);
  g_assert_false (is_decoded (self, 1));
  g_assert_true (is_decoded (self, 0));
  g_assert_cmpmem (held->indices, FRAME_SIZE, pixels, FRAME_SIZE);
}

static void
test_scrubbing_keeps_the_last_picture (Fixture *self, gconstpointer unused)
{
  /* Even the picture itself does not fit. */
  sw_cache_set_budget (0);
  g_assert_cmpint (draw (self, 0), ==, -1);
  test_loop_until (!sw_tasks_are_running ());
  g_assert_cmpint (draw (self, 0), ==, 0);
  g_assert_cmpint (draw (self, 40), ==, 0);
  g_assert_cmpint (draw (self, 60), ==, 0);
  test_loop_until (!sw_tasks_are_running ());
  g_assert_cmpint (draw (self, 60), ==, 30);
}

static void
test_playing_finds_each_frame_ready (Fixture *self, gconstpointer unused)
{
  SwClock *clock = sw_stage_editor_get_clock (self->editor);

  sw_clock_set_loop (clock, 10, 69);
  sw_clock_seek (clock, 10);
  draw (self, 10);
  test_loop_until (is_decoded (self, 7) && !sw_tasks_are_running ());
  g_assert_false (is_decoded (self, 15));

  sw_clock_set_playing (clock, TRUE);
  for (int step = 0; step < 130; step++)
    {
      int tick = 10 + step % 60;

      g_assert_cmpint (draw (self, tick), ==, tick / 2);
      test_loop_until (!sw_tasks_are_running ());
      g_assert_cmpuint (sw_cache_get_size (), <=, BUDGET);
    }
}

static void
test_missing_file_is_tried_again (Fixture *self, gconstpointer unused)
{
  g_autofree char *away = test_path ("away.sff");

  g_assert_no_errno (g_rename (self->path, away));
  draw (self, 0);
  test_loop_until (!sw_tasks_are_running ());
  g_assert_cmpint (draw (self, 0), ==, -1);
  g_assert_false (sw_tasks_are_running ());

  g_assert_no_errno (g_rename (away, self->path));
  draw (self, 1);
  test_loop_until (!sw_tasks_are_running ());
  g_assert_cmpint (draw (self, 1), ==, 0);
}

static gboolean
lists (const Fixture *self, const char *id)
{
  GPtrArray *problems = sw_problem_list_get (sw_stage_editor_get_problems (self->editor));

  for (guint i = 0; i < problems->len; i++)
    if (g_str_equal (((SwProblem *)problems->pdata[i])->id, id))
      return TRUE;
  return FALSE;
}

static void
test_damage_becomes_a_problem (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwLiveChecks) checks = sw_live_checks_new (self->editor, NULL);

  test_sff_damage_png (self->path, 33);
  load (self);
  test_loop_until (lists (self, "sprite-damaged"));
  sw_live_checks_end (checks);
}

static void
test_lost_sprites_become_a_problem (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwLiveChecks) checks = sw_live_checks_new (self->editor, sw_edited_stage_find_files);
  g_autoptr (SwSpriteBank) other = test_frames_new (SW_SFF_2_01, 1, SIDE, 2);
  g_autoptr (GBytes) bytes = sw_sff_encode (other, NULL);
  g_autofree char *stage_path = test_path ("film.def");

  g_assert_true (sw_file_write (self->path, bytes, NULL));
  sw_live_checks_set_path (checks, stage_path);
  test_loop_until (lists (self, "sff-damaged"));
  g_assert_false (lists (self, "sprite-damaged"));
  sw_live_checks_end (checks);
}

static void
count_cb (SwStageEditor *editor, guint *count)
{
  ++*count;
}

static void
test_shown_damage_is_reported (Fixture *self, gconstpointer unused)
{
  guint count = 0;

  test_sff_damage_png (self->path, 0);
  load (self);
  g_signal_connect (self->editor, "damage-found", G_CALLBACK (count_cb), &count);
  for (int tick = 0; tick < 2; tick++)
    {
      draw (self, tick);
      test_loop_until (!sw_tasks_are_running ());
      g_assert_cmpuint (count, ==, 1);
    }
}

static void
test_hole_search_keeps_within_limits (Fixture *self, gconstpointer unused)
{
  const SwStage *stage = sw_stage_editor_get_stage (self->editor);
  g_autoptr (SwHoleReport) brief
      = sw_holes_search (stage, self->bank, &(SwHoleOptions){ .max_pixels = 5 * FRAME_SIZE });

  g_assert_cmpint (brief->last_tick, ==, 11);

  g_autoptr (SwHoleReport) whole = sw_holes_search (stage, self->bank, &(SwHoleOptions){ 0 });
  g_assert_cmpint (whole->last_tick, >, (gint64)2 * N_FRAMES);
  g_assert_cmpuint (whole->holes->len, ==, 0);
  g_assert_cmpuint (sw_cache_get_size (), <=, BUDGET);

  /* Nothing is decoded for the next search. */
  g_assert_no_errno (g_remove (self->path));

  g_autoptr (SwHoleReport) again = sw_holes_search (stage, self->bank, &(SwHoleOptions){ 0 });
  g_assert_cmpuint (again->holes->len, ==, 0);
}

static void
test_package_of_edited_sprites (Fixture *self, gconstpointer unused)
{
  g_autofree char *stage_path = test_path ("film.def"), *zip = test_path ("film.zip");
  g_autoptr (GCancellable) stopped = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (SwPackage) package = sw_package_new (
      stage_path, sw_stage_editor_get_stage (self->editor), self->bank, NULL, NULL);

  g_cancellable_cancel (stopped);
  g_assert_false (sw_package_save (package, zip, &(SwProgress){ stopped }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (test_count_files_beside (zip), ==, 1);

  g_assert_true (sw_package_save (package, zip, NULL, NULL));
  g_assert_cmpuint (test_count_files_beside (zip), ==, 2);
  g_assert_cmpint (sw_file_get_stamp (zip).size, >, N_FRAMES * FRAME_SIZE * 9 / 10);
  g_assert_true (sw_sff_check_readable (self->bank, NULL));
}

#define add(name, test) g_test_add ("/large-sprites/" name, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add ("cache-spares-what-is-used", test_cache_spares_what_is_used);
  add ("scrubbing-keeps-the-last-picture", test_scrubbing_keeps_the_last_picture);
  add ("playing-finds-each-frame-ready", test_playing_finds_each_frame_ready);
  add ("missing-file-is-tried-again", test_missing_file_is_tried_again);
  add ("damage-becomes-a-problem", test_damage_becomes_a_problem);
  add ("lost-sprites-become-a-problem", test_lost_sprites_become_a_problem);
  add ("shown-damage-is-reported", test_shown_damage_is_reported);
  add ("hole-search-keeps-within-limits", test_hole_search_keeps_within_limits);
  add ("package-of-edited-sprites", test_package_of_edited_sprites);
  return g_test_run ();
}
