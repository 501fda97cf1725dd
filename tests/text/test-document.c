#include "model/text/address.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-lines.h"
#include "model/text/edit-sections.h"
#include "tests/support/documents.h"

#define SEED 20261
#define ROUNDS 300

static GBytes *
random_bytes (GRand *chance)
{
  static const char *const pieces[]
      = { "[", "]", "[BG a]",       "\n",   "\n",   "\r\n",    "\r",
          "=", " ", "\t",           ";",    "key",  "1, 2",    "\"",
          "#", ":", "\xef\xbb\xbf", "\x1a", "\xff", "\n[S]\n", "\nkey = 1\n" };
  GString *bytes = g_string_new (NULL);

  for (int n = g_rand_int_range (chance, 0, 60); n > 0; n--)
    {
      if (g_rand_int_range (chance, 0, 10) == 0)
        g_string_append_c (bytes, (char)g_rand_int_range (chance, 0, 256));
      else
        g_string_append (bytes, pieces[g_rand_int_range (chance, 0, G_N_ELEMENTS (pieces))]);
    }
  return g_string_free_to_bytes (bytes);
}

static SwText *
random_text (GRand *chance, const SwDialect *dialect)
{
  g_autoptr (GBytes) bytes = random_bytes (chance);
  SwSlice slice = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  SwText *text = sw_text_new (dialect, slice, "UTF-8", NULL);
  g_autoptr (GBytes) written = sw_text_to_bytes (text);

  g_assert_true (g_bytes_equal (bytes, written));
  return text;
}

static SwSectionId
random_section (GRand *chance, const SwText *text)
{
  int index = g_rand_int_range (chance, 0, (int)sw_text_count_sections (text));

  return index == 0 ? SW_NO_SECTION : sw_text_get_section (text, index)->id;
}

static void
edit_at_random (GRand *chance, SwDocument *document)
{
  const SwText *text = sw_document_get_text (document);
  SwSectionId id = random_section (chance, text);
  SwSectionId other = random_section (chance, text);
  guint line = g_rand_int_range (chance, 0, (int)sw_text_count_lines (text));
  g_autoptr (SwText) replacement = random_text (chance, sw_text_get_dialect (text));
  int edit = g_rand_int_range (chance, 0, id == SW_NO_SECTION ? 4 : 8);

  sw_document_begin_merging (document, "Edit", g_rand_boolean (chance) ? "run" : NULL);
  if (edit == 0)
    sw_edit_add_section (document, "New", other, NULL);
  else if (edit == 1)
    sw_edit_remove_lines (document, line, 1);
  else if (edit == 2)
    sw_edit_insert_lines (document, line, sw_slice ("[T]\nx = 1"));
  else if (edit == 3)
    sw_edit_replace_text (document, replacement);
  else if (edit == 4)
    sw_edit_set_plain (document, id, "key", "7");
  else if (edit == 5)
    sw_edit_unset (document, id, "key");
  else if (edit == 6)
    sw_edit_remove_section (document, id);
  else
    sw_edit_move_section (document, id, other);
  sw_document_commit (document);

  if (edit == 3)
    g_assert_true (sw_text_equal (sw_document_get_text (document), replacement));
}

static void
assert_well_formed (const SwText *text)
{
  guint n_lines = sw_text_count_lines (text);

  for (guint i = 0; i < n_lines; i++)
    g_assert_cmpint (*sw_text_get_line (text, i)->end == '\0', ==, i + 1 == n_lines);
  for (guint i = 0; i < sw_text_count_sections (text); i++)
    g_assert_cmpint (sw_text_get_section_index (text, sw_text_get_section (text, i)->id), ==, i);
}

static void
test_any_edits_undo (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (SEED);

  for (int round = 0; round < ROUNDS; round++)
    {
      g_autoptr (SwText) first
          = random_text (chance, round % 2 ? &sw_dialect_def : &sw_dialect_ini);
      g_autoptr (SwDocument) document = sw_document_new (first);

      for (int n = 0; n < 12; n++)
        {
          edit_at_random (chance, document);
          assert_well_formed (sw_document_get_text (document));
        }

      g_autoptr (SwText) last = sw_text_ref (sw_document_get_text (document));
      while (sw_document_undo (document))
        assert_well_formed (sw_document_get_text (document));
      g_assert_true (sw_text_equal (sw_document_get_text (document), first));
      g_assert_false (sw_document_is_modified (document));

      while (sw_document_redo (document))
        assert_well_formed (sw_document_get_text (document));
      g_assert_true (sw_text_equal (sw_document_get_text (document), last));
    }
}

static void
set_x (SwDocument *document, const char *merge_key, const char *value)
{
  sw_document_begin_merging (document, "Set x", merge_key);
  sw_edit_set_plain (document, test_section_id (document, "A"), "x", value);
  sw_document_commit (document);
}

static void
test_merging (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[A]\nx = 1\n");

  set_x (document, "x", "12");
  set_x (document, "x", "123");
  g_assert_cmpstr (sw_document_get_undo_label (document), ==, "Set x");
  sw_document_undo (document);
  assert_document_is (document, "[A]\nx = 1\n");

  set_x (document, "x", "2");
  set_x (document, "x", "1");
  g_assert_null (sw_document_get_undo_label (document));
}

static void
test_drag (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[A]\n");

  sw_document_begin (document, "Drag");
  set_x (document, NULL, "1");
  g_assert_false (sw_document_undo (document));
  sw_document_rewind (document);
  assert_document_is (document, "[A]\n");
  set_x (document, NULL, "2");
  sw_document_cancel (document);
  assert_document_is (document, "[A]\n");
  g_assert_null (sw_document_get_undo_label (document));
}

static guint n_calls;

static void
count_call (gpointer unused)
{
  n_calls++;
}

static void
begin_another (gpointer document)
{
  sw_document_begin (document, "Another");
}

static guint
take_calls (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  guint count = n_calls;
  n_calls = 0;
  return count;
}

static void
test_after_transaction (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[A]\n");
  g_autoptr (GObject) waiter = g_object_new (G_TYPE_OBJECT, NULL);

  sw_document_after_transaction (document, count_call, waiter);
  g_assert_cmpuint (n_calls, ==, 1);
  g_assert_cmpuint (take_calls (), ==, 1);

  /* However the drag ends, a call that was asked for twice is made once, from the main loop. */
  for (int keeps = FALSE; keeps <= TRUE; keeps++)
    {
      sw_document_begin (document, "Drag");
      sw_document_after_transaction (document, count_call, waiter);
      sw_document_after_transaction (document, count_call, waiter);
      set_x (document, NULL, "1");
      sw_document_preview (document);
      g_assert_cmpuint (take_calls (), ==, 0);
      sw_document_finish (document, keeps);
      g_assert_cmpuint (n_calls, ==, 0);
      g_assert_cmpuint (take_calls (), ==, 1);
    }

  /* It waits again if an earlier call opens a transaction. */
  sw_document_begin (document, "Drag");
  sw_document_after_transaction (document, begin_another, document);
  sw_document_after_transaction (document, count_call, waiter);
  sw_document_commit (document);
  g_assert_cmpuint (take_calls (), ==, 0);
  sw_document_commit (document);
  g_assert_cmpuint (take_calls (), ==, 1);

  sw_document_begin (document, "Drag");
  sw_document_after_transaction (document, count_call, waiter);
  g_clear_object (&waiter);
  sw_document_commit (document);
  g_assert_cmpuint (take_calls (), ==, 0);
}

static void
test_sprites (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[A]\n");
  g_autoptr (GObject) loaded = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) edited = g_object_new (G_TYPE_OBJECT, NULL);

  set_x (document, NULL, "1");
  sw_document_load_sprites (document, loaded);
  sw_document_begin (document, "Edit sprites");
  sw_document_set_sprites (document, edited);
  sw_document_commit (document);
  g_assert_true (sw_document_has_sprite_edits (document));

  sw_document_undo (document);
  sw_document_undo (document);
  g_assert_true (sw_document_get_sprites (document) == loaded);
  g_assert_false (sw_document_is_modified (document));
}

static void
test_identity (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[A]\n[B]\n[A]\n");
  g_autoptr (SwText) theirs = sw_text_new_utf8 (&sw_dialect_def, "; new\n[B]\nx=1\n[C]\n");
  SwSectionId b = test_section_id (document, "B");

  sw_document_begin (document, "Edit");
  sw_edit_move_section (document, b, SW_NO_SECTION);
  sw_edit_replace_text (document, theirs);
  sw_edit_set_title (document, b, "D", NULL);
  sw_document_commit (document);
  g_assert_cmpuint (test_section_id (document, "D"), ==, b);
  sw_document_undo (document);
  g_assert_cmpuint (test_section_id (document, "B"), ==, b);
}

static void
test_swapping_twins (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[B]\n[A]\n");
  SwSectionId a = test_section_id (document, "A"), b = test_section_id (document, "B");

  sw_document_begin (document, "Rename");
  sw_edit_set_title (document, b, "A", NULL);
  sw_document_commit (document);
  sw_document_begin (document, "Swap");
  sw_edit_move_section (document, a, b);
  sw_document_commit (document);
  while (sw_document_undo (document))
    continue;
  g_assert_cmpuint (test_section_id (document, "A"), ==, a);
  g_assert_cmpuint (test_section_id (document, "B"), ==, b);
}

static void
rename_sprites (SwDocument *document, gpointer name)
{
  g_assert_true (sw_address_set (document, "BGdef", "spr", name, NULL));
}

static void
test_edit_history (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "[Info]\nv = 0\n");

  for (char digit[] = "1"; *digit <= '3'; ++*digit)
    {
      sw_document_begin (document, "Edit");
      sw_address_set (document, "Info", "v", digit, NULL);
      sw_document_commit (document);
    }
  sw_document_undo (document);
  sw_document_edit_history (document, rename_sprites, "b.sff");
  sw_document_redo (document);
  for (int step = 3; step >= 0; step--)
    {
      g_autofree char *expected
          = g_strdup_printf ("[Info]\nv = %d\n\n[BGdef]\nspr = b.sff\n", step);
      g_autofree char *bytes = test_document_dup_bytes (document);

      g_assert_cmpstr (bytes, ==, expected);
      g_assert_cmpint (sw_document_undo (document), ==, step > 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/any-edits-undo", test_any_edits_undo);
  g_test_add_func ("/document/merging", test_merging);
  g_test_add_func ("/document/drag", test_drag);
  g_test_add_func ("/document/after-transaction", test_after_transaction);
  g_test_add_func ("/document/attachment", test_sprites);
  g_test_add_func ("/document/identity", test_identity);
  g_test_add_func ("/document/swapping-twins", test_swapping_twins);
  g_test_add_func ("/document/edit-history", test_edit_history);
  return g_test_run ();
}
