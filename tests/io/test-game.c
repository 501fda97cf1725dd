#include <glib/gstdio.h>

#include "io/game.h"
#include "io/stage-copy.h"
#include "tests/support/scratch.h"

static char *own_program;

static void
test_stage_paths (void)
{
  /* The stage, and what M.U.G.E.N and Ikemen GO are given. */
  static const char *const cases[][3] = {
    { "game/Stages/x.def", "x.def", "Stages/x.def" },
    { "game/Stages/sub/x.def", "sub/x.def", "Stages/sub/x.def" },
    { "game/Stages/-x.def", "./-x.def", "Stages/-x.def" },
    { "game/other/x.def", "../other/x.def", "other/x.def" },
    { "art/x.def", "../../art/x.def", "../art/x.def" },
  };
  static const SwEngine engines[] = { SW_ENGINE_MUGEN, SW_ENGINE_IKEMEN };
  g_autofree char *program = test_path ("game/game.exe");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint j = 0; j < G_N_ELEMENTS (engines); j++)
      {
        g_autofree char *stage = test_write_file (cases[i][0], "");
        g_auto (GStrv) command
            = sw_game_make_command (&(SwGameSetup){ engines[j], program, "", "kfm" }, stage, NULL);
        const char *const expected[] = { program, "kfm", "kfm", "-s", cases[i][j + 1], NULL };

        g_assert_cmpstrv (command, expected);
      }
}

/* This program again, as a game that opens its stage as M.U.G.E.N does, prints it, and fails. */
static int
be_game (const char *stage)
{
  g_autofree char *path = g_strconcat ("stages/", stage, NULL);
  g_autofree char *text = test_read_file (path);

  g_print ("%.1s", text);
  g_printerr ("%s", text + 1);
  return 3;
}

static void
ended_cb (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **)kept = g_object_ref (result);
}

/* Returns the stage as the game found it. */
static char *
play (const char *stage)
{
  g_autofree char *program = test_path ("my ゲーム/game.exe");
  g_autoptr (GFile) own = g_file_new_for_path (own_program), copy = g_file_new_for_path (program);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  char *output = NULL;

  g_assert_true (g_file_copy (own, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  sw_game_run_async (&(SwGameSetup){ SW_ENGINE_MUGEN, program, "", "kfm" }, stage, ended_cb,
                     &result);
  while (!result)
    g_main_context_iteration (NULL, TRUE);
  g_assert_false (sw_game_run_finish (result, &output, &error));
  g_assert_error (error, G_SPAWN_EXIT_ERROR, 3);
  return output;
}

static void
test_run_game (void)
{
  g_autofree char *stage = test_write_file ("my ゲーム/stages/a; b.def", "[BGdef]");
  g_autofree char *played = play (stage);

  g_assert_cmpstr (played, ==, "[BGdef]");
}

static void
test_run_copy (void)
{
  g_autofree char *other = test_write_file ("my ゲーム/stages/other.def", "");
  g_autofree char *stage = test_write_file ("art/a.def", "[BGdef]\nspr = stages/a.sff");
  g_autofree char *sprites = test_write_file ("art/a.sff", "");
  g_autofree char *played = play (stage);

  g_assert_cmpstr (played, ==, "[BGdef]\nspr = sprites.sff");
  g_assert_cmpuint (test_count_files_beside (other), ==, 1);
  g_assert_cmpuint (test_count_files_beside (stage), ==, 2);
}

static void
test_what_is_copied (void)
{
  g_autofree char *game = test_path ("game"), *stages = test_path ("game/stages");
  g_autofree char *stage
      = test_write_file ("art/a.def", "[BGdef]\nspr = a.sff\n[Music]\nbgmusic = sound/a.ogg");
  g_autofree char *copy = NULL, *pointing = NULL;

  g_free (test_write_file ("art/a.sff", ""));
  g_assert_true (sw_stage_copy_into_game (stage, SW_ENGINE_MUGEN, game, stages, &copy, NULL));
  g_assert_null (copy);

  g_free (test_write_file ("art/a.ogg", "la"));
  g_assert_true (sw_stage_copy_into_game (stage, SW_ENGINE_MUGEN, game, stages, &copy, NULL));
  g_assert_true (sw_stage_copy_into_game (stage, SW_ENGINE_IKEMEN, game, stages, &pointing, NULL));

  g_autofree char *text = test_read_file (copy), *pointing_text = test_read_file (pointing);
  g_autofree char *music_path = g_build_filename (game, strrchr (text, ' ') + 1, NULL);
  g_autofree char *music = test_read_file (music_path);

  g_assert_cmpstr (music, ==, "la");
  g_assert_cmpuint (test_count_files_beside (copy), ==, 3);
  g_assert_cmpstr (pointing_text, ==,
                   "[BGdef]\nspr = ../../../art/a.sff\n[Music]\nbgmusic = ../../../art/a.ogg");
}

int
main (int argc, char **argv)
{
  if (argc == 5 && g_str_equal (argv[1], "kfm"))
    return be_game (argv[4]);
  own_program = argv[0];
  test_init (&argc, &argv);
  g_test_add_func ("/game/stage-paths", test_stage_paths);
  g_test_add_func ("/game/run", test_run_game);
  g_test_add_func ("/game/run-a-copy", test_run_copy);
  g_test_add_func ("/game/what-is-copied", test_what_is_copied);
  return g_test_run ();
}
