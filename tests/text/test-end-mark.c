#include "model/text/edit-entries.h"
#include "model/text/edit-lines.h"
#include "model/text/edit-sections.h"
#include "model/text/end-mark.h"
#include "model/text/typing.h"
#include "tests/support/documents.h"

#define Z SW_END_OF_FILE_MARK
#define HIDDEN "old = 1\n[H]\nx = 1\n"

typedef void (*Edit) (SwDocument *document);

static void
set_old (SwDocument *document)
{
  sw_edit_set_plain (document, test_section_id (document, "B"), "old", "2");
}

static void
set_same_number (SwDocument *document)
{
  static const SwKey key = { "old", .shape = { SW_KIND_INTEGER, 1 } };

  sw_edit_set_numbers (document, test_section_id (document, "B"), &key,
                       sw_engine_get_reading (SW_ENGINE_MUGEN), (double[]){ 1 });
}

static void
unset (SwDocument *document)
{
  sw_edit_unset (document, test_section_id (document, "B"), "b");
}

static void
ensure_hidden (SwDocument *document)
{
  sw_edit_set_plain (document, sw_edit_ensure_section (document, "H", SW_NO_SECTION), "y", "2");
}

static void
add_below (SwDocument *document)
{
  sw_edit_add_section (
      document, "C",
      sw_text_get_next_section (sw_document_get_text (document), test_section_id (document, "B")),
      NULL);
}

static void
append_line (SwDocument *document)
{
  sw_edit_insert_lines (document, 3, sw_slice ("c = 1"));
}

static void
remove_section (SwDocument *document)
{
  sw_edit_remove_section (document, test_section_id (document, "B"));
}

static void
move_up (SwDocument *document)
{
  sw_edit_move_section (document, test_section_id (document, "B"), test_section_id (document, "A"));
}

static void
move_down (SwDocument *document)
{
  sw_edit_move_section (document, test_section_id (document, "A"), SW_NO_SECTION);
}

static void
duplicate (SwDocument *document)
{
  g_autoptr (GString) block
      = sw_text_copy_block (sw_document_get_text (document), test_section_id (document, "B"));

  sw_edit_insert_block (document, sw_slice (block->str), test_section_id (document, "A"));
}

static void
type_at_end (SwDocument *document)
{
  g_autoptr (SwText) before = sw_text_ref (sw_document_get_text (document));
  SwCaret end = { sw_text_count_lines (before) - 1, 1 };

  sw_edit_type (document, end, end, "c", &(SwSeam){ 0 }, NULL);
  sw_edit_uncover_typed (document, before);
}

static char *
apply (const char *before, Edit edit, gboolean obeys)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, before);

  sw_document_obey_end_mark (document, obeys);
  sw_document_begin (document, "Edit");
  edit (document);
  sw_document_commit (document);

  char *after = test_document_dup_bytes (document);
  sw_document_undo (document);
  assert_document_is (document, before);
  return after;
}

/* Wherever the mark stands, the game reads what it would without it, and nothing else. */
static void
test_edits_take_effect (void)
{
  static const struct
  {
    Edit edit;
    const char *live;
  } cases[] = {
    { set_old, "[A]\n[B]\nold = 2\nb = 1" },
    { set_same_number, "[A]\n[B]\nold = 1\nb = 1" },
    { unset, "[A]\n[B]" },
    { ensure_hidden, "[A]\n[B]\nb = 1\n[H]\ny = 2" },
    { add_below, "[A]\n[B]\nb = 1\n[C]" },
    { append_line, "[A]\n[B]\nb = 1\nc = 1" },
    { remove_section, "[A]" },
    { move_up, "[B]\nb = 1\n[A]" },
    { move_down, "[B]\nb = 1\n[A]" },
    { duplicate, "[B]\nb = 1\n[A]\n[B]\nb = 1" },
  };
  static const char *const ends[] = { Z, "\n" Z, Z "\n" HIDDEN, "\n" Z "\n" HIDDEN, "\n" Z HIDDEN };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint end = 0; end < G_N_ELEMENTS (ends); end++)
      {
        g_autofree char *before = g_strconcat ("[A]\n[B]\nb = 1", ends[end], NULL);
        g_autofree char *after = apply (before, cases[i].edit, TRUE);
        g_autoptr (GString) live = g_string_new_len (after, (gssize)strcspn (after, Z));

        g_assert_cmpstr (strstr (after, Z), ==, strstr (before, Z));
        g_string_replace (live, "\n\n", "\n", 0);
        /* A new key goes above a line that holds the mark, and else below it. */
        g_string_replace (live, "b = 1\nold = 1", "old = 1\nb = 1", 0);
        g_string_replace (live, "b = 1\nold = 2", "old = 2\nb = 1", 0);
        g_assert_cmpstr (g_strchomp (live->str), ==, cases[i].live);
      }
}

static void
test_game_that_reads_on (void)
{
  const char *before = "[A]\n[B]\nb = 1\n" Z "\n" HIDDEN;
  g_autofree char *set = apply (before, set_old, FALSE);
  g_autofree char *ensured = apply (before, ensure_hidden, FALSE);
  g_autofree char *moved = apply (before, move_up, FALSE);

  g_assert_cmpstr (set, ==, "[A]\n[B]\nb = 1\n" Z "\nold = 2\n[H]\nx = 1\n");
  g_assert_cmpstr (ensured, ==, "[A]\n[B]\nb = 1\n" Z "\n" HIDDEN "y = 2\n");
  g_assert_cmpstr (moved, ==, "[B]\nb = 1\nold = 1\n[A]\n" Z "\n[H]\nx = 1\n");
}

static void
test_typing (void)
{
  g_autofree char *uncovered = apply ("[A]\n" Z, type_at_end, TRUE);
  g_autofree char *kept = apply ("[A]\n" Z "\n[H]\nx", type_at_end, TRUE);

  g_assert_cmpstr (uncovered, ==, "[A]\nc");
  g_assert_cmpstr (kept, ==, "[A]\n" Z "\n[H]\nxc");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/end-mark/edits-take-effect", test_edits_take_effect);
  g_test_add_func ("/end-mark/game-that-reads-on", test_game_that_reads_on);
  g_test_add_func ("/end-mark/typing", test_typing);
  return g_test_run ();
}
