/* files STAGE edits, saves and reloads a stage as the window does, but without a display, and
 * prints what that costs as lines of JSON. It changes the stage's files. */

#include "tests/support/files.h"
#include "io/files/open-stage.h"
#include "model/render/texture.h"
#include "model/stage-editor/benchmark.h"
#include "model/stage-edits/numbers.h"
#include "tests/bench/meter.h"
#include "tests/support/open-stage.h"
#include "tests/support/scratch.h"

#define N_SAVES 3
#define N_RELOADS 3

/* More than the cache can hold. */
#define N_FRAMES_SEEN 40

static void
print_figure (const char *name, double figure)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_print ("{\"%s\": %s}\n", name, g_ascii_dtostr (digits, sizeof digits, figure));
}

static double
count_bytes_read (void)
{
  g_autofree char *counts = test_read_file ("/proc/self/io");

  return g_ascii_strtod (counts + strlen ("rchar:"), NULL);
}

static double
measure_folder (const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  guint64 size = 0;

  g_file_measure_disk_usage (folder, G_FILE_MEASURE_APPARENT_SIZE, NULL, NULL, NULL, &size, NULL,
                             NULL, NULL);
  return (double)size;
}

static void
settle (void)
{
  bench_run_main_loop (1000);
  test_loop_until (!sw_tasks_are_running ());
}

static void
saved_cb (gpointer loop, const GError *error)
{
  g_assert_no_error (error);
  g_main_loop_quit (loop);
}

static double
time_save (SwOpenFile *file)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  gint64 began = g_get_monotonic_time ();

  sw_open_file_save (file, NULL, saved_cb, loop);
  g_main_loop_run (loop);
  return sw_milliseconds_since (began);
}

/* `script` gets the SFF's path as $0. */
static double
time_script (SwOpenFile *file, const char *script)
{
  const char *path = sw_open_stage_get_sprites_path (SW_OPEN_STAGE (file));
  gint64 began = g_get_monotonic_time ();
  g_autoptr (GSubprocess) child = g_subprocess_new (0, NULL, "sh", "-c", script, path, NULL);

  g_assert_true (g_subprocess_wait_check (child, NULL, NULL));
  return sw_milliseconds_since (began);
}

static void
measure_nudge (SwOpenFile *file)
{
  SwDocument *document = sw_open_file_get_document (file);
  const SwStage *stage
      = sw_stage_editor_get_stage (sw_open_stage_get_editor (SW_OPEN_STAGE (file)));
  double before = count_bytes_read ();

  sw_document_begin (document, "Nudge");
  sw_stage_move_layers (document, stage, &stage->layers[0].section->id, 1, (double[]){ 1, 0 });
  sw_document_commit (document);
  print_figure ("nudge_ms", time_save (file));
  settle ();
  print_figure ("nudge_bytes_read", count_bytes_read () - before);
}

static void
measure_new_sprites (SwOpenFile *file)
{
  double save = INFINITY, copy = INFINITY, stall = 0;

  for (int i = 0; i < N_SAVES; i++)
    {
      test_import (file, 100 + i);
      if (i == 0)
        {
          test_loop_until (test_count_drafts () > 0);
          settle ();
          print_figure ("draft_bytes", measure_folder (g_get_user_state_dir ()));
        }
      copy = fmin (copy, time_script (file, "cp \"$0\" \"$0.copy\" && sync \"$0.copy\""));
      time_script (file, "rm \"$0.copy\"");
      bench_watch_stalls ();
      save = fmin (save, time_save (file));
      bench_run_main_loop (1000);
      stall = MAX (stall, bench_get_longest_stall ());
    }
  print_figure ("save_ms", save);
  print_figure ("copy_ms", copy);
  print_figure ("stall_ms", stall);
}

static void
look_at_frames (SwSpriteBank *bank)
{
  for (guint i = 0; i < MIN (N_FRAMES_SEEN, sw_sprite_bank_count (bank)); i++)
    sw_cached_unref (sw_texture_get (sw_sprite_bank_get (bank, i)));
}

static void
measure_reloads (SwOpenFile *file)
{
  look_at_frames (test_get_sprites (file));
  for (int i = 0; i < N_RELOADS; i++)
    {
      g_autoptr (SwSpriteBank) old = g_object_ref (test_get_sprites (file));

      time_script (file, "cp \"$0\" \"$0.copy\" && echo >>\"$0.copy\" && mv \"$0.copy\" \"$0\"");
      test_loop_until (test_get_sprites (file) != old);
      look_at_frames (test_get_sprites (file));
    }
  print_figure ("reload_mb", bench_get_peak_memory ());
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_return_val_if_fail (argc == 2, EXIT_FAILURE);

  SwOpenFile *file = test_open_stage (argv[1]);

  settle ();
  measure_nudge (file);
  measure_new_sprites (file);
  measure_reloads (file);
  test_close_file (file);
  return EXIT_SUCCESS;
}
