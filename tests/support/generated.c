#include "tests/support/generated.h"

#include "tests/support/scratch.h"

void
test_assert_generated (const char *name, const char *expected)
{
  g_autofree char *path = test_source_path (name);

  if (g_getenv ("SW_REWRITE_DOCS"))
    g_assert_true (g_file_set_contents (path, expected, -1, NULL));

  g_autofree char *written = test_read_file (path);
  if (!g_str_equal (written, expected))
    g_error ("%s is out of date: run this test with SW_REWRITE_DOCS=1", name);
}
