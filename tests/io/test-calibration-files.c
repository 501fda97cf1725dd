#include "io/files/calibration-file.h"
#include "io/sheet-export.h"
#include "model/calibration/check.h"
#include "tests/support/calibrations.h"
#include "tests/support/scratch.h"

static void
touch (const char *name)
{
  g_free (test_write_file (name, ""));
}

static void
assert_sources (const char *path, SwCalibrationEngine engine, const char *first, const char *second)
{
  g_auto (GStrv) sources = sw_calibration_file_find_sources (path, engine);
  g_autofree char *first_path = first ? test_path (first) : NULL;
  g_autofree char *second_path = second ? test_path (second) : NULL;

  g_assert_cmpstrv (sources, ((const char *[]){ first_path, second_path, NULL }));
}

static void
test_sources (void)
{
  g_autofree char *level = test_write_file ("game/worlds/quest/cave/mario-2.ini", "");
  g_autofree char *costume = test_write_file ("game/worlds/quest/other/mario-2.ini", "");
  g_autofree char *lowest = test_write_file ("game/graphics/mario/mario-2.ini", "");

  touch ("game/worlds/quest/Cave.lvlx");
  touch ("game/worlds/quest/MARIO-2.ini");
  touch ("game/configs/pack/characters/mario-2.ini");
  touch ("game/config/character_defaults/mario-2.ini");

  assert_sources (level, SW_CALIBRATION_THEXTECH, "game/graphics/mario/mario-2.ini",
                  "game/worlds/quest/MARIO-2.ini");
  assert_sources (costume, SW_CALIBRATION_THEXTECH, "game/graphics/mario/mario-2.ini", NULL);
  assert_sources (lowest, SW_CALIBRATION_THEXTECH, NULL, NULL);
  assert_sources (level, SW_CALIBRATION_MOONDUST, "game/configs/pack/characters/mario-2.ini", NULL);
  assert_sources (level, SW_CALIBRATION_SMBX2, "game/config/character_defaults/mario-2.ini", NULL);
}

static void
test_stock_size (void)
{
  g_autofree char *path = test_path ("Peach-1.ini");
  g_autoptr (GPtrArray) sources
      = sw_calibration_file_load_sources (path, SW_CALIBRATION_SMBX2, NULL, NULL);
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_ini, "");
  g_autoptr (SwCalibration) calibration = sw_calibration_read (text, sources, SW_CALIBRATION_SMBX2);

  g_assert_cmpint (calibration->common.height, ==, 38);
}

static void
test_void_base (void)
{
  g_autofree char *base = test_write_file ("base.ini", "[common]\n// note\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (sw_calibration_file_load_sources ("a.ini", SW_CALIBRATION_SMBX2, base, &error));
  g_assert_nonnull (strstr (error->message, "base.ini:2: "));
}

static void
test_names (void)
{
  g_autofree char *ini = test_write_file ("Hero.INI", "");
  g_autofree char *gif = test_write_file ("hero.gif", "");
  g_autofree char *mask = test_write_file ("herom.gif", "");
  g_autofree char *from_mask = sw_calibration_file_get_path (mask);
  g_autofree char *only_gif = sw_sheet_file_find (ini);
  g_autofree char *png = test_write_file ("hero.png", "");
  g_autofree char *preferred = sw_sheet_file_find (ini);

  g_assert_cmpstr (from_mask, ==, ini);
  g_assert_cmpstr (only_gif, ==, gif);
  g_assert_cmpstr (preferred, ==, png);
}

static gboolean
warns_of_mask (const char *path)
{
  g_autoptr (SwSheet) sheet = sw_sheet_file_load (path, SW_CALIBRATION_THEXTECH, NULL);
  g_autoptr (SwCalibration) calibration = test_calibration_new (SW_CALIBRATION_THEXTECH, "", NULL);
  g_autoptr (GPtrArray) problems = sw_calibration_check (calibration, sheet, NULL);

  g_assert_cmpint (sheet->name.state, ==, 2);
  for (guint i = 0; i < problems->len; i++)
    if (strstr (((const SwProblem *)problems->pdata[i])->message, "mask toad-2m.gif is missing"))
      return TRUE;
  return FALSE;
}

static void
test_missing_mask (void)
{
  /* A picture is read by its content, whatever its name. */
  static const TestArt art[] = { { 50, 0, 0, 9, 9 }, { 0 } };
  g_autofree char *png = test_write_sheet ("masks/toad-2.png", art);
  g_autofree char *gif = test_write_sheet ("masks/toad-2.gif", art);

  g_assert_false (warns_of_mask (png));
  g_assert_true (warns_of_mask (gif));
  g_free (test_write_sheet ("masks/TOAD-2M.gif", art));
  g_assert_false (warns_of_mask (gif));
}

static void
test_exports_spare_the_sheet (void)
{
  g_autofree char *ini = test_write_file ("quest/cave/hero.ini", "");
  g_autofree char *sheet = test_write_file ("quest/hero.gif", "");
  const char *const names[] = { "quest/hero.gif", "quest/hero.png", "quest/herom.gif",
                                "quest/cave/hero.png", "quest/run.gif" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *output = test_path (names[i]);

      g_assert_cmpint (sw_sheet_check_output (ini, sheet, output, NULL), ==,
                       i + 1 == G_N_ELEMENTS (names));
    }
}

static void
test_damaged_sheet (void)
{
  g_autofree char *path = test_write_file ("hero.png", "\x89PNG\r\n\x1a\n and no more");
  g_autoptr (GError) error = NULL;

  g_assert_null (sw_calibration_file_load (path, &error));
  g_assert_true (g_str_has_prefix (error->message, path));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/calibration-files/layers", test_sources);
  g_test_add_func ("/calibration-files/stock-size", test_stock_size);
  g_test_add_func ("/calibration-files/void-base", test_void_base);
  g_test_add_func ("/calibration-files/names", test_names);
  g_test_add_func ("/calibration-files/exports-spare-the-sheet", test_exports_spare_the_sheet);
  g_test_add_func ("/calibration-files/damaged-sheet", test_damaged_sheet);
  g_test_add_func ("/calibration-files/missing-mask", test_missing_mask);
  return g_test_run ();
}
