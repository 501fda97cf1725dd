#include "tests/fuzz/fuzz.h"
#include "tests/support/scratch.h"

static void
replay (gconstpointer path)
{
  char *contents = NULL;
  gsize length = 0;

  g_assert_true (g_file_get_contents (path, &contents, &length, NULL));

  /* A copy without the closing NUL, which would hide a read past the end. */
  g_autoptr (GBytes) input = g_bytes_new (contents, length);
  g_free (contents);
  fuzz_one (input);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);

  g_autoptr (GDir) listing = g_dir_open (argv[1], 0, NULL);
  const char *name;

  g_assert_nonnull (listing);
  while ((name = g_dir_read_name (listing)))
    {
      g_autofree char *test = g_strconcat ("/replay/", name, NULL);

      g_test_add_data_func_full (test, g_build_filename (argv[1], name, NULL), replay, g_free);
    }
  return g_test_run ();
}
