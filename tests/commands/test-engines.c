/* The commands take the engine that a stage is meant for, and read the stage as it does. */

#include "tests/support/scratch.h"

static void
test_game_decides (void)
{
  g_autofree char *program = test_write_file ("game/Ikemen_GO.exe", "");
  g_autofree char *path = test_write_file ("game/stages/a.def", "[Camera]\n");
  g_auto (TestRun) checked = test_run ("check", path, NULL);
  g_auto (TestRun) told = test_run ("check", path, "--engine=mugen", NULL);
  g_auto (TestRun) dumped = test_run ("dump", path, NULL);

  g_assert_cmpint (checked.status, ==, 0);
  g_assert_nonnull (strstr (checked.err, "Ikemen_GO.exe"));
  g_assert_cmpint (told.status, ==, 1);
  g_assert_cmpstr (told.err, ==, "");
  g_assert_nonnull (strstr (dumped.out, "\"ikemen\""));
  g_assert_nonnull (strstr (dumped.err, "Ikemen_GO.exe"));
}

static void
test_repeated_music (void)
{
  g_autofree char *path = test_write_file ("a.def", "[Music]\nbgmusic = a\nbgmusic = b ; x\n");
  g_auto (TestRun) first = test_run ("get", path, "Music", "bgmusic", NULL);
  g_auto (TestRun) last = test_run ("get", path, "Music", "bgmusic", "--engine=ikemen", NULL);
  g_auto (TestRun) set = test_run ("set", path, "Music", "bgmusic=c", NULL);
  g_autofree char *text = test_read_file (path);

  g_assert_cmpstr (first.out, ==, "a\n");
  g_assert_cmpstr (last.out, ==, "b\n");
  g_assert_cmpstr (text, ==, "[Music]\nbgmusic = c\nbgmusic = c ; x\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/engines/game-decides", test_game_decides);
  g_test_add_func ("/engines/repeated-music", test_repeated_music);
  return g_test_run ();
}
