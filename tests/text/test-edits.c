#include "model/text/address.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"
#include "model/text/error.h"
#include "tests/support/documents.h"

static SwDocument *
begin (const SwDialect *dialect, const char *utf8)
{
  SwDocument *document = test_document_new (dialect, utf8);

  sw_document_begin (document, "Edit");
  return document;
}

static void
test_set (void)
{
  static const struct
  {
    const SwDialect *dialect;
    const char *before, *after;
  } cases[] = {
    { &sw_dialect_def, "[a]\n  KEY\t=  1 ; why\r\n", "[a]\n  KEY\t=  7 ; why\r\n" },
    { &sw_dialect_def, "[A]\nkey=1\nkey=2\n[A]\nkey=3", "[A]\nkey=7\nkey=2\n[A]\nkey=3" },
    { &sw_dialect_ini, "[A]\nkey=1\n[A]\nkey=2\nkey:3", "[A]\nkey=1\n[A]\nkey=2\nkey:7" },
    { &sw_dialect_def, "[A]\nkey = ; none\n", "[A]\nkey = 7; none\n" },
    { &sw_dialect_def, "[A]\r\nx=1\r\n\r\n; B\r\n[B]", "[A]\r\nx=1\r\nkey=7\r\n\r\n; B\r\n[B]" },
    { &sw_dialect_def, "[A]\n x     = 1\n", "[A]\n x     = 1\n key   = 7\n" },
    { &sw_dialect_def, "[A]\nx = 1", "[A]\nx = 1\nkey = 7" },
    { &sw_dialect_def, "[A]\nkey is prose\n", "[A]\nkey = 7\nkey is prose\n" },
    { &sw_dialect_ini, "[a]\nx=1\n", "[a]\nx=1\n\n[A]\nkey=7\n" },
    { &sw_dialect_def, "[A]\nb = 1\x1a", "[A]\nkey = 7\nb = 1\x1a" },
    { &sw_dialect_def, "[B]\n\x1a", "[B]\n\n[A]\nkey = 7\n\x1a" },
    { &sw_dialect_def, "[A]\rx = 1\r", "[A]\rx = 1\rkey = 7\r" },
    { &sw_dialect_def, "", "[A]\r\nkey = 7\r\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwDocument) document = begin (cases[i].dialect, cases[i].before);

      g_assert_true (sw_address_set (document, "A", "key", "7", NULL));
      assert_document_is (document, cases[i].after);
    }
}

static void
test_structure_is_safe (void)
{
  static const char *const entries[][2] = {
    { "x", "1\n[B]" }, { "x", "a;b" }, { "x", "a\rb" }, { "[x]", "1" }, { "x y", "1" }, { "", "1" },
  };
  g_autoptr (SwDocument) document = begin (&sw_dialect_def, "[A]\n");

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      g_autoptr (GError) error = NULL;

      sw_address_set (document, "A", entries[i][0], entries[i][1], &error);
      g_assert_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE);
    }
  g_assert_false (sw_edit_set_title (document, test_section_id (document, "A"), "a]b", NULL));
  g_assert_false (sw_edit_set_title (document, test_section_id (document, "A"), "a;b", NULL));
  assert_document_is (document, "[A]\n");
}

static void
test_tuples (void)
{
  static const struct
  {
    const char *before;
    double items[2];
    const char *after;
  } cases[] = {
    { "[BG]\nstart = .50,+09 ;c", { 0.5, 3 }, "[BG]\nstart = .50,3 ;c" },
    { "[BG]\nstart = .50,  +09", { 0.1, SW_ABSENT }, "[BG]\nstart = 0.1,  +09" },
    { "[BG]\nstart = -640", { -639, 0 }, "[BG]\nstart = -639" },
    { "[BG]\nstart = -640", { SW_ABSENT, 2 }, "[BG]\nstart = -640, 2" },
    { "[BG]\nstart = 5 , 9", { SW_ABSENT, 3 }, "[BG]\nstart = 5, 3" },
    { "[BG]\n", { 1, SW_ABSENT }, "[BG]\nstart = 1, 0\n" },
    { "[BG]\n", { 0, 0 }, "[BG]\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwDocument) document = begin (&sw_dialect_def, cases[i].before);

      sw_edit_set_numbers (document, test_section_id (document, "BG"),
                           sw_stage_key (SW_SECTION_LAYER, "start"),
                           sw_engine_get_reading (SW_ENGINE_MUGEN), cases[i].items);
      assert_document_is (document, cases[i].after);
    }
}

static void
test_numbers (void)
{
  static const struct
  {
    double number;
    const char *written;
  } cases[] = { { 0.1f, "0.1" }, { -0.0, "0" }, { 1e-7, "0.0000001" }, { 1e10, "10000000000" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *written = sw_number_format (cases[i].number);

      g_assert_cmpstr (written, ==, cases[i].written);
    }
}

static void
test_blocks (void)
{
  const char *first = "; file\n[A]\n\n; about B\n[B]\nx = 1\n\n[C]\n";
  g_autoptr (SwDocument) document = begin (&sw_dialect_def, first);
  SwSectionId b = test_section_id (document, "B");
  SwSectionId c = test_section_id (document, "C");

  sw_edit_move_section (document, b, SW_NO_SECTION);
  assert_document_is (document, "; file\n[A]\n\n[C]\n\n; about B\n[B]\nx = 1\n");
  sw_edit_move_section (document, b, c);
  assert_document_is (document, first);

  g_autoptr (GString) block = sw_text_copy_block (sw_document_get_text (document), b);
  sw_edit_remove_section (document, sw_edit_insert_block (document, sw_slice (block->str), c));
  sw_edit_remove_section (document,
                          sw_edit_insert_block (document, sw_slice (block->str), SW_NO_SECTION));
  assert_document_is (document, first);
}

static void
test_addresses (void)
{
  g_autoptr (SwDocument) document = begin (&sw_dialect_def, "[BG a]\nx=1\n[bg A]\nx=2\nx=3\n");

  g_assert_true (sw_address_unset (document, "BG a#2", "X"));
  g_assert_false (sw_address_unset (document, "BG a#2", "x"));
  g_assert_false (sw_address_set (document, "BG a#4", "x", "1", NULL));
  assert_document_is (document, "[BG a]\nx=1\n[bg A]\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/edits/set", test_set);
  g_test_add_func ("/edits/structure-is-safe", test_structure_is_safe);
  g_test_add_func ("/edits/tuples", test_tuples);
  g_test_add_func ("/edits/numbers", test_numbers);
  g_test_add_func ("/edits/blocks", test_blocks);
  g_test_add_func ("/edits/addresses", test_addresses);
  return g_test_run ();
}
