#include <json-glib/json-glib.h>

#include "tests/support/scratch.h"

#define STAGE "[Camera]\r\nboundleft = -95 ; wide\r\n[BG sky]\r\ntype = normal\r\nfoo = bar\r\n"

static void
test_get_set_unset (void)
{
  g_autofree char *path = test_write_file ("a.def", STAGE);
  g_auto (TestRun) set = test_run ("set", path, "camera", "boundleft=-1", "tension=5", NULL);
  g_auto (TestRun) get = test_run ("get", path, "Camera", "boundleft", NULL);
  g_auto (TestRun) unset = test_run ("unset", path, "Camera", "tension", NULL);
  g_auto (TestRun) absent = test_run ("get", path, "Camera", "tension", NULL);
  g_autofree char *saved = test_read_file (path);

  g_assert_cmpint (set.status + unset.status, ==, 0);
  g_assert_cmpstr (get.out, ==, "-1\n");
  g_assert_cmpint (absent.status, ==, 1);
  g_assert_true (g_str_has_prefix (saved, "[Camera]\r\nboundleft = -1 ; wide\r\n[BG sky]"));
}

static void
test_failed_set_writes_nothing (void)
{
  g_autofree char *path = test_write_file ("a.def", STAGE);
  g_auto (TestRun) set = test_run ("set", path, "Camera", "tension=5", "boundleft=1\n[X]", NULL);
  g_autofree char *saved = test_read_file (path);

  g_assert_cmpint (set.status, ==, 2);
  g_assert_cmpstr (saved, ==, STAGE);
}

static void
test_dump (void)
{
  g_autofree char *path = test_write_file ("a.def", STAGE);
  g_auto (TestRun) dump = test_run ("dump", path, NULL);
  g_autoptr (JsonNode) root = json_from_string (dump.out, NULL);
  JsonObject *stage = json_node_get_object (root);
  JsonObject *camera = json_object_get_object_member (stage, "camera");
  JsonObject *sky
      = json_array_get_object_element (json_object_get_array_member (stage, "layers"), 0);

  g_assert_cmpint (json_object_get_int_member (camera, "boundleft"), ==, -95);
  g_assert_cmpstr (json_object_get_string_member (sky, "name"), ==, "sky");
  g_assert_true (json_object_has_member (json_object_get_object_member (sky, "unknown"), "foo"));
}

static void
test_not_a_stage (void)
{
  g_autofree char *path = test_write_file ("hero.def", "[Info]\n[Files]\ncmd = a.cmd\n");
  g_auto (TestRun) dump = test_run ("dump", path, NULL);

  g_assert_cmpint (dump.status, ==, 2);
  g_assert_nonnull (strstr (dump.err, "hero.def: This is not a stage"));
}

static void
test_dump_numbers (void)
{
  g_autofree char *path
      = test_write_file ("a.def", "[BG 0.50]\ntype = n\ndelta = .1, -0.00000007\n");
  g_auto (TestRun) dump = test_run ("dump", path, NULL);

  g_assert_nonnull (strstr (dump.out, " 0.1,\n"));
  g_assert_nonnull (strstr (dump.out, " -0.00000007\n"));
  g_assert_nonnull (strstr (dump.out, "\"0.50\""));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/keys/get-set-unset", test_get_set_unset);
  g_test_add_func ("/keys/failed-set-writes-nothing", test_failed_set_writes_nothing);
  g_test_add_func ("/keys/dump", test_dump);
  g_test_add_func ("/keys/not-a-stage", test_not_a_stage);
  g_test_add_func ("/keys/dump-numbers", test_dump_numbers);
  return g_test_run ();
}
