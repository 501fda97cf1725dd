#include <glib/gstdio.h>

#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/stage-edits/sprites.h"
#include "model/text/address.h"
#include "tests/support/documents.h"
#include "tests/support/files.h"
#include "tests/support/open-stage.h"
#include "tests/support/scratch.h"

#define FIRST TEST_BLOCKS_HEAD TEST_LAYER ("0")
#define NUDGED TEST_BLOCKS_HEAD TEST_LAYER ("1")
#define NAMING(sff, x) "[Info]\nmugenversion = 1.1\n\n[BGdef]\nspr = " sff "\n\n" TEST_LAYER (x)

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *bytes = test_read_file (path);

  g_assert_cmpstr (bytes, ==, expected);
}

static SwFileStamp
stamp (const char *name)
{
  g_autofree char *path = test_path (name);

  return sw_file_get_stamp (path);
}

static void
assert_conflicts (SwOpenFile *file, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) names = g_string_new (NULL);

  g_assert_false (test_save (file, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  for (char **path = sw_open_file_get_status (file).conflicts; path && *path; path++)
    {
      g_autofree char *name = g_path_get_basename (*path);

      g_string_append_printf (names, "%s;", name);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
assert_readable (SwSpriteBank *bank, guint count)
{
  g_assert_cmpuint (sw_sprite_bank_count (bank), ==, count);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GError) error = NULL;

      g_free (sw_bitmap_dup_pixels (sw_sprite_bank_get (bank, i)->bitmap, &error));
      g_assert_no_error (error);
    }
}

static void
test_variant_gets_own_sprites (void)
{
  g_autofree char *day = test_blocks_write_stage (TEST_LAYER ("0")),
                  *night = test_path ("night.def");
  SwOpenFile *file = test_open_stage (day);
  SwFileStamp before = stamp ("blocks.sff");

  g_assert_true (test_save (file, night, NULL));
  assert_holds (night, FIRST);
  for (int axis = 5; axis <= 6; axis++)
    {
      test_set_axis (file, 0, axis);
      g_assert_true (test_save (file, NULL, NULL));
      assert_holds (night, NAMING ("night.sff", "0"));
      test_assert_axis (night, 0, axis);
    }

  /* Also what Undo brings back belongs to the variant. */
  while (sw_document_undo (sw_open_file_get_document (file)))
    continue;
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (night, NAMING ("night.sff", "0"));
  test_assert_axis (night, 0, 0);
  g_assert_true (sw_file_stamp_equal (before, stamp ("blocks.sff")));
  g_assert_cmpuint (test_count_files_beside (day), ==, 4);
  test_close_file (file);
}

static void
test_shared_sprites (gconstpointer answer)
{
  SwSharing sharing = GPOINTER_TO_INT (answer);
  g_autofree char *other = test_blocks_write_stage ("[BG green]\nspriteno = 1, 0\n");
  g_autofree char *path = test_write_file ("mine.def", NAMING ("BLOCKS.sff", "0"));
  SwOpenFile *file = test_open_stage (path);
  SwDocument *document = sw_open_file_get_document (file);
  SwStageEditor *editor = sw_open_stage_get_editor (SW_OPEN_STAGE (file));
  g_autoptr (GError) error = NULL;

  test_nudge (file);
  g_assert_true (test_save (file, NULL, NULL));
  test_loop_until (sw_stage_editor_get_sharers (editor));
  sw_document_begin (document, "Remove");
  g_assert_cmpuint (sw_sprites_delete_unused (document, sw_stage_editor_get_sprite_usage (editor)),
                    ==, 1);
  sw_document_commit (document);
  g_assert_nonnull (sw_sprite_bank_find (test_get_sprites (file), (SwSpriteNumber){ 1, 0 }));

  test_set_axis (file, 0, 5);
  g_assert_false (test_save (file, NULL, &error));
  g_assert_error (error, SW_SAVE_ERROR, SW_SAVE_ERROR_SHARED);
  test_assert_axis (other, 0, 0);

  sw_open_stage_set_sharing (SW_OPEN_STAGE (file), sharing);
  for (int axis = 6; axis <= 7; axis++)
    {
      test_set_axis (file, 0, axis);
      g_assert_true (test_save (file, NULL, NULL));
      test_assert_axis (path, 0, axis);
      test_assert_axis (other, 0, sharing == SW_SHARING_CHANGE_ALL ? axis : 0);
    }
  g_assert_cmpuint (test_count_files_beside (path), ==, sharing == SW_SHARING_CHANGE_ALL ? 3 : 4);
  test_close_file (file);
}

static void
test_sharer_that_comes_later (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);
  g_autoptr (GError) error = NULL;

  test_loop_until (!sw_tasks_are_running ());
  g_free (test_write_file ("intro.DEF", "[SceneDef]\nspr = blocks.sff\n"));
  test_set_axis (file, 0, 5);
  g_assert_false (test_save (file, NULL, &error));
  g_assert_error (error, SW_SAVE_ERROR, SW_SAVE_ERROR_SHARED);
  test_close_file (file);
}

static void
test_sprites_arrive_late (gconstpointer name)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);
  g_autofree char *expected = g_strconcat (name, ";", NULL);
  SwOpenFile *file = test_open_stage (path);

  test_import (file, 7);
  test_write_blocks (name, 3, FALSE);
  assert_conflicts (file, expected);
  test_assert_axis (path, 2, 3);

  g_assert_true (sw_open_file_reload (file, "Reload", NULL));
  assert_readable (test_get_sprites (file), 3);

  /* The one picture was never part of that file, and does not replace it. */
  sw_document_undo (sw_open_file_get_document (file));
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NAMING ("blocks-2.sff", "0"));
  test_close_file (file);
}

static void
test_awaited_sprites_are_loaded (void)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);
  SwOpenFile *file = test_open_stage (path);

  g_assert_error (sw_open_stage_get_sprites_error (SW_OPEN_STAGE (file)), G_IO_ERROR,
                  G_IO_ERROR_NOT_FOUND);
  test_write_blocks ("BLOCKS.SFF", 3, FALSE);
  test_loop_until (test_get_sprites (file));
  g_assert_null (sw_open_stage_get_sprites_error (SW_OPEN_STAGE (file)));
  g_assert_false (sw_document_is_modified (sw_open_file_get_document (file)));
  test_close_file (file);
}

static void
test_unreadable_sprites_are_spared (void)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);
  g_autofree char *sff = test_write_file ("blocks.sff", "cut short");
  SwOpenFile *file = test_open_stage (path);

  test_import (file, 7);
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (sff, "cut short");
  assert_holds (path, NAMING ("blocks-2.sff", "0"));
  test_close_file (file);
}

static void
test_undo_after_save_as (gconstpointer is_large)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST), *copy = test_path ("b/copy.def");
  g_autofree char *old_sff = test_path ("blocks.sff");

  test_write_blocks ("blocks.sff", 3, GPOINTER_TO_INT (is_large));

  SwOpenFile *file = test_open_stage (path);

  test_nudge (file);
  g_assert_true (test_save (file, copy, NULL));
  assert_holds (copy, NAMING ("copy.sff", "1"));
  g_assert_cmpint (stamp ("b/copy.sff").size, ==, stamp ("blocks.sff").size);
  g_assert_no_errno (g_remove (old_sff));

  g_assert_true (sw_document_undo (sw_open_file_get_document (file)));
  assert_readable (test_get_sprites (file), 3);
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (copy, NAMING ("copy.sff", "0"));
  test_assert_axis (copy, 2, 3);
  g_assert_false (sw_document_undo (sw_open_file_get_document (file)));
  test_close_file (file);
}

static void
test_copy_is_named_for_both_engines (void)
{
  g_autofree char *path = test_blocks_write_stage ("[en.BGdef]\nspr = blocks.sff\n");
  g_autofree char *copy = test_path ("b/copy.def");
  SwOpenFile *file = test_open_stage (path);

  g_assert_true (test_save (file, copy, NULL));
  assert_holds (copy, "[Info]\nmugenversion = 1.1\n\n[BGdef]\nspr = copy.sff\n\n"
                      "[en.BGdef]\nspr = copy.sff\n");
  g_assert_false (sw_document_is_modified (sw_open_file_get_document (file)));
  test_close_file (file);
}

static void
test_save_as_spares_other_files (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  g_autofree char *night = test_path ("night.def"), *distant = test_path ("b/blocks.def");
  g_autofree char *other = test_write_file ("Night.sff", "someone’s");
  g_autofree char *namesake = test_write_file ("b/blocks.sff", "someone else’s");
  SwOpenFile *file = test_open_stage (path);

  test_set_axis (file, 0, 5);
  g_assert_true (test_save (file, night, NULL));
  g_assert_true (test_save (file, distant, NULL));
  test_assert_axis (path, 0, 0);
  test_assert_axis (night, 0, 5);
  test_assert_axis (distant, 0, 5);
  assert_holds (other, "someone’s");
  assert_holds (namesake, "someone else’s");
  test_close_file (file);
}

static void
set_spr (SwOpenFile *file, const char *spr)
{
  SwDocument *document = sw_open_file_get_document (file);

  sw_document_begin (document, "Name");
  sw_address_set (document, "BGdef", "spr", spr, NULL);
  sw_document_commit (document);
}

static void
test_other_spr_is_spared (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);
  SwDocument *document = sw_open_file_get_document (file);

  test_write_blocks ("other.sff", 3, FALSE);
  test_set_axis (file, 0, 5);
  g_assert_true (test_save (file, NULL, NULL));
  set_spr (file, "other.sff");
  g_assert_cmpint (sw_sprite_bank_get (test_get_sprites (file), 2)->axis[SW_X], ==, 3);
  test_set_axis (file, 1, 6);
  g_assert_true (test_save (file, NULL, NULL));

  /* This leaves the first file's sprites under the second's name. */
  SwFileStamp before = stamp ("other.sff");

  while (sw_document_undo (document))
    continue;
  sw_document_redo (document);
  sw_document_redo (document);
  g_assert_true (test_save (file, NULL, NULL));
  g_assert_true (sw_file_stamp_equal (before, stamp ("other.sff")));
  test_assert_axis (path, 0, 5);
  test_close_file (file);
}

static void
test_conflicts_are_named (gconstpointer is_large)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);

  test_write_blocks ("blocks.sff", 0, GPOINTER_TO_INT (is_large));

  SwOpenFile *file = test_open_stage (path);

  test_nudge (file);
  test_import (file, 7);
  g_free (test_write_file ("blocks.def", FIRST "; theirs\n"));
  assert_conflicts (file, "blocks.def;");

  /* The answer covers only what was named. */
  sw_open_file_allow_overwrite (file);
  test_write_blocks ("blocks.sff", 3, GPOINTER_TO_INT (is_large));
  assert_conflicts (file, "blocks.def;blocks.sff;");
  assert_holds (path, FIRST "; theirs\n");
  test_assert_axis (path, 2, 3);
  assert_readable (test_get_sprites (file), 4);

  sw_open_file_allow_overwrite (file);
  g_assert_true (test_save (file, NULL, NULL));
  g_assert_null (sw_open_file_get_status (file).conflicts);
  assert_holds (path, NUDGED);
  test_assert_axis (path, 2, 0);

  g_autoptr (SwSpriteBank) saved = test_load_sprites (path);

  assert_readable (saved, 4);
  test_close_file (file);
}

static void
test_unedited_sprites_are_not_overwritten (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);

  test_nudge (file);
  g_free (test_write_file ("blocks.def", FIRST "; theirs\n"));
  test_write_blocks ("blocks.sff", 3, FALSE);
  assert_conflicts (file, "blocks.def;");
  sw_open_file_allow_overwrite (file);
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NUDGED);
  test_assert_axis (path, 2, 3);
  test_close_file (file);
}

static void
test_same_bytes_are_no_conflict (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);

  test_set_axis (file, 0, 5);
  g_free (test_blocks_write_stage (TEST_LAYER ("0")));
  g_assert_true (test_save (file, NULL, NULL));
  test_assert_axis (path, 0, 5);
  test_close_file (file);
}

static void
test_editing_goes_on (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0")), *copy = test_path ("b/c.def");
  SwOpenFile *file = test_open_stage (path);
  SwDocument *document = sw_open_file_get_document (file);

  test_set_axis (file, 0, 5);
  sw_open_file_save (file, copy, NULL, NULL);
  test_nudge (file);
  test_set_axis (file, 0, 6);
  test_loop_until (!sw_open_file_get_status (file).is_saving);
  assert_holds (copy, NAMING ("c.sff", "0"));
  test_assert_axis (copy, 0, 5);
  assert_document_is (document, NAMING ("c.sff", "1"));

  sw_document_undo (document);
  g_assert_true (sw_document_is_modified (document));
  sw_document_undo (document);
  g_assert_false (sw_document_is_modified (document));

  sw_document_redo (document);
  sw_open_file_save (file, NULL, NULL, NULL);
  sw_document_redo (document);
  g_assert_true (test_save (file, NULL, NULL));
  test_assert_axis (copy, 0, 6);
  g_assert_cmpuint (test_count_files_beside (copy), ==, 2);
  test_close_file (file);
}

static void
test_save_outlives_the_file (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);

  test_nudge (file);
  sw_open_file_save (file, NULL, NULL, NULL);
  test_close_file (file);
  assert_holds (path, NUDGED);
}

static void
test_large_file_is_left_alone (void)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);

  test_write_blocks ("blocks.sff", 0, TRUE);

  SwOpenFile *file = test_open_stage (path);
  SwFileStamp before = stamp ("blocks.sff");
  g_autoptr (SwSpriteBank) bank = g_object_ref (test_get_sprites (file));

  test_nudge (file);
  g_assert_true (test_save (file, NULL, NULL));
  g_assert_true (sw_file_stamp_equal (before, stamp ("blocks.sff")));

  /* Its sprites go with it, and the text can still be saved. */
  g_autofree char *sff = test_path ("blocks.sff");

  g_assert_true (test_get_sprites (file) == bank);
  g_assert_no_errno (g_remove (sff));
  test_loop_until (!test_get_sprites (file));
  g_assert_true (test_save (file, NULL, NULL));
  test_close_file (file);
}

static void
test_deleted_sprites_are_written_again (void)
{
  g_autofree char *path = test_write_file ("blocks.def", NAMING ("art/a.sff", "0"));
  g_autofree char *sff = test_path ("art/a.sff");

  test_write_blocks ("art/a.sff", 3, FALSE);

  SwOpenFile *file = test_open_stage (path);

  g_assert_no_errno (g_remove (sff));
  test_loop_until (sw_open_file_get_status (file).lost);
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NAMING ("art/a.sff", "0"));
  test_assert_axis (path, 2, 3);
  g_assert_null (sw_open_file_get_status (file).lost);
  test_close_file (file);
}

static void
test_only_copy_outlasts_another_spr (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  g_autofree char *sff = test_path ("blocks.sff"), *moved = test_path ("moved.sff");
  SwOpenFile *file = test_open_stage (path);
  g_autoptr (SwSpriteBank) bank = g_object_ref (test_get_sprites (file));

  test_write_blocks ("other.sff", 3, FALSE);
  g_assert_no_errno (g_rename (sff, moved));
  test_loop_until (sw_open_file_get_status (file).lost);
  set_spr (file, "nowhere.sff");
  set_spr (file, "other.sff");
  g_assert_true (test_get_sprites (file) == bank);

  set_spr (file, "moved.sff");
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NAMING ("moved.sff", "0"));
  g_assert_cmpuint (test_count_files_beside (path), ==, 3);
  test_close_file (file);
}

static void
test_both_or_neither (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0")),
                  *sff = test_path ("blocks.sff");
  const char *const locked[] = { path, sff };
  SwOpenFile *file = test_open_stage (path);

  test_nudge (file);
  test_set_axis (file, 0, 5);
  for (guint i = 0; i < G_N_ELEMENTS (locked); i++)
    {
      g_chmod (locked[i], 0444);
      g_assert_false (test_save (file, NULL, NULL));
      g_assert_true (sw_document_is_modified (sw_open_file_get_document (file)));
      assert_holds (path, FIRST);
      test_assert_axis (path, 0, 0);
      g_assert_cmpuint (test_count_files_beside (path), ==, 2);
      g_chmod (locked[i], 0640);
    }
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NUDGED);
  test_assert_axis (path, 0, 5);
  g_assert_cmpuint (test_count_files_beside (path), ==, 2);
  test_close_file (file);
}

/* What a crash leaves between the two renames: the new DEF, and the new SFF still hidden. */
static void
test_cut_off_save_is_completed (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("1"));
  g_autofree char *hidden
      = g_strdup_printf (".%08x%08x.saving", g_str_hash ("blocks.sff"), g_str_hash ("blocks.def"));

  test_write_blocks (hidden, 3, FALSE);

  SwOpenFile *file = test_open_stage (path);

  g_assert_cmpint (sw_sprite_bank_get (test_get_sprites (file), 2)->axis[SW_X], ==, 3);
  g_assert_cmpuint (test_count_files_beside (path), ==, 2);
  test_close_file (file);
}

static void
test_new_stage_replaces_only_its_own (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, NUDGED);
  g_autoptr (SwSpriteBank) bank = test_blocks_new ();

  sw_document_load_sprites (document, bank);
  test_write_blocks ("blocks.sff", 3, FALSE);
  g_assert_true (sw_save_new_stage (document, path, NULL));
  assert_holds (path, NUDGED);
  test_assert_axis (path, 2, 0);

  g_autofree char *other = test_write_file ("other.def", FIRST);

  test_write_blocks ("blocks.sff", 3, FALSE);
  g_assert_true (sw_save_new_stage (document, path, NULL));
  test_assert_axis (path, 2, 0);
  test_assert_axis (other, 2, 3);
}

static void
delete_first_sprite (SwOpenFile *file)
{
  SwDocument *document = sw_open_file_get_document (file);

  sw_document_begin (document, "Delete");
  sw_sprites_delete (document, (guint[]){ 0 }, 1);
  sw_document_commit (document);
}

static void
test_load_theirs_can_be_undone (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);
  SwDocument *document = sw_open_file_get_document (file);

  /* This leaves the only copy of a sprite in the window, and no step that changed the sprites. */
  delete_first_sprite (file);
  g_assert_true (test_save (file, NULL, NULL));
  sw_document_undo (document);
  test_nudge (file);

  g_assert_true (sw_open_file_reload (file, "Reload", NULL));
  assert_readable (test_get_sprites (file), 2);
  sw_document_undo (document);
  assert_readable (test_get_sprites (file), 3);
  test_close_file (file);
}

static void
test_deleted_sprites_outlast_a_reload (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0")),
                  *sff = test_path ("blocks.sff");
  SwOpenFile *file = test_open_stage (path);

  g_assert_no_errno (g_remove (sff));
  test_loop_until (sw_open_file_get_status (file).lost);
  g_free (test_write_file ("blocks.def", NUDGED));
  test_loop_until (sw_document_get_undo_label (sw_open_file_get_document (file)));
  assert_readable (test_get_sprites (file), 3);
  g_assert_true (sw_document_is_modified (sw_open_file_get_document (file)));
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NUDGED);
  test_assert_axis (path, 0, 0);
  test_close_file (file);
}

static void
test_agreement_lapses (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0"));
  SwOpenFile *file = test_open_stage (path);

  test_nudge (file);
  g_free (test_write_file ("blocks.def", FIRST "; theirs\n"));
  assert_conflicts (file, "blocks.def;");
  sw_open_file_allow_overwrite (file);
  g_free (test_write_file ("blocks.def", FIRST));
  test_loop_until (!sw_open_file_get_status (file).conflicts);
  g_assert_true (test_save (file, NULL, NULL));
  assert_holds (path, NUDGED);
  test_close_file (file);
}

static void
test_spr_typed_during_a_save (void)
{
  g_autofree char *path = test_blocks_write_stage (TEST_LAYER ("0")), *copy = test_path ("b/c.def");
  SwOpenFile *file = test_open_stage (path);

  sw_open_file_save (file, copy, NULL, NULL);
  set_spr (file, "other.sff");
  test_loop_until (!sw_open_file_get_status (file).is_saving);
  assert_document_is (sw_open_file_get_document (file), NAMING ("other.sff", "0"));
  test_close_file (file);
}

static void
test_saved_stage_shows_its_sprites (void)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);
  SwOpenFile *file = test_open_stage (path);

  test_import (file, 7);
  test_write_blocks ("blocks.sff", 3, FALSE);
  g_assert_true (sw_open_file_reload (file, "Reload", NULL));
  while (sw_document_undo (sw_open_file_get_document (file)))
    continue;
  g_assert_true (test_save (file, NULL, NULL));
  assert_readable (test_get_sprites (file), 3);
  test_close_file (file);
}

static void
test_undo_past_a_large_reload (gconstpointer is_undone)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);

  test_write_blocks ("blocks.sff", 0, TRUE);

  SwOpenFile *file = test_open_stage (path);
  SwDocument *document = sw_open_file_get_document (file);

  test_nudge (file);
  test_import (file, 7);
  if (is_undone)
    sw_document_undo (document);
  test_write_blocks ("blocks.sff", 3, TRUE);
  test_loop_until (g_strcmp0 (sw_document_get_undo_label (document), "Reload") == 0
                   && !g_main_context_pending (NULL));
  sw_document_undo (document);
  assert_readable (test_get_sprites (file), is_undone ? 3 : 4);
  while (sw_document_undo (document))
    assert_readable (test_get_sprites (file), 3);
  g_assert_false (sw_document_is_modified (document));
  test_close_file (file);
}

/* Steps in a random order. */

typedef struct
{
  GRand *rand;
  SwOpenFile *file;
  GPtrArray *stages; /* the paths of every DEF */
  int count;         /* makes each edit a new one */
} Walk;

static char *
describe_sprites (SwSpriteBank *bank)
{
  GString *words = g_string_new (NULL);

  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (bank, i);

      g_string_append_printf (words, "%d at %d; ", sprite->number.group, sprite->axis[SW_X]);
    }
  return g_string_free (words, FALSE);
}

static char *
describe_saved_sprites (const char *path)
{
  g_autoptr (SwText) text = sw_stage_file_load (path, NULL);
  g_autoptr (SwStage) stage = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
  g_autofree char *sff = sw_stage_file_find_sprites (path, stage, NULL);
  g_autoptr (SwSpriteBank) bank = sff ? sw_sff_load (sff, NULL) : NULL;

  return describe_sprites (bank);
}

static void
assert_window_is_disk (SwOpenFile *file)
{
  const char *path = sw_open_file_get_path (file);
  SwDocument *document = sw_open_file_get_document (file);
  g_autofree char *text = test_read_file (path), *saved = describe_saved_sprites (path);
  g_autofree char *shown = describe_sprites (test_get_sprites (file));

  g_assert_false (sw_document_is_modified (document));
  assert_document_is (document, text);
  g_assert_cmpstr (shown, ==, saved);
}

static void
save_and_answer (Walk *walk, const char *path)
{
  for (int round = 0;; round++)
    {
      g_autoptr (GError) error = NULL;

      if (test_save (walk->file, path, &error))
        return;
      g_assert_cmpint (round, <, 3);
      if (g_error_matches (error, SW_SAVE_ERROR, SW_SAVE_ERROR_SHARED))
        sw_open_stage_set_sharing (SW_OPEN_STAGE (walk->file), SW_SHARING_MAKE_COPY);
      else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
        g_assert_no_error (error);
      else if (g_rand_boolean (walk->rand))
        sw_open_file_allow_overwrite (walk->file);
      else
        g_assert_true (sw_open_file_reload (walk->file, "Reload", NULL));
    }
}

static void
save_and_check (Walk *walk, const char *path)
{
  g_autoptr (GPtrArray) before = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < walk->stages->len; i++)
    g_ptr_array_add (before, describe_saved_sprites (walk->stages->pdata[i]));
  save_and_answer (walk, path);
  test_loop_until (!sw_tasks_are_running ());
  assert_window_is_disk (walk->file);
  for (guint i = 0; i < before->len; i++)
    {
      g_autofree char *after = describe_saved_sprites (walk->stages->pdata[i]);

      /* A stage whose SFF had been deleted may have it back. */
      if (*(char *)before->pdata[i]
          && !g_str_equal (walk->stages->pdata[i], sw_open_file_get_path (walk->file)))
        g_assert_cmpstr (after, ==, before->pdata[i]);
    }
}

static void
save_elsewhere (Walk *walk)
{
  g_autofree char *name
      = g_strdup_printf ("%s%d.def", g_rand_boolean (walk->rand) ? "b/" : "", walk->count);
  char *path = test_path (name);

  save_and_check (walk, path);
  g_ptr_array_add (walk->stages, path);
}

static void
act_as_another_program (Walk *walk)
{
  const char *def = sw_open_file_get_path (walk->file);
  const char *sff = sw_open_stage_get_sprites_path (SW_OPEN_STAGE (walk->file));
  g_autofree char *text = test_read_file (def), *longer = g_strconcat (text, "; theirs\n", NULL);
  g_autofree char *theirs = test_path ("theirs");
  int choice = g_rand_int_range (walk->rand, 0, 3);

  test_write_blocks ("theirs", walk->count, FALSE);
  if (choice == 0)
    g_assert_true (g_file_set_contents_full (def, longer, -1, 0, 0666, NULL));
  else if (choice == 1)
    g_assert_no_errno (g_rename (theirs, sff));
  else
    (void)g_remove (sff);
}

static void
take_random_step (Walk *walk)
{
  SwOpenFile *file = walk->file;
  SwDocument *document = sw_open_file_get_document (file);
  int choice = g_rand_int_range (walk->rand, 0, 16);

  walk->count++;
  g_test_message ("Step %d is of kind %d", walk->count, choice);
  if (choice == 0)
    test_nudge (file);
  else if (choice == 1 && sw_sprite_bank_count (test_get_sprites (file)) > 1)
    delete_first_sprite (file);
  else if (choice <= 3)
    test_import (file, walk->count);
  else if (choice == 4)
    set_spr (file, g_rand_boolean (walk->rand) ? "blocks.sff" : "other.sff");
  else if (choice <= 8)
    sw_document_undo (document);
  else if (choice <= 10)
    sw_document_redo (document);
  else if (choice <= 12)
    act_as_another_program (walk);
  else if (choice == 13)
    save_elsewhere (walk);
  else
    save_and_check (walk, NULL);
}

static void
test_random_steps (gconstpointer seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (GPtrArray) stages = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (stages, test_blocks_write_stage (TEST_LAYER ("0")));
  g_ptr_array_add (stages, test_write_file ("other.def", NAMING ("other.sff", "0")));
  test_write_blocks ("other.sff", 3, FALSE);

  Walk walk = { rand, test_open_stage (stages->pdata[0]), stages, 10 };

  for (int i = 0; i < 60; i++)
    take_random_step (&walk);
  test_close_file (walk.file);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/open-stage/variant-gets-own-sprites", test_variant_gets_own_sprites);
  g_test_add_data_func ("/open-stage/shared/change-all", GINT_TO_POINTER (SW_SHARING_CHANGE_ALL),
                        test_shared_sprites);
  g_test_add_data_func ("/open-stage/shared/make-copy", GINT_TO_POINTER (SW_SHARING_MAKE_COPY),
                        test_shared_sprites);
  g_test_add_func ("/open-stage/shared/comes-later", test_sharer_that_comes_later);
  g_test_add_data_func ("/open-stage/arrives-late/as-named", "blocks.sff",
                        test_sprites_arrive_late);
  g_test_add_data_func ("/open-stage/arrives-late/other-case", "Blocks.sff",
                        test_sprites_arrive_late);
  g_test_add_func ("/open-stage/awaited-sprites-are-loaded", test_awaited_sprites_are_loaded);
  g_test_add_func ("/open-stage/unreadable-sprites-are-spared", test_unreadable_sprites_are_spared);
  g_test_add_data_func ("/open-stage/undo-after-save-as/small", GINT_TO_POINTER (FALSE),
                        test_undo_after_save_as);
  g_test_add_data_func ("/open-stage/undo-after-save-as/large", GINT_TO_POINTER (TRUE),
                        test_undo_after_save_as);
  g_test_add_func ("/open-stage/copy-is-named-for-both-engines",
                   test_copy_is_named_for_both_engines);
  g_test_add_func ("/open-stage/save-as-spares-other-files", test_save_as_spares_other_files);
  g_test_add_func ("/open-stage/other-spr-is-spared", test_other_spr_is_spared);
  g_test_add_data_func ("/open-stage/conflicts-are-named/small", GINT_TO_POINTER (FALSE),
                        test_conflicts_are_named);
  g_test_add_data_func ("/open-stage/conflicts-are-named/large", GINT_TO_POINTER (TRUE),
                        test_conflicts_are_named);
  g_test_add_func ("/open-stage/unedited-sprites-are-not-overwritten",
                   test_unedited_sprites_are_not_overwritten);
  g_test_add_func ("/open-stage/same-bytes-are-no-conflict", test_same_bytes_are_no_conflict);
  g_test_add_func ("/open-stage/editing-goes-on", test_editing_goes_on);
  g_test_add_func ("/open-stage/save-outlives-the-file", test_save_outlives_the_file);
  g_test_add_func ("/open-stage/large-file-is-left-alone", test_large_file_is_left_alone);
  g_test_add_func ("/open-stage/deleted-sprites-are-written-again",
                   test_deleted_sprites_are_written_again);
  g_test_add_func ("/open-stage/only-copy-outlasts-another-spr",
                   test_only_copy_outlasts_another_spr);
  g_test_add_func ("/open-stage/both-or-neither", test_both_or_neither);
  g_test_add_func ("/open-stage/cut-off-save-is-completed", test_cut_off_save_is_completed);
  g_test_add_func ("/open-stage/new-stage-replaces-only-its-own",
                   test_new_stage_replaces_only_its_own);
  g_test_add_func ("/open-stage/load-theirs-can-be-undone", test_load_theirs_can_be_undone);
  g_test_add_func ("/open-stage/deleted-sprites-outlast-a-reload",
                   test_deleted_sprites_outlast_a_reload);
  g_test_add_func ("/open-stage/agreement-lapses", test_agreement_lapses);
  g_test_add_func ("/open-stage/spr-typed-during-a-save", test_spr_typed_during_a_save);
  g_test_add_func ("/open-stage/saved-stage-shows-its-sprites", test_saved_stage_shows_its_sprites);
  g_test_add_data_func ("/open-stage/undo-past-a-large-reload/edited", GINT_TO_POINTER (FALSE),
                        test_undo_past_a_large_reload);
  g_test_add_data_func ("/open-stage/undo-past-a-large-reload/undone", GINT_TO_POINTER (TRUE),
                        test_undo_past_a_large_reload);
  for (guint seed = 0; seed < (g_test_thorough () ? 200 : 8); seed++)
    {
      g_autofree char *name = g_strdup_printf ("/open-stage/random-steps/%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_random_steps);
    }
  return g_test_run ();
}
