#include "io/files/stage-file.h"
#include "tests/support/scratch.h"

static void
test_find (void)
{
  static const char *const cases[][2] = {
    { "beside.SFF", "game/Stages/mine/Beside.sff" },
    { "stages\\shared\\art.sff", "game/Stages/Shared/Art.sff" },
    { "stages/beside.sff", "game/Stages/mine/Beside.sff" },
    { "common.sff", "game/data/common.sff" },
  };
  g_autofree char *stage = test_write_file ("game/Stages/mine/a.def", "");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *wanted = test_write_file (cases[i][1], "");
      g_autofree char *found = sw_stage_file_find (stage, cases[i][0]);

      g_assert_cmpstr (found, ==, wanted);
    }
  g_assert_null (sw_stage_file_find (stage, "absent.sff"));
  g_assert_null (sw_stage_file_find (stage, "stages/shared"));
}

static void
test_whatever_the_guess (void)
{
  static const char *const charsets[] = { "UTF-8", "ISO-8859-2", "CP1252" };
  g_autofree char *path = test_path ("a.def");
  g_autofree char *wanted = test_write_file ("cenário.sff", "");

  for (guint i = 0; i < G_N_ELEMENTS (charsets); i++)
    {
      g_autoptr (SwText) text = sw_text_new (
          &sw_dialect_def, sw_slice ("[BGdef]\nspr = cenário.sff"), charsets[i], NULL);
      g_autoptr (SwStage) stage = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
      g_autofree char *found = sw_stage_file_find_sprites (path, stage, NULL);

      g_assert_cmpstr (found, ==, wanted);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/paths/find", test_find);
  g_test_add_func ("/paths/whatever-the-guess", test_whatever_the_guess);
  return g_test_run ();
}
