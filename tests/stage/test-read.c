#include "model/stage-edits/numbers.h"
#include "model/stage/links.h"
#include "tests/support/documents.h"

static void
test_whole_schema (void)
{
  for (SwSectionKind kind = 0; kind < SW_SECTION_ANIM; kind++)
    {
      const SwSchema *schema = sw_stage_schema (kind);

      for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
        {
          gsize item_size = key->field.is_int ? sizeof (int) : sizeof (double);

          g_assert_true (g_str_has_suffix (key->help, "."));
          g_assert_cmpint (key->choices != NULL, ==, key->shape.kind == SW_KIND_CHOICE);
          if (key->field.size > 0)
            g_assert_cmpuint (key->field.size / item_size, ==,
                              MAX (key->shape.n_items, key->variant.n_items));
          for (guint i = 0; key->field.is_int && i < key->shape.n_items; i++)
            g_assert_true (sw_is_given (key->shape.fallback[i]));
        }
    }
}

static void
test_tuples (void)
{
  static const struct
  {
    const char *typed;
    double read[SW_N_ENGINES][2];
  } cases[] = {
    { "5, 9", { { 5, 9 }, { 5, 9 } } },       { "5 , 9", { { 5, 1 }, { 5, 1 } } },
    { "5px, 9", { { 5, 1 }, { 5, 9 } } },     { ", 9", { { 1, 9 }, { 1, 9 } } },
    { "0,8, 0", { { 0, 8 }, { 0, 8 } } },     { "O, 2", { { 1, 1 }, { 0, 2 } } },
    { "-5e-1", { { -0.5, 1 }, { -50, 1 } } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
      {
        g_autofree char *text = g_strconcat ("[BG]\ntype = n\ndelta = ", cases[i].typed, NULL);
        g_autoptr (SwStage) stage = test_stage_new (engine, text);

        g_assert_cmpfloat (stage->layers[0].delta[SW_X], ==, cases[i].read[engine][SW_X]);
        g_assert_cmpfloat (stage->layers[0].delta[SW_Y], ==, cases[i].read[engine][SW_Y]);
      }
}

static void
test_sections (void)
{
  const char *text = "[Camera]\ntension =\n[Camera]\ntension = 9\n[StageInfo ]\nzoffset = 1\n"
                     "[BG4]\n[bg a] x\n[BG b]\ntype = anim\nactionno = 3\n[Begin Action 003]\n"
                     "1,2,0,0,5,,AS128D64\nLoopstart\nInterpolate Scale\n1,3,0,0,5,h\n";
  g_autoptr (SwStage) mugen = test_stage_new (SW_ENGINE_MUGEN, text);
  g_autoptr (SwStage) ikemen = test_stage_new (SW_ENGINE_IKEMEN, text);
  const SwAnim *anim = mugen->layers[0].anim;

  g_assert_cmpint (mugen->camera.tension, ==, 0);
  g_assert_cmpint (ikemen->camera.tension, ==, 50);
  g_assert_cmpint (mugen->space.z_offset, ==, 190);
  g_assert_cmpuint (mugen->n_layers, ==, 1);
  g_assert_cmpuint (anim->loop_frame, ==, 1);
  g_assert_cmpfloat (sw_anim_get_frame (anim, 0)->blend.destination, ==, 64);
  g_assert_cmpuint (sw_anim_get_frame (anim, 1)->interpolate, ==, SW_INTERPOLATE_SCALE);
  g_assert_true (sw_anim_get_frame (anim, 1)->flip[SW_X]);
}

static void
test_controller_defaults (void)
{
  const char *text = "[BGCtrl a]\n[BGCtrlDef]\nlooptime = 60\nctrlid = 1, 2\n"
                     "[BGCtrl b]\ntime = 5\nctrlid = -1\n[BGCtrl c]\ntime = 5, 9, -1\n";
  g_autoptr (SwStage) mugen = test_stage_new (SW_ENGINE_MUGEN, text);
  g_autoptr (SwStage) ikemen = test_stage_new (SW_ENGINE_IKEMEN, text);

  g_assert_true (sw_targets_include (&mugen->controllers[0].targets, 7));
  g_assert_false (sw_targets_include (&ikemen->controllers[0].targets, 7));
  g_assert_false (sw_targets_include (&mugen->controllers[1].targets, 7));
  g_assert_true (sw_targets_include (&ikemen->controllers[1].targets, 7));
  g_assert_cmpint (mugen->controllers[1].end, ==, 5);
  g_assert_cmpint (mugen->controllers[1].loop_time, ==, 60);
  g_assert_cmpint (mugen->controllers[2].loop_time, ==, -1);
}

/* [StageInfo] has a yscale too, whose default is another. */
static void
test_set_in_language_section (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[en.Shadow]\n");

  sw_document_begin (document, "Set");
  sw_stage_set_number (document, SW_ENGINE_IKEMEN, test_section_id (document, "en.Shadow"),
                       "yscale", 1);
  sw_document_commit (document);
  assert_document_is (document, "[en.Shadow]\nyscale = 1\n");
}

static void
test_move_and_reread (void)
{
  g_autoptr (SwDocument) document = test_document_new (
      &sw_dialect_def, "[BG a]\nstart = 100.1, 2\n[BG b]\npositionlink = 1\n[Camera]\n");
  g_autoptr (SwStage) before
      = sw_stage_read (sw_document_get_text (document), SW_ENGINE_MUGEN, NULL);
  SwSectionId ids[] = { test_section_id (document, "BG a"), test_section_id (document, "BG b") };
  g_autoptr (GArray) movers = sw_stage_list_movers (before, ids, 2);

  sw_document_begin (document, "Move");
  sw_stage_move_layers (document, before, (SwSectionId *)movers->data, movers->len,
                        (double[]){ -100, 0 });
  sw_stage_ensure_settings (document, before, SW_SECTION_INFO);
  sw_document_commit (document);
  assert_document_is (document,
                      "[Info]\n[BG a]\nstart = 0.1, 2\n[BG b]\npositionlink = 1\n[Camera]\n");

  g_autoptr (SwStage) after
      = sw_stage_read (sw_document_get_text (document), SW_ENGINE_MUGEN, before);
  g_assert_cmpfloat (after->layers[0].start[SW_X], ==, 0.1f);
  g_assert_true (after->layers[1].section == before->layers[1].section);
}

static void
test_end_mark (void)
{
  const char *text = "[BG a]\ntype = n\nid = 1\x1a\nlayerno = 1\n[BG b]\ntype = n\n";
  g_autoptr (SwStage) mugen = test_stage_new (SW_ENGINE_MUGEN, text);
  g_autoptr (SwStage) again = sw_stage_read (mugen->text, SW_ENGINE_MUGEN, mugen);
  g_autoptr (SwStage) ikemen = test_stage_new (SW_ENGINE_IKEMEN, text);

  g_assert_cmpuint (again->n_layers, ==, 1);
  g_assert_cmpint (again->layers[0].id, ==, 1);
  g_assert_cmpint (again->layers[0].layer_no, ==, 0);
  g_assert_cmpuint (ikemen->n_layers, ==, 2);
  g_assert_cmpint (ikemen->layers[0].layer_no, ==, 1);
}

static void
test_scaled_defaults (void)
{
  g_autoptr (SwText) text = sw_text_new_utf8 (
      &sw_dialect_def, "[StageInfo]\nlocalcoord = 427, 240\n[PlayerInfo]\np2startx = 5\n");
  g_autoptr (SwStage) mugen = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
  g_autoptr (SwStage) ikemen = sw_stage_read (text, SW_ENGINE_IKEMEN, NULL);

  g_assert_cmpfloat (mugen->players.start[0][SW_X], ==, -70);
  g_assert_cmpfloat (ikemen->players.start[0][SW_X], ==, -93);
  g_assert_cmpfloat (ikemen->players.start[1][SW_X], ==, 5);
  g_assert_cmpfloat (ikemen->players.right_bound, ==, 1334.375);
  g_assert_cmpint (ikemen->bound.screen_left, ==, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/read/whole-schema", test_whole_schema);
  g_test_add_func ("/read/tuples", test_tuples);
  g_test_add_func ("/read/sections", test_sections);
  g_test_add_func ("/read/controller-defaults", test_controller_defaults);
  g_test_add_func ("/read/move-and-reread", test_move_and_reread);
  g_test_add_func ("/read/set-in-language-section", test_set_in_language_section);
  g_test_add_func ("/read/end-mark", test_end_mark);
  g_test_add_func ("/stage/scaled-defaults", test_scaled_defaults);
  return g_test_run ();
}
