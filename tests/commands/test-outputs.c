/* No command destroys a file through a slip of its user. */

#include <glib/gstdio.h>

#include "io/sff/sff.h"
#include "model/sprites/limits.h"
#include "tests/support/blocks.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"

#define assert_keeps(path, ...)                                                                    \
  assert_keeps_words (path, (const char *const[]){ __VA_ARGS__, NULL })
#define assert_runs(status, ...)                                                                   \
  g_assert_cmpint (run ((const char *const[]){ __VA_ARGS__, NULL }), ==, status)

static int
run (const char *const *words)
{
  g_auto (TestRun) done = test_run_words (words);

  return done.status;
}

/* The command is refused, and names the file. */
static void
assert_keeps_words (const char *path, const char *const *words)
{
  g_autoptr (GBytes) before = sw_file_read (path, SW_MAX_SFF_FILE_SIZE, NULL);
  g_auto (TestRun) done = test_run_words (words);
  g_autoptr (GBytes) after = sw_file_read (path, SW_MAX_SFF_FILE_SIZE, NULL);

  g_assert_cmpint (done.status, ==, 2);
  g_assert_nonnull (strstr (g_strdelimit (done.err, G_DIR_SEPARATOR_S, '/'), path));
  g_assert_true (before ? g_bytes_equal (before, after) : !after);
}

static void
paint (const char *name)
{
  g_autoptr (SwArtwork) artwork = test_plain_artwork ("", 3, 3, 0, 'g');

  g_free (test_artwork_save (artwork, name));
}

static void
export_blocks (void)
{
  g_autofree char *stage = test_blocks_write_stage ("[BG a]\ntype = normal\nspriteno = 0, 0\n");
  g_autofree char *folder = g_path_get_dirname (stage);

  g_assert_no_errno (g_chdir (folder));
  assert_runs (0, "sprites", "export", "blocks.sff", "loose");
}

static void
test_export_keeps_changed_files (void)
{
  export_blocks ();
  assert_runs (0, "sprites", "export", "blocks.sff", "loose");

  paint ("loose/1-0.png");
  g_assert_no_errno (g_remove ("loose/0-0.png"));
  assert_keeps ("loose/1-0.png", "sprites", "export", "blocks.sff", "loose");
  g_assert_false (g_file_test ("loose/0-0.png", G_FILE_TEST_EXISTS));
  assert_runs (0, "sprites", "export", "blocks.sff", "loose", "--force");
  assert_runs (0, "sprites", "export", "blocks.sff", "loose");

  g_free (test_write_file ("loose/sprites.tsv", "group\tindex\tx\ty\tfile\n0\t0\t5\t5\t0-0.png\n"));
  assert_keeps ("loose/sprites.tsv", "sprites", "export", "blocks.sff", "loose");
}

static void
test_pack_loses_no_sprite (void)
{
  export_blocks ();
  g_assert_no_errno (g_remove ("loose/0-0.png"));
  assert_keeps ("blocks.sff", "sprites", "pack", "loose/sprites.tsv", "-o", "blocks.sff");
  assert_runs (1, "sprites", "pack", "loose/sprites.tsv", "-o", "blocks.sff", "--force");

  g_autoptr (SwSpriteBank) bank = sw_sff_load ("blocks.sff", NULL);
  g_assert_cmpuint (sw_sprite_bank_count (bank), ==, 2);
}

static SwSffVersion
pack (const char *table, const char *output, const char *option)
{
  assert_runs (0, "sprites", "pack", table, "-o", output, option);

  g_autoptr (SwSpriteBank) bank = sw_sff_load (output, NULL);
  return sw_sprite_bank_get_version (bank);
}

static void
test_version_is_kept (void)
{
  static const char *const options[]
      = { [SW_SFF_1_01] = "--sff=1", [SW_SFF_2_00] = "--sff=2.00", [SW_SFF_2_01] = "--sff=2" };

  export_blocks ();
  g_free (test_write_file ("loose/bare.tsv", "group\tindex\tx\ty\tfile\n0\t0\t0\t0\t0-0.png\n"));
  for (SwSffVersion version = 0; version < G_N_ELEMENTS (options); version++)
    {
      g_assert_cmpint (pack ("loose/sprites.tsv", "first.sff", options[version]), ==, version);
      assert_runs (0, "sprites", "export", "first.sff", "again", "--force");
      g_assert_cmpint (pack ("again/sprites.tsv", "second.sff", NULL), ==, version);
      g_assert_cmpint (pack ("loose/bare.tsv", "second.sff", NULL), ==, version);
    }
  g_assert_cmpint (pack ("loose/bare.tsv", "third.sff", NULL), ==, SW_SFF_2_01);
}

static void
test_table_from_a_spreadsheet (void)
{
  export_blocks ();
  g_free (test_write_file ("loose/sheet.tsv",
                           "My sprites\t\t\n\t\t\ngroup\tindex\tx\ty\tfile\tSFF 2.00\n"
                           "7.0\t0.00\t-1.2E+01\t3\t0-0.png\t\n\t\t\t\t\t\n"));
  g_assert_cmpint (pack ("loose/sheet.tsv", "sheet.sff", NULL), ==, SW_SFF_2_00);

  g_autoptr (SwSpriteBank) bank = sw_sff_load ("sheet.sff", NULL);
  g_assert_cmpint (sw_sprite_bank_find (bank, (SwSpriteNumber){ 7, 0 })->axis[SW_X], ==, -12);

  g_free (
      test_write_file ("loose/sheet.tsv", "group\tindex\tx\ty\tfile\n9.000\t0\t0\t0\t0-0.png\n"));
  assert_runs (2, "sprites", "pack", "loose/sheet.tsv", "-o", "sheet.sff");
}

static void
test_other_kinds_are_kept (void)
{
  export_blocks ();
  g_free (test_write_file ("fighter.def", "[Info]\nname = a\n[Files]\ncmd = a.cmd\n"));
  g_free (test_write_file ("notes.txt", "Paint the sky.\n"));

  static const char *const others[] = { "blocks.sff",        "missing.sff", "loose/0-0.png",
                                        "loose/sprites.tsv", "fighter.def", "notes.txt" };
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    assert_keeps (others[i], "set", "blocks.def", "Camera", "boundleft=-1", "-o", others[i]);
  assert_keeps ("blocks.sff", "set", "blocks.sff", "Camera", "boundleft=-1");
  assert_keeps ("blocks.sff", "unset", "blocks.def", "BG a", "type", "-o", "blocks.sff");
  assert_keeps ("blocks.sff", "check", "blocks.def", "--fix", "-o", "blocks.sff");
  assert_keeps ("blocks.sff", "holes", "blocks.def", "--fit", "-o", "blocks.sff");
  assert_keeps ("fighter.def", "new", "fighter.def", "loose/0-0.png", "--force");
  assert_keeps ("blocks.def", "sprites", "pack", "loose/sprites.tsv", "-o", "blocks.def",
                "--force");
  assert_keeps ("notes.txt", "sprites", "pack", "loose/sprites.tsv", "-o", "notes.txt");

  for (int round = 0; round < 2; round++)
    assert_runs (0, "set", "blocks.def", "Camera", "boundleft=-1", "-o", "blocks.bak");
  assert_runs (0, "set", "fighter.def", "Info", "name=b");
}

static void
test_links_are_followed (void)
{
  export_blocks ();
  if (!test_make_link ("blocks.sff", "link.png") || !test_make_link ("blocks.sff", "link.def")
      || !test_make_link ("blocks.def", "link.zip"))
    {
      g_test_skip ("There are no symbolic links");
      return;
    }
  assert_keeps ("link.def", "set", "blocks.def", "Camera", "boundleft=-1", "-o", "link.def");
  assert_keeps ("link.png", "render", "blocks.def", "-o", "link.png");
  assert_keeps ("link.zip", "package", "blocks.def", "-o", "link.zip");
}

static void
test_calibration_keeps_its_inputs (void)
{
  g_autoptr (SwArtwork) sheet = test_plain_artwork ("", 1000, 1000, 990, 'g');

  export_blocks ();
  g_free (test_artwork_save (sheet, "hero.png"));
  g_free (test_write_file ("hero.ini", "[common]\nwidth=24\n"));
  g_free (test_write_file ("base.ini", "[common]\nwidth=30\n"));
  assert_keeps ("hero.png", "suggest", "hero.ini", "-o", "hero.png");
  assert_keeps ("hero.png", "set", "hero.png", "common", "width=1");
  assert_keeps ("blocks.def", "set", "hero.ini", "common", "width=1", "-o", "blocks.def");
  assert_keeps ("base.ini", "set", "hero.ini", "common", "width=1", "--base=base.ini", "-o",
                "base.ini");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/commands/outputs/export-keeps-changed-files", test_export_keeps_changed_files);
  g_test_add_func ("/commands/outputs/pack-loses-no-sprite", test_pack_loses_no_sprite);
  g_test_add_func ("/commands/outputs/version-is-kept", test_version_is_kept);
  g_test_add_func ("/commands/outputs/other-kinds-are-kept", test_other_kinds_are_kept);
  g_test_add_func ("/commands/outputs/calibration-keeps-its-inputs",
                   test_calibration_keeps_its_inputs);
  g_test_add_func ("/commands/outputs/table-from-a-spreadsheet", test_table_from_a_spreadsheet);
  g_test_add_func ("/commands/outputs/links-are-followed", test_links_are_followed);
  return g_test_run ();
}
