#include "tests/support/scratch.h"

/* No code page of Windows has all of these letters. */
#define NAME "é Мост 舞台"

static void
test_any_script (void)
{
  g_autofree char *path = test_write_file (NAME ".def", "[Info]\nname = \"舞台\"\n");
  g_autofree char *copy = test_path (NAME " 2.def"), *absent = test_path (NAME " 3.def");
  const char *value = "name=" NAME " ?*";
  g_auto (TestRun) set = test_run ("set", path, "Info", value, "-o", copy, NULL);
  g_auto (TestRun) get = test_run ("get", copy, "Info", "name", NULL);
  g_auto (TestRun) failed = test_run ("get", absent, "Info", "name", NULL);

  g_assert_cmpstr (set.err, ==, "");
  g_assert_cmpstr (get.out, ==, NAME " ?*\n");
  g_assert_true (g_str_has_prefix (failed.err, absent));
}

static void
test_package (void)
{
  g_autofree char *picture = test_source_path ("data/examples/pip.png");
  g_autofree char *path = test_path (NAME ".def"), *zip = test_path (NAME ".zip");
  g_auto (TestRun) made = test_run ("new", path, picture, NULL);
  g_auto (TestRun) run = test_run ("package", path, "-o", zip, NULL);
  g_assert_cmpint (run.status, ==, 0);
  g_assert_true (g_str_is_ascii (run.out));
  g_assert_true (g_pattern_match_simple ("stages/e*-????????.def\n", run.out));
}

#ifdef G_OS_WIN32
static void
test_wildcards (void)
{
  g_autofree char *first = test_write_file ("a.def", "[BG a]\ntype = dummy\n");
  g_autofree char *second = test_write_file ("舞台.def", "[BG a]\ntype = dummy\n");
  g_autofree char *pattern = test_path ("*.def");
  g_auto (TestRun) expanded = test_run ("check", pattern, NULL);
  g_auto (TestRun) named = test_run ("check", first, second, NULL);

  g_assert_nonnull (strstr (expanded.out, "Checked 2 files."));
  g_assert_cmpstr (expanded.out, ==, named.out);
}
#endif

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/names/any-script", test_any_script);
  g_test_add_func ("/names/package", test_package);
#ifdef G_OS_WIN32
  g_test_add_func ("/names/wildcards", test_wildcards);
#endif
  return g_test_run ();
}
