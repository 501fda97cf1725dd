#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "tests/support/scratch.h"

static void
test_verdicts (void)
{
  g_autofree char *table_path = test_source_path ("tests/checks/verdicts/verdicts.tsv");
  g_autofree char *table = test_read_file (table_path);
  g_autofree char *folder = test_source_path ("tests/checks/verdicts");
  g_auto (GStrv) rows = g_strsplit (g_strchomp (table), "\n", -1);
  g_auto (TestRun) run = test_run ("check", folder, "--engine=mugen", "--json", NULL);
  g_autoptr (JsonNode) root = json_from_string (run.out, NULL);
  g_autoptr (GHashTable) refused = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  JsonArray *problems = json_node_get_array (root);

  g_assert_cmpint (run.status, ==, 1);
  for (guint i = 0; i < json_array_get_length (problems); i++)
    {
      JsonObject *problem = json_array_get_object_element (problems, i);

      g_assert_cmpint (json_object_get_int_member (problem, "line"), >, 0);
      if (g_str_equal (json_object_get_string_member (problem, "severity"), "error"))
        g_hash_table_add (refused,
                          g_path_get_basename (json_object_get_string_member (problem, "file")));
    }

  g_assert_cmpuint (g_strv_length (rows), >, 90);
  for (char **row = rows + 1; *row; row++)
    {
      g_auto (GStrv) fields = g_strsplit (*row, "\t", -1);

      if (g_hash_table_contains (refused, fields[0]) == g_str_equal (fields[1], "loads"))
        g_test_fail_printf ("M.U.G.E.N %s %s", fields[1], fields[0]);
    }
}

static void
write_file (const char *name, const char *contents)
{
  g_free (test_write_file (name, contents));
}

static void
test_folder (void)
{
  g_autofree char *folder = test_path ("game");
  g_autofree char *loop = test_path ("game/deep/loop");

  write_file ("game/b.def", "[BG a]\ntype = dummy\n");
  write_file ("game/deep/A.DEF", "[BG a]\ntype = dummy\ntrans = wet\n");
  write_file ("game/ryu.def", "[Info]\nname = Ryu\n[Files]\ncmd = ryu.cmd\n");
  write_file ("game/notes.txt", "[BG a]\n");
  test_make_link (folder, loop);

  g_auto (TestRun) run = test_run ("check", folder, folder, "--engine=ikemen", NULL);
  g_assert_cmpint (run.status, ==, 1);
  g_assert_nonnull (strstr (run.out, "A.DEF:3: error: "));
  g_assert_nonnull (strstr (run.out, " [trans-unknown]\n"));
  g_assert_nonnull (strstr (run.out, "Checked 2 files. Errors: 1,"));
  g_assert_cmpstr (run.err, ==, "");
}

static void
test_bad_usage (void)
{
  g_autofree char *character = test_write_file ("ryu.def", "[Files]\ncmd = ryu.cmd\n");
  g_autofree char *stage = test_write_file ("a.def", "[BG a]\n");
  g_auto (TestRun) no_stage = test_run ("check", character, stage, NULL);
  g_auto (TestRun) no_engine = test_run ("check", stage, "--engine=doom", NULL);
  g_auto (TestRun) no_fix = test_run ("check", stage, "-o", character, NULL);

  g_assert_cmpint (no_stage.status, ==, 2);
  g_assert_nonnull (strstr (no_stage.err, "ryu.def"));
  g_assert_nonnull (strstr (no_stage.out, "Checked 1 file."));
  g_assert_cmpint (no_engine.status, ==, 2);
  g_assert_cmpint (no_fix.status, ==, 2);
}

static void
test_fix (void)
{
  const char *faulty = "[BG a\r\ntype = dummy\r\nstart = 5 , 9 ; caf\xe9\r\nveloctiy = 1\r\n";
  const char *repaired = "[BG a]\r\ntype = dummy\r\nstart = 5 , 9 ; caf\xe9\r\nveloctiy = 1\r\n";
  g_autofree char *with_camera = g_strconcat ("[Camera]\r\n", faulty, NULL);
  g_autofree char *path = test_write_file ("a.def", with_camera);
  g_autofree char *copy = test_path ("b.def");
  g_auto (TestRun) aside = test_run ("check", path, "--fix", "-o", copy, NULL);
  g_autofree char *untouched = test_read_file (path);
  g_autofree char *written = test_read_file (copy);

  g_assert_nonnull (strstr (aside.out, "Fixed 1 problem."));
  g_assert_nonnull (strstr (
      aside.out, "a.def:2: fixed: Close the Header [header-unclosed]\n  - [BG a\n  + [BG a]\n"));
  g_assert_cmpstr (untouched, ==, with_camera);
  g_assert_cmpstr (written + strlen ("[Camera]\r\n"), ==, repaired);

  g_auto (TestRun) in_place = test_run ("check", path, "--fix", "--json", NULL);
  g_autoptr (JsonNode) root = json_from_string (in_place.out, NULL);
  g_autofree char *rewritten = test_read_file (path);
  g_assert_cmpstr (rewritten, ==, written);
  g_assert_true (JSON_NODE_HOLDS_ARRAY (root));
  g_assert_null (strstr (in_place.out, "header-unclosed"));
  g_assert_nonnull (strstr (in_place.err, "  + [BG a]\n"));
}

static gboolean
reports (const char *path, const char *id)
{
  g_auto (TestRun) run = test_run ("check", path, NULL);

  return strstr (run.out, id) != NULL;
}

static void
test_paths (void)
{
  g_autofree char *loose = test_write_file ("game/stages/x/a.def", "[BGdef]\nspr = stages/a.sff\n");
  g_autofree char *astray = test_write_file ("game/stages/x/b.def", "[BGdef]\nspr = art/a.sff\n");
  g_autofree char *shouted
      = test_write_file ("game/stages/x/c.def", "[BGdef]\nspr = STAGES\\x\\A.sff\n");

  write_file ("game/stages/x/a.sff", "no sprites");
  g_assert_false (reports (loose, "[sff-missing]"));
  g_assert_false (reports (loose, "[path-spelling]"));
  g_assert_true (reports (loose, "[sff-header]"));
  g_assert_true (reports (astray, "[sff-missing]"));

  /* M.U.G.E.N takes stages/ only from a folder of that name. */
  g_auto (TestRun) in_ikemen = test_run ("check", shouted, "--engine=ikemen", NULL);
  g_assert_nonnull (strstr (in_ikemen.out, "“stages/x/a.sff”"));
  g_assert_true (reports (shouted, "[sff-missing]"));

  g_auto (TestRun) fixed = test_run ("check", astray, shouted, "--fix", NULL);
  g_assert_nonnull (strstr (fixed.out, "  + spr = a.sff\n"));
  g_assert_false (reports (astray, "[sff-missing]"));

  write_file ("game/data/mugen.cfg", "");
  g_assert_true (reports (loose, "[sff-missing]"));
  g_assert_false (reports (shouted, "[sff-missing]"));
}

static void
test_sprites_in_the_games_folder (void)
{
  g_autofree char *path = test_write_file ("game/stages/a.def", "[BGdef]\nspr = a.sff\n");

  write_file ("game/a.sff", "");

  g_auto (TestRun) mugen = test_run ("check", path, "--engine=mugen", NULL);
  g_auto (TestRun) ikemen = test_run ("check", path, "--engine=ikemen", NULL);
  g_assert_nonnull (strstr (mugen.out, "[sff-missing]"));
  g_assert_null (strstr (ikemen.out, "[sff-missing]"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/check/verdicts", test_verdicts);
  g_test_add_func ("/check/folder", test_folder);
  g_test_add_func ("/check/bad-usage", test_bad_usage);
  g_test_add_func ("/check/fix", test_fix);
  g_test_add_func ("/check/paths", test_paths);
  g_test_add_func ("/check/sprites-in-the-games-folder", test_sprites_in_the_games_folder);
  return g_test_run ();
}
