#include "model/stage-editor/outline.h"
#include "model/stage-edits/folders.h"
#include "model/stage-edits/layer-clip.h"
#include "model/text/annotations.h"
#include "model/text/edit-sections.h"
#include "tests/support/editors.h"
#include "tests/support/scratch.h"

#define HEAD "[Info]\nmugenversion = 1.1\n"
#define LOOSE(name) "[BG " name "]\ntype = dummy\n"
#define IN(folder, name) "[BG " name "]\n;stagewright: folder = " folder "\ntype = dummy\n"

#define STAGE(editor) sw_stage_editor_get_stage (editor)
#define DOCUMENT(editor) sw_stage_editor_get_document (editor)

/* Runs a call that uses `document`, `stage` and the `ids` of these layers, as one step. */
#define EDIT(editor, names, call)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GArray) ids = test_editor_list (editor, names);                                     \
    const SwStage *stage = STAGE (editor);                                                         \
    SwDocument *document = DOCUMENT (editor);                                                      \
                                                                                                   \
    sw_document_begin (document, "Test");                                                          \
    call;                                                                                          \
    sw_document_commit (document);                                                                 \
  }                                                                                                \
  G_STMT_END

static void
test_annotations (void)
{
  g_autoptr (SwDocument) document = test_document_new (
      &sw_dialect_def, "[A]\r\nx = 1\r\n  ;Stagewright:Note=old \r\n;stagewright: note = 2\r\n"
                       ";stagewright: other = kept\r\n[B]\r\n");
  SwSectionId a = test_section_id (document, "A"), b = test_section_id (document, "B");

  g_assert_true (sw_slice_is (
      sw_section_get_annotation (sw_text_lookup (sw_document_get_text (document), a), "note"),
      "old"));
  sw_document_begin (document, "Test");
  g_assert_true (sw_edit_set_annotation (document, a, "note", " [a]; b = %s ", NULL));
  g_assert_true (sw_edit_set_annotation (document, b, "note", "é", NULL));
  g_assert_false (sw_edit_set_annotation (document, b, "note", "one\n[two]", NULL));
  sw_edit_move_section (document, b, a);
  assert_document_is (document,
                      "[B]\r\n;stagewright: note = é\r\n\r\n[A]\r\nx = 1\r\n"
                      "  ;Stagewright:Note=[a]; b = %s \r\n;stagewright: other = kept\r\n");
  sw_edit_remove_annotations (document);
  assert_document_is (document, "[B]\r\n\r\n[A]\r\nx = 1\r\n");
  sw_document_commit (document);
}

static void
test_make_rename_dissolve (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      SW_ENGINE_MUGEN, HEAD LOOSE ("a") LOOSE ("b") LOOSE ("c") LOOSE ("d") "layerno = 1\n");

  EDIT (editor, "a c d", sw_folder_make (document, stage, ids));
  assert_editor_is (editor, HEAD LOOSE ("b") IN ("Folder", "a") IN ("Folder", "c")
                                IN ("Folder", "d") "layerno = 1\n");
  EDIT (editor, "a",
        g_assert_false (sw_folder_rename (document, stage, &stage->layers[1], " ", NULL)));
  EDIT (editor, "a", sw_folder_rename (document, stage, &stage->layers[1], "<b>;", NULL));
  EDIT (editor, "d", sw_folders_dissolve (document, stage, ids));
  assert_editor_is (editor,
                    HEAD LOOSE ("b") IN ("<b>;", "a") IN ("<b>;", "c") LOOSE ("d") "layerno = 1\n");
}

static void
test_make_does_not_cut_a_folder (void)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (SW_ENGINE_MUGEN, HEAD IN ("b", "a") IN ("b", "b") IN ("b", "c"));

  EDIT (editor, "b", sw_folder_make (document, stage, ids));
  assert_editor_is (editor, HEAD IN ("b", "a") IN ("b", "c") IN ("b 2", "b"));
}

static void
step_forward (SwDocument *document, const SwStage *stage, const GArray *ids)
{
  SwLayerSlot slot = sw_slot_beyond (stage, ids, TRUE, FALSE);

  sw_folders_reorder (document, stage, ids, slot, sw_folder_find_at (stage, ids, slot), TRUE);
}

static void
test_reorder (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (
      SW_ENGINE_MUGEN, HEAD IN ("G", "g") LOOSE ("a") IN ("F", "b") IN ("F", "c") LOOSE ("d"));

  EDIT (editor, "a", step_forward (document, stage, ids));
  assert_editor_is (editor,
                    HEAD IN ("G", "g") IN ("F", "b") IN ("F", "a") IN ("F", "c") LOOSE ("d"));
  EDIT (editor, "g", step_forward (document, stage, ids));
  EDIT (editor, "a", step_forward (document, stage, ids));
  assert_editor_is (editor,
                    HEAD IN ("F", "b") IN ("F", "c") IN ("F", "a") IN ("G", "g") LOOSE ("d"));
  EDIT (editor, "a", step_forward (document, stage, ids));
  assert_editor_is (editor, HEAD IN ("F", "b") IN ("F", "c") IN ("G", "g") LOOSE ("a") LOOSE ("d"));
}

static void
test_copies (void)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (SW_ENGINE_MUGEN, HEAD IN ("F", "a") IN ("F", "b"));
  g_autoptr (SwStageEditor) other = test_editor_new (SW_ENGINE_MUGEN, HEAD LOOSE ("x") LOOSE ("y"));
  g_autoptr (SwLayerClip) loose = sw_layer_clip_new_from_text (LOOSE ("p"));
  g_autoptr (SwLayerClip) clip = NULL;

  EDIT (editor, "a", clip = sw_layer_clip_new (document, stage, ids));
  EDIT (other, "y",
        g_array_unref (sw_layer_clip_paste (clip, document, stage, sw_ids_get (ids, 0), NULL)));
  assert_editor_is (other, HEAD LOOSE ("x") IN ("F", "a") LOOSE ("y"));

  EDIT (editor, "a b", g_array_unref (sw_folders_duplicate (document, stage, ids, TRUE)));
  assert_editor_has (editor, IN ("F", "b") IN ("F 2", "a 2") "\n" IN ("F 2", "b 2"));
  sw_document_undo (DOCUMENT (editor));
  EDIT (editor, "b",
        g_array_unref (sw_layer_clip_paste (loose, document, stage, sw_ids_get (ids, 0), NULL)));
  EDIT (editor, "b", g_array_unref (sw_folders_duplicate (document, stage, ids, TRUE)));
  assert_editor_is (editor, HEAD IN ("F", "a") IN ("F", "p") IN ("F", "b") IN ("F", "b 2"));
}

static void
assert_rows (SwStageEditor *editor, const char *search, GHashTable *unfolded, const char *expected)
{
  g_autoptr (GArray) rows = sw_outline_build (STAGE (editor), search, 0, unfolded);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const SwOutlineRow *row = &g_array_index (rows, SwOutlineRow, i);
      g_autofree char *name = row->n_layers ? sw_outline_row_dup_name (STAGE (editor), row) : NULL;

      if (name)
        g_string_append_printf (text, "%s%u ", name, row->n_layers);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_rows (void)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (SW_ENGINE_MUGEN, LOOSE ("r") LOOSE ("r") LOOSE ("r") IN ("F", "r")
                                              IN ("F", "b") LOOSE ("s") LOOSE ("s"));
  g_autoptr (SwStageEditor) alike
      = test_editor_new (SW_ENGINE_MUGEN, LOOSE ("r") LOOSE ("r") LOOSE ("r"));
  g_autoptr (GHashTable) unfolded = g_hash_table_new (NULL, NULL);

  assert_rows (editor, "", NULL, "s1 s1 F2 r3 ");
  assert_rows (editor, "b", NULL, "F2 b1 ");
  assert_rows (editor, "f", NULL, "F2 b1 r1 ");
  g_hash_table_add (unfolded, GUINT_TO_POINTER (STAGE (editor)->layers[1].section->id));
  assert_rows (editor, "", unfolded, "s1 s1 F2 r3 r1 r1 r1 ");
  assert_rows (alike, "", NULL, "r1 r1 r1 ");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/folders/annotations", test_annotations);
  g_test_add_func ("/folders/make-rename-dissolve", test_make_rename_dissolve);
  g_test_add_func ("/folders/make-does-not-cut-a-folder", test_make_does_not_cut_a_folder);
  g_test_add_func ("/folders/reorder", test_reorder);
  g_test_add_func ("/folders/copies", test_copies);
  g_test_add_func ("/folders/rows", test_rows);
  return g_test_run ();
}
