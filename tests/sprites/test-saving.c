#include <glib/gstdio.h>
#include <unistd.h>

#include "io/disk/replacement.h"
#include "io/files/stage-file.h"
#include "io/files/stage-save.h"
#include "io/sff/sff.h"
#include "model/stage-edits/new-stage.h"
#include "model/stage-edits/sprites.h"
#include "model/text/address.h"
#include "tests/support/documents.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"

static SwDocument *
make_saved_stage (const char *path)
{
  g_autoptr (GPtrArray) artworks = sw_artworks_new ();
  SwDocument *document = sw_new_stage ("pier", (SwStageSize){ 64, 64 }, artworks, NULL);

  g_assert_true (sw_stage_save (document, NULL, path, NULL));
  return document;
}

static void
edit_both (SwDocument *document)
{
  sw_document_begin (document, "Edit");
  sw_sprites_set_axis (document, 0, (int[]){ 7, 7 }, NULL);
  sw_address_set (document, "Camera", "tension", "777", NULL);
  sw_document_commit (document);
}

/* Opens the stage as the program does. */
static void
assert_edited (const char *path, gboolean expected)
{
  g_autoptr (SwText) text = sw_stage_file_load (path, NULL);
  g_autoptr (SwStage) stage = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
  g_autofree char *sprites = sw_stage_file_find_sprites (path, stage, NULL);
  g_autoptr (SwSpriteBank) bank = sw_sff_load (sprites, NULL);

  g_assert_cmpint (stage->camera.tension == 777, ==, expected);
  g_assert_cmpint (sw_sprite_bank_get (bank, 0)->axis[SW_X] == 7, ==, expected);
}

static void
test_unedited_sprites_stay (void)
{
  g_autofree char *path = test_path ("a/pier.def"), *sprites = test_path ("a/pier.sff");
  g_autoptr (SwDocument) document = make_saved_stage (path);
  GStatBuf before, after;

  g_stat (sprites, &before);
  g_assert_true (sw_stage_save (document, path, path, NULL));
  g_stat (sprites, &after);
  g_assert_cmpuint (before.st_ino, ==, after.st_ino);
}

static void
test_both_or_neither (void)
{
  g_autofree char *path = test_path ("a/pier.def"), *sprites = test_path ("a/pier.sff");
  g_autoptr (SwDocument) document = make_saved_stage (path);
  const char *const locked[] = { path, sprites };
  GStatBuf status;

  edit_both (document);
  for (guint i = 0; i < G_N_ELEMENTS (locked); i++)
    {
      g_chmod (locked[i], 0444);
      g_assert_false (sw_stage_save (document, path, path, NULL));
      g_assert_true (sw_document_is_modified (document));
      assert_edited (path, FALSE);
      g_assert_cmpuint (test_count_files_beside (path), ==, 2);
      g_chmod (locked[i], 0640);
    }
  g_assert_true (sw_stage_save (document, path, path, NULL));
  assert_edited (path, TRUE);
  g_assert_cmpuint (test_count_files_beside (path), ==, 2);
  g_stat (sprites, &status);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
test_links_survive (void)
{
  g_autofree char *path = test_path ("a/pier.def"), *sprites = test_path ("a/pier.sff");
  g_autofree char *real = test_path ("b/real.sff");
  g_autoptr (SwDocument) document = make_saved_stage (path);

  g_assert_no_errno (g_rename (sprites, real));
  g_assert_no_errno (symlink ("../b/real.sff", sprites));
  edit_both (document);
  g_assert_true (sw_stage_save (document, path, path, NULL));
  g_assert_true (g_file_test (sprites, G_FILE_TEST_IS_SYMLINK));
  assert_edited (path, TRUE);
}

static void
test_save_as_spares_other_files (void)
{
  g_autofree char *path = test_path ("a/pier.def"), *copy = test_path ("a/night.def");
  g_autofree char *other = test_write_file ("a/Night.sff", "someone else's");
  g_autofree char *far = test_path ("b/far.def");
  g_autoptr (SwDocument) document = make_saved_stage (path);

  edit_both (document);
  g_assert_true (sw_stage_save (document, path, copy, NULL));
  g_assert_true (sw_stage_save (document, copy, far, NULL));
  assert_edited (path, FALSE);
  assert_edited (copy, TRUE);
  assert_edited (far, TRUE);

  g_autofree char *kept = test_read_file (other);
  g_assert_cmpstr (kept, ==, "someone else's");
}

static void
test_changed_spr_spares_that_file (void)
{
  g_autofree char *path = test_path ("a/pier.def"), *other = test_path ("a/other.def");
  g_autoptr (SwDocument) document = make_saved_stage (path);

  g_object_unref (make_saved_stage (other));
  edit_both (document);
  sw_document_begin (document, "Edit");
  sw_address_set (document, "BGdef", "spr", "other.sff", NULL);
  sw_document_commit (document);
  g_assert_true (sw_stage_save (document, path, path, NULL));
  assert_edited (path, TRUE);
  assert_edited (other, FALSE);
}

/* What a crash leaves between the two renames: the new DEF, and the new SFF still hidden. */
static void
test_cut_off_save_is_completed (void)
{
  g_autofree char *path = test_path ("a/pier.def"), *sprites = test_path ("a/pier.sff");
  g_autofree char *name
      = g_strdup_printf ("a/.%08x%08x.saving", g_str_hash ("pier.sff"), g_str_hash ("pier.def"));
  g_autofree char *hidden = test_path (name);
  g_autoptr (SwDocument) document = make_saved_stage (path);
  g_autoptr (GBytes) text = NULL;

  edit_both (document);
  text = sw_text_to_bytes (sw_document_get_text (document));
  g_assert_true (sw_sff_save (hidden, sw_document_get_sprites (document), NULL));
  g_assert_true (sw_file_write (path, text, NULL));
  assert_edited (path, TRUE);
  g_assert_cmpuint (test_count_files_beside (sprites), ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/saving/unedited-sprites-stay", test_unedited_sprites_stay);
  g_test_add_func ("/saving/both-or-neither", test_both_or_neither);
  g_test_add_func ("/saving/links-survive", test_links_survive);
  g_test_add_func ("/saving/save-as-spares-other-files", test_save_as_spares_other_files);
  g_test_add_func ("/saving/cut-off-save-is-completed", test_cut_off_save_is_completed);
  g_test_add_func ("/saving/changed-spr-spares-that-file", test_changed_spr_spares_that_file);
  return g_test_run ();
}
