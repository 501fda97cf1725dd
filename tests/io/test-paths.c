/* Which engine a stage is for, and where each engine finds its files. */

#include "io/files/find-files.h"
#include "io/files/open-stage.h"
#include "io/files/stage-file.h"
#include "model/stage-checks/stage-checks.h"
#include "model/text/error.h"
#include "tests/support/scratch.h"

#define MUGEN SW_ENGINE_MUGEN
#define IKEMEN SW_ENGINE_IKEMEN

static char *
write_numbered (guint number, const char *name, const char *contents)
{
  g_autofree char *path = g_strdup_printf ("%u/%s", number, name);

  return test_write_file (path, contents);
}

static void
test_where_engines_look (void)
{
  /* A stage below game/ is installed. For each engine, NULL means that it finds the file as typed,
   * and a path that it needs that one instead. */
  static const struct
  {
    const char *stage, *file;
    SwFileRole role;
    const char *typed, *needed[SW_N_ENGINES];
  } cases[] = {
    // clang-format off
    { "game/stages/a.def", "game/stages/a.sff", SW_FILE_SPRITES, "stages/a.sff" },
    { "game/Stages/a.def", "game/Stages/art/A.sff", SW_FILE_SPRITES, "stages\\Art\\a.SFF" },
    { "game/stages/p/a.def", "game/stages/p/a.sff", SW_FILE_SPRITES, "a.sff" },
    { "game/stages/p/a.def", "game/stages/p/a.sff", SW_FILE_SPRITES, "stages/p/a.sff", { "a.sff" } },
    { "game/stages/p/a.def", "game/stages/a.sff", SW_FILE_SPRITES, "stages/a.sff", { "../a.sff" } },
    { "game/stages/p/a.def", "game/stages/p/a.sff", SW_FILE_SPRITES, "stages/a.sff",
      { "a.sff", "a.sff" } },
    { "game/stages/a.def", "game/Data/a.sff", SW_FILE_SPRITES, "a.sff", { "../Data/a.sff" } },
    { "art/p/a.def", "art/p/a.sff", SW_FILE_SPRITES, "stages/a.sff" },
    { "art/stages/p/a.def", "art/stages/p/a.sff", SW_FILE_SPRITES, "stages/a.sff" },
    { "art/p/a.def", "art/p/a.sff", SW_FILE_SPRITES, "stages/p/a.sff", { "a.sff" } },
    { "game/stages/a.def", "game/sound/a.ogg", SW_FILE_MUSIC, "sound/a.ogg" },
    { "game/stages/a.def", "game/sound/a.ogg", SW_FILE_MUSIC, "a.ogg", { "sound/a.ogg" } },
    { "game/stages/p/a.def", "game/stages/p/a.ogg", SW_FILE_MUSIC, "a.ogg", { "stages/p/a.ogg" } },
    { "game/stages/a.def", "game/stages/a.ogg", SW_FILE_MUSIC, "sound/a.ogg",
      { "stages/a.ogg", "stages/a.ogg" } },
    { "art/p/a.def", "art/p/a.ogg", SW_FILE_MUSIC, "sound/a.ogg" },
    { "art/p/a.def", "art/p/a.ogg", SW_FILE_MUSIC, "a.ogg", { "stages/a.ogg" } },
    { "game/stages/a.def", "game/video/a.webm", SW_FILE_VIDEO, "a.webm" },
    { "game/stages/p/a.def", "game/stages/b.def", SW_FILE_ROUND, "b.def" },
    { "game/stages/a.def", "game/chars/b/b.def", SW_FILE_CHARACTER, "b/b.def" },
    // clang-format on
  };
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, "");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (SwEngine engine = cases[i].role > SW_FILE_MUSIC; engine < SW_N_ENGINES; engine++)
      {
        g_autofree char *sign = write_numbered (i, "game/Data/mugen.cfg", "");
        g_autofree char *stage = write_numbered (i, cases[i].stage, "");
        g_autofree char *wanted = write_numbered (i, cases[i].file, "");
        g_auto (SwGameFolder) game = sw_game_folder_find (stage);
        const char *needed = cases[i].needed[engine];
        g_autoptr (SwFileFinding) typed
            = sw_file_find (&game, text, engine, cases[i].role, sw_slice (cases[i].typed));

        g_test_message ("%s in %s", cases[i].typed, cases[i].stage);
        g_assert_cmpstr (typed->path, ==, wanted);
        g_assert_cmpint (typed->state, ==, needed ? SW_FILE_MISPLACED : SW_FILE_FOUND);
        if (!needed)
          continue;
        g_assert_cmpstr (typed->spelling, ==, needed);

        g_autoptr (SwFileFinding) mended
            = sw_file_find (&game, text, engine, cases[i].role, sw_slice (needed));
        g_assert_cmpint (mended->state, ==, SW_FILE_FOUND);
        g_assert_null (mended->shown);
      }
}

static void
test_missing (void)
{
  g_autofree char *stage = test_write_file ("stages/art/a.def", "");
  g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, "");

  g_assert_null (sw_file_find_sprites (stage, text, IKEMEN, sw_slice ("absent.sff")));
  g_assert_null (sw_file_find_sprites (stage, text, IKEMEN, sw_slice ("stages/art")));
#ifndef G_OS_WIN32
  g_autofree char *raw = test_write_file ("stages/art/\xd6\xf1.sff", "");
  g_autofree char *found = sw_file_find_sprites (stage, text, MUGEN, sw_slice ("\xd6\xf1.SFF"));

  g_assert_cmpstr (found, ==, raw);
  g_assert_null (sw_file_find_sprites (stage, text, MUGEN, sw_slice ("\xd6\xf2.sff")));
#endif
}

/* Whichever encoding is on show, the file is found, and the fix keeps the name's bytes. */
static void
test_code_pages (void)
{
  static const char *const names[][2] = {
    { "CP936", "竹林" },  { "CP932", "表ソ" },     { "CP950", "許功蓋" }, { "CP949", "대나무" },
    { "CP1251", "Мост" }, { "CP1252", "cenário" }, { "UTF-8", "舞台é" },
  };
  static const char *const shown_as[] = { "UTF-8", "ISO-8859-2", "CP932" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    for (guint j = 0; j < G_N_ELEMENTS (shown_as); j++)
      {
        g_autofree char *name = g_strconcat (names[i][1], ".sff", NULL);
        g_autofree char *wanted = write_numbered (i, name, "");
        g_autofree char *path = write_numbered (i, "a.def", "");
        g_autofree char *bytes = sw_encoding_from_utf8 ((SwEncoding){ names[i][0] }, names[i][1]);
        g_autofree char *faulty = g_strdup_printf ("[BGdef]\nspr = art\\%s.SFF", bytes);
        g_autofree char *right = g_strdup_printf ("[BGdef]\nspr = %s.sff", bytes);
        g_autoptr (SwText) text
            = sw_text_new (&sw_dialect_def, sw_slice (faulty), shown_as[j], NULL);
        g_autoptr (SwStage) stage = sw_stage_read (text, MUGEN, NULL);
        g_autofree char *found = sw_stage_file_find_sprites (path, stage, NULL);
        g_autoptr (GHashTable) files = sw_stage_find_files (path, stage, NULL);
        g_autoptr (GPtrArray) problems = sw_stage_check (stage, NULL, files, NULL);
        g_autoptr (SwDocument) document = sw_document_new (text);

        g_assert_cmpstr (found, ==, wanted);
        sw_problems_apply_certain_fixes (problems, document);

        g_autoptr (GBytes) fixed = sw_text_to_bytes (sw_document_get_text (document));
        g_assert_cmpmem (g_bytes_get_data (fixed, NULL), g_bytes_get_size (fixed), right,
                         strlen (right));
      }
}

static void
test_which_engine (void)
{
  static const struct
  {
    const char *signs[2], *text;
    SwEngine engine;
    const char *reason;
  } cases[] = {
    { { NULL }, "[BG a]\ntrans = add\nangle = 3\n[BGdef]\nmodel =\n", MUGEN, "neither" },
    { { "data/mugen.cfg" }, "[Info]\nikemenversion = 1.0 ; x\n", IKEMEN, "“ikemenversion = 1.0”" },
    { { NULL }, "[BGdef]\nmodel = a.glb\n", IKEMEN, "model" },
    { { NULL }, "[Info]\nround5def = a.def\n", IKEMEN, "round5def" },
    { { NULL }, "[BG a]\ntype = video\n", IKEMEN, "video" },
    { { NULL }, "[BG a]\ntrans = subadd\n", IKEMEN, "subadd" },
    { { NULL }, "[BGCtrl a]\ntype = PalFX\n", IKEMEN, "PalFX" },
    { { "ikemen_go.exe", "data/mugen.cfg" }, "", IKEMEN, "Ikemen_GO.exe" },
    { { "external/script/main.lua" }, "", IKEMEN, "external/script/" },
    { { "MUGEN.EXE" }, "[Info]\nikemenversion = 1.0\n", MUGEN, "mugen.exe" },
    { { "mugen.exe", "Ikemen_GO.exe" }, "[BGdef]\nmodel = a.glb\n", IKEMEN, "model" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_numbered (i, "stages/a/b/c.def", "");
      g_autoptr (SwText) text = sw_text_new_utf8 (&sw_dialect_def, cases[i].text);

      for (guint j = 0; j < G_N_ELEMENTS (cases[i].signs) && cases[i].signs[j]; j++)
        g_free (write_numbered (i, cases[i].signs[j], ""));

      g_auto (SwEngineChoice) choice = sw_stage_file_choose_engine (path, text);
      g_assert_cmpint (choice.engine, ==, cases[i].engine);
      g_assert_nonnull (strstr (choice.reason, cases[i].reason));
    }
}

/* Returns the engine that the stage opened with. */
static SwEngine
open_and_choose (const char *path, SwEngine engine)
{
  g_autoptr (SwOpenFile) file = sw_open_stage_load (path, NULL);
  SwEngine first = sw_stage_editor_get_engine (sw_open_stage_get_editor (SW_OPEN_STAGE (file)));

  sw_open_stage_set_engine (SW_OPEN_STAGE (file), engine);
  sw_open_file_close (file);
  return first;
}

static void
test_choice_is_remembered (void)
{
  g_autofree char *path = test_write_file ("stages/a.def", "[Camera]\n");
  g_autofree char *other = test_write_file ("stages/b.def", "[Camera]\n");

  g_assert_cmpint (open_and_choose (path, IKEMEN), ==, MUGEN);
  g_assert_cmpint (open_and_choose (other, MUGEN), ==, MUGEN);
  g_assert_cmpint (open_and_choose (path, MUGEN), ==, IKEMEN);

  /* Going back forgot the choice, so the game decides again. */
  g_free (test_write_file ("Ikemen_GO.exe", ""));
  g_assert_cmpint (open_and_choose (path, IKEMEN), ==, IKEMEN);
}

static void
test_other_kinds (void)
{
  static const char *const cases[][2] = {
    { "[SceneDef]\nspr = a.sff\n[BGDef]\n[BG sky]\n", "storyboard" },
    { "[Files]\nspr = a.sff\n[Title Info]\n[TitleBGdef]\n", "screenpack" },
    { "[Files]\ncns = a.cns\n", "character" },
    { "[Files]\n", "not a stage" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = test_write_file ("a.def", cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (sw_stage_file_load (path, &error));
      g_assert_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_KIND);
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/paths/where-engines-look", test_where_engines_look);
  g_test_add_func ("/paths/missing", test_missing);
  g_test_add_func ("/paths/code-pages", test_code_pages);
  g_test_add_func ("/paths/which-engine", test_which_engine);
  g_test_add_func ("/paths/choice-is-remembered", test_choice_is_remembered);
  g_test_add_func ("/paths/other-kinds", test_other_kinds);
  return g_test_run ();
}
