#include "model/sprites/error.h"
#include "model/stage-editor/sprite-listing.h"
#include "model/stage-edits/import.h"
#include "tests/support/documents.h"
#include "tests/support/pictures.h"

typedef struct
{
  SwDocument *document;
  SwStage *stage;
} Fixture;

static void
fixture_clear (Fixture *fixture)
{
  if (sw_document_is_in_transaction (fixture->document))
    sw_document_commit (fixture->document);
  g_object_unref (fixture->document);
  sw_stage_unref (fixture->stage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

/* A transaction is open. The sprites are 1,0 and 2,0 and 9000,1. */
static Fixture
start (SwSffVersion version, const char *text)
{
  static const SwSpriteNumber numbers[] = { { 1, 0 }, { 2, 0 }, { 9000, 1 } };
  SwDocument *document = test_document_new (&sw_dialect_def, text);
  g_autoptr (SwSpriteBank) bank = sw_sprite_bank_new (version);

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_auto (SwSprite) sprite = test_picture ("..../.rg.");

      sprite.number = numbers[i];
      sw_sprite_bank_add (bank, &sprite);
    }
  sw_document_load_sprites (document, bank);
  sw_document_begin (document, "Edit");
  return (Fixture){ document,
                    sw_stage_read (sw_document_get_text (document), SW_ENGINE_MUGEN, NULL) };
}

static const SwSprite *
find (const Fixture *fixture, int group, int index)
{
  return sw_sprite_bank_find (sw_document_get_sprites (fixture->document),
                              (SwSpriteNumber){ group, index });
}

static void
test_renumbering_is_followed (void)
{
  const char *text = "[BG a]\ntype = normal\nSpriteNo=1,0 ; sky\n[Begin Action 1]\n1,  00, 1,0, 5 "
                     "; a\n2,0, 1,0, 5\n";
  g_auto (Fixture) f = start (SW_SFF_2_01, text);
  g_autoptr (GError) error = NULL;

  g_assert_false (sw_sprites_renumber (f.document, f.stage, 0, (SwSpriteNumber){ 2, 0 }, &error));
  g_assert_cmpstr (error->message, ==, "The number 2,0 is already in use");
  g_assert_false (sw_sprites_renumber (f.document, f.stage, 0, (SwSpriteNumber){ -1, 0 }, NULL));
  g_assert_true (sw_sprites_renumber (f.document, f.stage, 0, (SwSpriteNumber){ 40, 0 }, NULL));
  sw_document_commit (f.document);
  assert_document_is (f.document, "[BG a]\ntype = normal\nSpriteNo=40,0 ; sky\n[Begin Action "
                                  "1]\n40,  00, 1,0, 5 ; a\n2,0, 1,0, 5\n");
  g_assert_nonnull (find (&f, 40, 0));

  sw_document_undo (f.document);
  assert_document_is (f.document, text);
  g_assert_nonnull (find (&f, 1, 0));
  g_assert_false (sw_document_is_modified (f.document));
}

static void
test_trimming_keeps_place_and_pitch (void)
{
  g_auto (Fixture) f
      = start (SW_SFF_2_01,
               "[BG a]\ntype = normal\nspriteno = 1, 0\nmask = 1\ntile = 1, 0\ntilespacing = 5, 0\n"
               "[BG b]\ntype = parallax\nspriteno = 2, 0\nmask = 1\n");
  g_autoptr (GError) error = NULL;

  g_assert_true (sw_sprites_trim (f.document, f.stage, 0, NULL));
  assert_picture_is (find (&f, 1, 0), "rg");
  g_assert_cmpint (find (&f, 1, 0)->axis[SW_X], ==, -1);
  g_assert_cmpint (find (&f, 1, 0)->axis[SW_Y], ==, -1);

  g_autofree char *text = test_document_dup_bytes (f.document);
  g_assert_nonnull (strstr (text, "tilespacing = 7, 0\n"));
  g_assert_false (sw_sprites_trim (f.document, f.stage, 1, &error));
  g_assert_error (error, SW_SPRITE_ERROR, SW_SPRITE_ERROR_IN_USE);
}

static void
test_key_colour_masks_layers (void)
{
  g_auto (Fixture) f = start (SW_SFF_2_01, "[BG a]\ntype = normal\nspriteno = 1, 0\n");

  g_assert_true (sw_sprites_key_out (f.document, f.stage, 0, 1, 1, NULL));
  assert_picture_is (find (&f, 1, 0), "..../..g.");
  assert_document_is (f.document, "[BG a]\ntype = normal\nspriteno = 1, 0\nmask = 1\n");
}

static void
test_replacing_keeps_number_and_axis (void)
{
  g_auto (Fixture) f = start (SW_SFF_2_01, "");
  g_auto (SwSprite) picture = test_picture ("bk");

  g_assert_false (sw_sprites_set_axis (f.document, 1, (int[]){ 40000, 0 }, NULL));
  g_assert_true (sw_sprites_set_axis (f.document, 1, (int[]){ -5, 0 }, NULL));
  g_assert_true (sw_sprites_replace (f.document, f.stage, 1, &picture, NULL));
  assert_picture_is (find (&f, 2, 0), "bk");
  g_assert_cmpint (find (&f, 2, 0)->axis[SW_X], ==, -5);
}

static void
assert_search_finds (const Fixture *fixture, const char *search, guint index)
{
  g_autoptr (SwSpriteUsage) usage = sw_sprite_usage_new (fixture->stage);
  g_autoptr (GArray) indices = sw_sprite_listing_find (
      &(SwSpriteListing){ fixture->stage, sw_document_get_sprites (fixture->document), usage },
      search);

  g_assert_cmpmem (indices->data, indices->len * sizeof index, &index, sizeof index);
}

static void
test_search (void)
{
  g_auto (Fixture) f = start (SW_SFF_2_01, "[BG Far Hills]\ntype = normal\nspriteno = 2, 0\n");

  assert_search_finds (&f, "hills rgba", 1);
  assert_search_finds (&f, "unused", 0);
  assert_search_finds (&f, "9000, 1", 2);
}

static void
test_only_unused_sprites_go (void)
{
  g_auto (Fixture) f = start (SW_SFF_2_01, "[Begin Action 1]\n2,0, 0,0, 5\n");

  g_autoptr (SwSpriteUsage) usage = sw_sprite_usage_new (f.stage);
  g_assert_cmpuint (sw_sprites_delete_unused (f.document, usage), ==, 1);
  g_assert_null (find (&f, 1, 0));
  g_assert_nonnull (find (&f, 9000, 1));
}

static void
test_old_version_takes_what_fits (void)
{
  g_auto (Fixture) f = start (SW_SFF_1_01, "");
  g_auto (SwImport) import = sw_import_start (f.document, f.stage);
  g_autoptr (SwArtwork) crisp = test_picture_artwork ("7-3", "r.b");
  g_autoptr (SwArtwork) soft = test_picture_artwork ("smoke", "rh");
  g_autoptr (GError) error = NULL;

  g_assert_true (sw_import_sprites (&import, crisp, NULL));
  g_assert_nonnull (find (&f, 7, 3)->palette);
  assert_picture_is (find (&f, 7, 3), "r.b");
  g_assert_false (sw_import_sprites (&import, crisp, NULL));
  g_assert_false (sw_import_sprites (&import, soft, &error));
  g_assert_error (error, SW_SPRITE_ERROR, SW_SPRITE_ERROR_VERSION);
  g_assert_true (g_str_has_prefix (error->message, "smoke: "));
  sw_sprites_upgrade (f.document);
  g_assert_true (sw_import_sprites (&import, soft, NULL));
  assert_picture_is (find (&f, 0, 0), "rh");
}

static void
test_animation_takes_free_numbers (void)
{
  g_auto (Fixture) f = start (
      SW_SFF_2_01,
      "[BG a]\ntype = anim\nactionno = 1\n\n[Begin Action 1]\n0,0, 0,0, 5\n\n[BGCtrlDef c]\n");
  g_auto (SwImport) import = sw_import_start (f.document, f.stage);
  g_autoptr (SwArtwork) artwork = test_picture_artwork ("fi;re]", "r");
  g_auto (SwSprite) second = test_picture ("g");

  sw_artwork_add_frame (artwork, &second, 0.5);
  g_assert_cmpuint (sw_import_layer (&import, artwork, (double[]){ -4, 9 }, NULL), !=,
                    SW_NO_SECTION);
  assert_document_is (f.document,
                      "[BG a]\ntype = anim\nactionno = 1\n\n[Begin Action 1]\n0,0, 0,0, 5\n\n"
                      "[BG fi_re_]\ntype = anim\nactionno = 2\nstart = -4, 9\ndelta = 1, 1\n\n"
                      "[Begin Action 2]\n3, 0, 0, 0, 6\n3, 1, 0, 0, 30\n\n[BGCtrlDef c]\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sprites/renumbering-is-followed", test_renumbering_is_followed);
  g_test_add_func ("/sprites/trimming-keeps-place-and-pitch", test_trimming_keeps_place_and_pitch);
  g_test_add_func ("/sprites/key-colour-masks-layers", test_key_colour_masks_layers);
  g_test_add_func ("/sprites/only-unused-sprites-go", test_only_unused_sprites_go);
  g_test_add_func ("/sprites/old-version-takes-what-fits", test_old_version_takes_what_fits);
  g_test_add_func ("/sprites/animation-takes-free-numbers", test_animation_takes_free_numbers);
  g_test_add_func ("/sprites/replacing-keeps-number-and-axis",
                   test_replacing_keeps_number_and_axis);
  g_test_add_func ("/sprites/search", test_search);
  return g_test_run ();
}
