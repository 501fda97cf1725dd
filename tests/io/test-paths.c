#include "io/stage-file.h"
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

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/paths/find", test_find);
  return g_test_run ();
}
