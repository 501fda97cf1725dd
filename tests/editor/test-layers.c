#include "model/stage-editor/layer-add.h"
#include "model/stage-editor/layer-type.h"
#include "model/stage-editor/stage-form.h"
#include "model/stage-edits/layer-clip.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/sprites.h"
#include "tests/support/editors.h"
#include "tests/support/pictures.h"

#define HEAD "[Info]\nmugenversion = 1.1\n\n"
#define STILL(name) "[BG " name "]\ntype = normal\nspriteno = 0, 0\n"
#define LINKED(name, start) STILL (name) "start = " start "\npositionlink = 1\n"
#define LEADER STILL ("a") "start = 10, 20\ndelta = 0.5, 0.25\n"
#define ANIMATED "[BG fire]\ntype = anim\nactionno = 5\n"

static SwDocument *
begin (SwStageEditor *editor)
{
  sw_document_begin (sw_stage_editor_get_document (editor), "Test");
  return sw_stage_editor_get_document (editor);
}

static SwLinkRepair
delete_layers (SwStageEditor *editor, const GArray *ids)
{
  SwLinkRepair repair = sw_layers_delete (begin (editor), sw_stage_editor_get_stage (editor), ids);

  sw_document_commit (sw_stage_editor_get_document (editor));
  return repair;
}

static GArray *
duplicate (SwStageEditor *editor, const GArray *ids)
{
  GArray *copies = sw_layers_duplicate (begin (editor), sw_stage_editor_get_stage (editor), ids);

  sw_document_commit (sw_stage_editor_get_document (editor));
  return copies;
}

static void
reorder (SwStageEditor *editor, const GArray *ids, SwLayerSlot slot)
{
  sw_layers_reorder (begin (editor), sw_stage_editor_get_stage (editor), ids, slot);
  sw_document_commit (sw_stage_editor_get_document (editor));
}

static void
step (SwStageEditor *editor, const char *names, gboolean forward, gboolean all_the_way)
{
  g_autoptr (GArray) ids = test_editor_list (editor, names);

  reorder (editor, ids,
           sw_slot_beyond (sw_stage_editor_get_stage (editor), ids, forward, all_the_way));
}

static SwLayerClip *
copy (SwStageEditor *editor, const char *names)
{
  g_autoptr (GArray) ids = test_editor_list (editor, names);

  return sw_layer_clip_new (sw_stage_editor_get_document (editor),
                            sw_stage_editor_get_stage (editor), ids);
}

static void
paste (SwStageEditor *editor, SwLayerClip *clip)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) ids = sw_layer_clip_paste (clip, begin (editor), stage,
                                                sw_layers_find_room (stage, NULL), &error);

  g_assert_no_error (error);
  sw_document_commit (sw_stage_editor_get_document (editor));
}

static void
test_duplicate (void)
{
  const char *text = HEAD "; the lamp\n" STILL ("lamp 2") "\n" STILL ("lamp 3");
  g_autoptr (SwStageEditor) editor = test_editor_new (SW_ENGINE_MUGEN, text);
  g_autoptr (GArray) ids = sw_ids_new ();

  g_array_append_val (ids, test_editor_get_layer (editor, "lamp 2")->section->id);

  g_autoptr (GArray) copies = duplicate (editor, ids);
  assert_editor_has (editor, "\n\n; the lamp\n" STILL ("lamp 4") "\n" STILL ("lamp 3"));
  delete_layers (editor, copies);
  assert_editor_is (editor, text);
}

static void
test_rename (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (SW_ENGINE_MUGEN, "[bg old] ; kept\n");
  SwSectionId id = sw_stage_editor_get_stage (editor)->layers[0].section->id;
  SwDocument *document = begin (editor);

  g_assert_false (sw_layer_rename (document, id, "a;b", NULL));
  g_assert_true (sw_layer_rename (document, id, " Pier ", NULL));
  assert_document_is (document, "[bg Pier] ; kept\n");
  g_assert_true (sw_layer_rename (document, id, "", NULL));
  assert_document_is (document, "[bg] ; kept\n");
}

static void
test_reorder (void)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (SW_ENGINE_MUGEN, HEAD STILL ("a") "\n" STILL ("b") "\n" STILL ("c"));

  step (editor, "a", FALSE, FALSE);
  g_assert_false (sw_document_is_modified (sw_stage_editor_get_document (editor)));
  step (editor, "a", TRUE, FALSE);
  assert_editor_is (editor, HEAD STILL ("b") "\n" STILL ("a") "\n" STILL ("c"));
  step (editor, "b a", TRUE, TRUE);
  assert_editor_is (editor, HEAD STILL ("c") "\n" STILL ("b") "\n" STILL ("a"));
  step (editor, "a", TRUE, FALSE);
  assert_editor_is (editor, HEAD STILL ("c") "\n" STILL ("b") "\n" STILL ("a") "layerno = 1\n");
  step (editor, "a", FALSE, FALSE);
  assert_editor_is (editor, HEAD STILL ("c") "\n" STILL ("b") "\n" STILL ("a") "layerno = 0\n");
}

static void
test_deleted_leader (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (engine, HEAD LEADER "\n" LINKED ("b", "1, 2") "\n" LINKED ("c", "5, 5"));
  g_autoptr (GArray) ids = test_editor_list (editor, "a");

  g_assert_cmpuint (delete_layers (editor, ids).n_rewritten, ==, 2);
  assert_editor_is (editor,
                    HEAD STILL ("b") "start = 11, 22\ndelta = 0.5, 0.25\n\n" LINKED ("c", "4, 3"));
}

static void
test_deleted_floor_carrier (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      engine, HEAD "[StageInfo]\nzoffsetlink = 4\n\n" STILL ("b") "\n" LEADER "id = 4\n");
  g_autoptr (GArray) ids = test_editor_list (editor, "a");

  g_assert_true (delete_layers (editor, ids).has_new_floor);
  assert_editor_has (
      editor,
      "4\n\n[BG floor link]\ntype = dummy\nid = 4\nstart = 10, 20\ndelta = 0.5, 0.25\n\n[BG b]");

  g_array_index (ids, SwSectionId, 0) = sw_stage_editor_get_stage (editor)->layers[0].section->id;
  g_assert_false (delete_layers (editor, ids).has_new_floor);
  g_assert_cmpuint (sw_stage_editor_get_stage (editor)->n_layers, ==, 1);
}

static void
test_scattered_layers (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      SW_ENGINE_MUGEN,
      HEAD STILL ("a") "\n" STILL ("b") "\n\n" STILL ("c") "\n; last\n" STILL ("d") "\n");
  g_autoptr (GArray) ids = test_editor_list (editor, "b d");

  step (editor, "b d", FALSE, TRUE);
  assert_editor_is (
      editor, HEAD STILL ("b") "\n; last\n" STILL ("d") "\n" STILL ("a") "\n" STILL ("c") "\n");
  sw_document_undo (sw_stage_editor_get_document (editor));
  delete_layers (editor, ids);
  assert_editor_is (editor, HEAD STILL ("a") "\n" STILL ("c") "\n");
}

static char *
make_random_stage (GRand *rand)
{
  static const char *const extras[] = {
    "positionlink = 1\n", "positionlink = 1\n", "delta = 0.3, 0.7\n", "velocity = 0.5, 1\n",
    "sin.x = 9, 40, 3\n", "sin.y = 4, 25\n",    "layerno = 1\n",      "id = 1\n",
  };
  GString *text = g_string_new (HEAD);

  g_string_append_printf (text, "[StageInfo]\nhires = %d\n", g_rand_boolean (rand));
  g_string_append_printf (text, "zoffsetlink = %d\n", g_rand_int_range (rand, -1, 2));
  for (int i = 0; i < 7; i++)
    {
      g_string_append_printf (text, STILL ("%d") "start = %d.5, %d\n", i,
                              g_rand_int_range (rand, -50, 50), g_rand_int_range (rand, 0, 99));
      for (guint k = 0; k < G_N_ELEMENTS (extras); k++)
        g_string_append (text, g_rand_int_range (rand, 0, 4) == 0 ? extras[k] : "");
    }
  if (g_rand_boolean (rand))
    g_string_append (text,
                     "[BGCtrlDef]\nctrlid = 1\n[BGCtrl]\ntype = SinX\ntime = 5\nvalue = 7, 30\n");
  return g_string_free (text, FALSE);
}

static SwPoint
locate (SwStageEditor *editor, SwSectionId id)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwView view = { { 37, -12, 1 }, 320, 240 };

  return sw_scene_locate (sw_stage_editor_get_scene (editor), 23, &view,
                          sw_stage_lookup_layer (stage, id) - stage->layers);
}

static double
locate_floor (SwStageEditor *editor)
{
  SwView view = { { 37, -12, 1 }, 320, 240 };

  return sw_scene_locate_player (sw_stage_editor_get_scene (editor), 23, &view, (SwPoint){ 0, 0 },
                                 NULL)
      .y;
}

static void
assert_at (SwStageEditor *editor, SwSectionId id, SwPoint place)
{
  g_assert_cmpfloat_with_epsilon (locate (editor, id).x, place.x, 1e-3);
  g_assert_cmpfloat_with_epsilon (locate (editor, id).y, place.y, 1e-3);
}

static void
edit_at_random (SwStageEditor *editor, GRand *rand, const GArray *ids)
{
  int choice = g_rand_int_range (rand, 0, 3);
  g_autoptr (GArray) copies = choice == 0 ? duplicate (editor, ids) : NULL;

  for (guint i = 0; copies && i < ids->len; i++)
    assert_at (editor, sw_ids_get (copies, i), locate (editor, sw_ids_get (ids, i)));
  if (choice == 1)
    delete_layers (editor, ids);
  if (choice == 2)
    reorder (editor, ids, (SwLayerSlot){ g_rand_boolean (rand), g_rand_int_range (rand, 0, 8) });
}

static void
test_no_layer_moves (SwEngine engine)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (int round = 0; round < 300; round++)
    {
      g_autofree char *text = make_random_stage (rand);
      g_autoptr (SwStageEditor) editor = test_editor_new (engine, text);
      g_autoptr (SwStage) before = sw_stage_ref (sw_stage_editor_get_stage (editor));
      g_autoptr (GArray) ids = sw_ids_new ();
      SwPoint places[7];
      double floor = locate_floor (editor);

      for (guint i = 0; i < G_N_ELEMENTS (places); i++)
        {
          places[i] = locate (editor, before->layers[i].section->id);
          if (g_rand_int_range (rand, 0, 4) == 0 || i == round % G_N_ELEMENTS (places))
            g_array_append_val (ids, before->layers[i].section->id);
        }
      edit_at_random (editor, rand, ids);
      g_assert_cmpfloat_with_epsilon (locate_floor (editor), floor, 1e-3);
      for (guint i = 0; i < G_N_ELEMENTS (places); i++)
        if (sw_stage_lookup_layer (sw_stage_editor_get_stage (editor),
                                   before->layers[i].section->id))
          assert_at (editor, before->layers[i].section->id, places[i]);

      sw_document_undo (sw_stage_editor_get_document (editor));
      assert_editor_is (editor, text);
    }
}

static void
test_paste_brings_anims (void)
{
  g_autoptr (SwStageEditor) from = test_editor_new (
      SW_ENGINE_MUGEN,
      HEAD LEADER "\n" ANIMATED "id = 3\npositionlink = 1\n\n[Begin Action 5]\n1,0, 0,0, 4\n");
  g_autoptr (SwStageEditor) to = test_editor_new (
      SW_ENGINE_MUGEN, HEAD ANIMATED "\n[Begin Action 5]\n0,0, 0,0, 9\n\n[BGCtrl]\nctrlid = 3\n");
  g_autoptr (SwLayerClip) clip = copy (from, "fire");

  paste (to, clip);
  paste (to, clip);
  assert_editor_has (to, "9\n\n[BG fire 2]\ntype = anim\nactionno = 1\nstart = 10, 20\n"
                         "delta = 0.5, 0.25\n\n[Begin Action 1]\n1,0, 0,0, 4\n\n[BG fire 3]\n");
  g_assert_cmpuint (sw_stage_editor_get_stage (to)->n_anims, ==, 2);
  g_assert_false (sw_document_has_sprite_edits (sw_stage_editor_get_document (to)));

  paste (from, clip);
  assert_editor_has (from, "[BG fire 2]\ntype = anim\nactionno = 5\nid = 3\n");
}

static void
test_paste_brings_sprites (void)
{
  g_autoptr (SwStageEditor) from = test_editor_new (SW_ENGINE_MUGEN, HEAD STILL ("a"));
  g_autoptr (SwStageEditor) to = test_editor_new (SW_ENGINE_MUGEN, HEAD STILL ("b"));
  g_autoptr (SwArtwork) art = test_picture_artwork ("art", "rg/b.");

  g_assert_true (sw_sprites_replace (begin (from), sw_stage_editor_get_stage (from), 0,
                                     sw_artwork_get_sprite (art, 0), NULL));
  sw_document_commit (sw_stage_editor_get_document (from));

  g_autoptr (SwLayerClip) clip = copy (from, "a");
  paste (to, clip);
  paste (to, clip);

  SwSpriteBank *bank = sw_stage_editor_get_sprites (to);
  const SwSprite *brought = sw_sprite_bank_find (bank, test_editor_get_layer (to, "a 2")->sprite);
  g_assert_cmpuint (sw_sprite_bank_count (bank), ==, 4);
  g_assert_cmpint (brought->axis[SW_Y], ==, 0);
  assert_picture_is (brought, "rg/b.");
  assert_editor_has (to, STILL ("b"));
}

static SwStageEditor *
open_encoded (const char *bytes, const char *charset)
{
  g_autoptr (SwText) text = sw_text_new (&sw_dialect_def, sw_slice (bytes), charset, NULL);
  g_autoptr (SwDocument) document = sw_document_new (text);

  return sw_stage_editor_new (document);
}

static void
test_paste_between_encodings (void)
{
  g_autoptr (SwStageEditor) japanese
      = open_encoded (HEAD "; \x8b\xf3\n[BG \x8b\xf3]\ntype = d\n", "CP932");
  g_autoptr (SwStageEditor) western = open_encoded ("[BGdef]\r\n", "CP1252");
  g_autoptr (SwStageEditor) unicode = open_encoded ("[BGdef]\n", "UTF-8");
  g_autoptr (SwLayerClip) clip = copy (japanese, "空");
  g_autoptr (SwLayerClip) typed = sw_layer_clip_new_from_text ("[BG café]\r\ntype = d\r\n");
  g_autofree char *text = sw_layer_clip_dup_text (clip);

  g_assert_cmpstr (text, ==, "; 空\n[BG 空]\ntype = d\n");
  g_assert_null (sw_layer_clip_new_from_text ("[BGCtrl]\nsome words"));
  paste (unicode, clip);
  assert_editor_is (unicode, "[BGdef]\n\n; 空\n[BG 空]\ntype = d\n");
  paste (western, clip);
  paste (western, typed);
  assert_editor_is (western,
                    "[BGdef]\r\n\r\n; ?\r\n[BG ?]\r\ntype = d\r\n\r\n[BG caf\xe9]\r\ntype = d\r\n");
}

static void
assert_type_change_keeps_place (SwStageEditor *editor, const char *name, SwLayerType type)
{
  g_autoptr (GArray) ids = test_editor_list (editor, name);
  SwLayerBounds before = test_editor_measure (editor, name);

  g_assert_true (sw_layers_set_type (editor, ids, type));

  SwLayerBounds after = test_editor_measure (editor, name);
  g_assert_cmpint (test_editor_get_layer (editor, name)->type, ==, type);
  g_assert_true (after.has_art);
  g_assert_cmpfloat_with_epsilon (after.corners[0].x, before.corners[0].x, 0.02);
  g_assert_cmpfloat_with_epsilon (after.corners[0].y, before.corners[0].y, 0.02);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      g_assert_cmpfloat_with_epsilon (after.size[axis], before.size[axis], 0.02);
      g_assert_cmpfloat_with_epsilon (fabs (after.step[axis]), fabs (before.step[axis]), 0.02);
    }
}

static void
test_types (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      engine, HEAD STILL ("gap") "start = 7, 9\ntile = 1, 3\ntilespacing = 10, 2\n\n" //
      STILL ("row") "start = 31, 50\ntile = 1, 0\n\n" ANIMATED
                    "tile = 2, 1\ntilespacing = 100\n\n" //
      LINKED ("tail", "3, 4") "\n[Begin Action 5]\n1,0, 8,-6, 4, H, A, 2,2\n");
  SwLayerBounds tail = test_editor_measure (editor, "tail");

  assert_type_change_keeps_place (editor, "gap", SW_LAYER_ANIM);
  assert_editor_has (editor,
                     "tilespacing = 50, 42\nactionno = 1\n\n[Begin Action 1]\n0, 0, 0, 0, -1\n");
  assert_type_change_keeps_place (editor, "gap", SW_LAYER_NORMAL);
  assert_editor_has (editor, "tilespacing = 10, 2\nspriteno = 0, 0\n");

  assert_type_change_keeps_place (editor, "row", SW_LAYER_PARALLAX);
  assert_editor_has (editor, "width = 40, 40\n");
  assert_type_change_keeps_place (editor, "row", SW_LAYER_ANIM);

  assert_type_change_keeps_place (editor, "fire", SW_LAYER_NORMAL);
  assert_editor_has (editor, "trans = addalpha\n");
  g_assert_cmpfloat (test_editor_measure (editor, "tail").axis.x, ==, tail.axis.x);
}

static void
test_type_says_what_it_cannot_keep (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      engine, HEAD STILL ("gaps") "tile = 1, 0\ntilespacing = 10, 0\n"
                                  "[BG floor]\ntype = parallax\nspriteno = 0, 0\nwidth = 40, 90\n");
  g_autoptr (GArray) gaps = test_editor_list (editor, "gaps");
  g_autoptr (GArray) floor = test_editor_list (editor, "floor");

  g_assert_false (sw_layers_set_type (editor, gaps, SW_LAYER_PARALLAX));
  g_assert_false (sw_layers_set_type (editor, floor, SW_LAYER_NORMAL));
  g_assert_true (sw_layers_set_type (editor, floor, SW_LAYER_DUMMY));
}

static void
test_still_keeps_frames_blend (SwEngine engine)
{
  g_autoptr (SwStageEditor) old
      = test_editor_new (engine, ANIMATED "trans = none\n[Begin Action 5]\n1,0, 0,0, 4, , S\n");

  assert_type_change_keeps_place (old, "fire", SW_LAYER_NORMAL);
  assert_editor_has (old, "trans = sub\n");
}

static void
test_type_from_inspector (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (SW_ENGINE_MUGEN, HEAD STILL ("a"));

  test_editor_select (editor, "a");

  g_autoptr (SwForm) form = sw_stage_form_new (editor);
  g_assert_true (
      sw_form_set_text (form, sw_stage_key (SW_SECTION_LAYER, "type"), "parallax", NULL));
  assert_editor_is (editor, HEAD "[BG a]\ntype = parallax\nspriteno = 0, 0\nxscale = 1, 1\n");
  g_assert_true (sw_form_set_text (form, sw_stage_key (SW_SECTION_LAYER, "type"), "normal", NULL));
  assert_editor_is (editor, HEAD STILL ("a"));
}

static void
test_inspector_shows_defaults_in_force (void)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (SW_ENGINE_MUGEN, HEAD STILL ("a") "trans = addalpha\n");

  test_editor_select (editor, "a");

  g_autoptr (SwForm) form = sw_stage_form_new (editor);
  g_assert_cmpfloat (sw_form_read (form, sw_stage_key (SW_SECTION_LAYER, "mask")).value.items[0],
                     ==, 1);
  sw_form_set_item (form, sw_stage_key (SW_SECTION_LAYER, "alpha"), 1, 100);
  assert_editor_has (editor, "alpha = 256, 100\n");
}

static void
test_add_and_tile (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      engine, HEAD ANIMATED "layerno = 1\n\n[Begin Action 5]\n1,0, 0,0, 4\n\n" STILL ("a"));
  g_autoptr (GArray) ids = test_editor_list (editor, "fire");

  sw_layers_set_tiled (editor, ids, SW_X, TRUE);
  assert_editor_has (editor, "tile = 1, 0\ntilespacing = 40, 0\n");
  sw_layers_add_sprites (editor, &(SwSpriteNumber){ 1, 0 }, 1);
  assert_editor_has (editor, "4\n\n[BG 1-0]\ntype = normal\nspriteno = 1, 0\nstart = -20, 100\n"
                             "delta = 1, 1\nmask = 1\nlayerno = 1\n\n[BG a]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layers/duplicate", test_duplicate);
  g_test_add_func ("/layers/rename", test_rename);
  g_test_add_func ("/layers/reorder", test_reorder);
  test_add_for_engines ("/layers/deleted-leader", test_deleted_leader);
  test_add_for_engines ("/layers/no-layer-moves", test_no_layer_moves);
  g_test_add_func ("/layers/paste-brings-actions", test_paste_brings_anims);
  g_test_add_func ("/layers/paste-brings-sprites", test_paste_brings_sprites);
  g_test_add_func ("/layers/paste-between-encodings", test_paste_between_encodings);
  test_add_for_engines ("/layers/deleted-floor-carrier", test_deleted_floor_carrier);
  g_test_add_func ("/layers/scattered-layers", test_scattered_layers);
  test_add_for_engines ("/layers/types", test_types);
  test_add_for_engines ("/layers/type-says-what-it-cannot-keep",
                        test_type_says_what_it_cannot_keep);
  test_add_for_engines ("/layers/still-keeps-frames-blend", test_still_keeps_frames_blend);
  g_test_add_func ("/layers/type-from-inspector", test_type_from_inspector);
  g_test_add_func ("/layers/inspector-shows-defaults-in-force",
                   test_inspector_shows_defaults_in_force);
  test_add_for_engines ("/layers/add-and-tile", test_add_and_tile);
  return g_test_run ();
}
