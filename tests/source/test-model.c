#include "model/common/advice.h"
#include "model/stage-editor/advice.h"
#include "model/stage-editor/stage-editor.h"
#include "model/text/changes.h"
#include "model/text/edit-sections.h"
#include "model/text/error.h"
#include "model/text/glyphs.h"
#include "tests/support/documents.h"
#include "tests/support/scratch.h"

static SwDocument *
open_bytes (const char *bytes, const char *charset)
{
  g_autoptr (SwText) text = sw_text_new (&sw_dialect_def, sw_slice (bytes), charset, NULL);

  return sw_document_new (text);
}

static void
type (SwDocument *document, SwCaret from, SwCaret to, const char *utf8)
{
  sw_document_begin (document, "Typing");
  g_assert_true (sw_edit_type (document, from, to, utf8, &(SwSeam){ 0 }, NULL));
  sw_document_commit (document);
}

/* 87 90 is one of CP932's characters that come back as other bytes, and FF is damage. */
static void
test_rest_of_line_keeps_its_bytes (void)
{
  g_autoptr (SwDocument) document = open_bytes ("; \x87\x90\xff\x95\\ a\rb\r\nx\n", "CP932");
  g_autofree char *shown = sw_glyphs_show (sw_document_get_text (document), 0, 3);

  g_assert_cmpstr (shown, ==, "; ≒\ufffd表 a\ufffdb\nx\n");
  type (document, (SwCaret){ 0, 5 }, (SwCaret){ 0, 7 }, "あ\n");
  assert_document_is (document, "; \x87\x90\xff\x95\\\x82\xa0\r\n\rb\r\nx\n");
}

static void
test_joined_lines_keep_their_end (void)
{
  g_autoptr (SwDocument) document = open_bytes ("a\r\n\nb\nc\r\nd", "UTF-8");

  type (document, (SwCaret){ 0, 1 }, (SwCaret){ 1, 0 }, "");
  assert_document_is (document, "a\r\nb\nc\r\nd");
  type (document, (SwCaret){ 1, 0 }, (SwCaret){ 2, 0 }, "");
  assert_document_is (document, "a\r\nc\r\nd");
  type (document, (SwCaret){ 2, 1 }, (SwCaret){ 2, 1 }, "\n");
  assert_document_is (document, "a\r\nc\r\nd\r\n");
}

static void
test_foreign_character_is_refused (void)
{
  g_autoptr (SwDocument) document = open_bytes ("a\n", "CP1252");
  g_autoptr (GError) error = NULL;

  sw_document_begin (document, "Typing");
  g_assert_false (
      sw_edit_type (document, (SwCaret){ 0 }, (SwCaret){ 0, 1 }, "é\n表", &(SwSeam){ 0 }, &error));
  sw_document_commit (document);
  g_assert_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_CHARSET);
  assert_document_is (document, "a\n");
}

static void
test_sections_keep_their_identity (void)
{
  g_autoptr (SwDocument) document = open_bytes ("[BG a]\nid = 1\n[BG a]\nid = 2\n", "UTF-8");
  SwSectionId second = sw_text_get_section (sw_document_get_text (document), 2)->id;

  type (document, (SwCaret){ 0, 0 }, (SwCaret){ 2, 0 }, "");
  type (document, (SwCaret){ 0, 5 }, (SwCaret){ 0, 5 }, "b");
  type (document, (SwCaret){ 0, 7 }, (SwCaret){ 0, 7 }, "\n");
  g_assert_cmpuint (test_section_id (document, "BG ab"), ==, second);
}

static void
test_moved_section_is_a_small_change (void)
{
  g_autoptr (SwDocument) document = open_bytes ("[a]\n[b]\n[c]\n[d]\n[e]\n[f]\n[g]\n", "UTF-8");
  g_autoptr (SwText) before = sw_text_ref (sw_document_get_text (document));

  sw_document_begin (document, "Move");
  sw_edit_move_section (document, test_section_id (document, "f"), test_section_id (document, "a"));
  sw_document_commit (document);

  g_autoptr (GArray) changes = sw_text_list_changes (before, sw_document_get_text (document));
  const SwLineChange expected[] = { { 0, 0, 1 }, { 6, 1, 0 } };
  g_assert_cmpmem (changes->data, changes->len * sizeof (SwLineChange), expected, sizeof expected);
}

/* Completes at the `|`, and gives each insertion followed by one. */
static void
assert_completes (const char *marked, const char *expected)
{
  g_auto (GStrv) halves = g_strsplit (marked, "|", 2);
  g_auto (GStrv) lines = g_strsplit (halves[0], "\n", 0);
  g_autofree char *plain = g_strjoinv ("", halves);
  g_autoptr (SwDocument) document = open_bytes (plain, "UTF-8");
  g_autoptr (SwStageEditor) editor = sw_stage_editor_new (document);
  guint last = g_strv_length (lines) - 1, n_typed;
  g_autoptr (GArray) completions = sw_advice_complete (
      (SwAdviser){ &sw_stage_source_format, editor }, sw_document_get_text (document),
      (SwCaret){ last, strlen (lines[last]) }, &n_typed);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < completions->len; i++)
    g_string_append_printf (found, "%s|", g_array_index (completions, SwCompletion, i).insertion);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_completion (void)
{
  assert_completes ("[BG a]\n  SIN.|", "sin.x = |sin.y = |");
  assert_completes ("[BG a]\nsin.x = 1\nsin.| = 2", "sin.y|");
  assert_completes ("[BG a]\ntype = normal\nwid|", "");
  assert_completes ("[BG a]\ntype = parallax\nwid|", "width = |");
  assert_completes ("[BG a]\ntrans = su|", "sub|");
  assert_completes ("[Info]\nikemenversion = 1\n[BG a]\ntrans = su|", "sub|subadd|");
  assert_completes ("[BG a]\ntrans = add|", "");
  assert_completes ("[BG a]\n; del|", "");
  assert_completes ("[BG a]\nd|e", "");
  assert_completes ("[Shadow]\n[S|", "Scaling]|StageInfo]|");
  assert_completes ("[Beg|", "Begin Action |");
  assert_completes ("del|", "");
}

static void
test_help (void)
{
  g_autoptr (SwDocument) document = open_bytes ("[Camera]\nTENSION=3\nother = 1\n", "UTF-8");
  g_autoptr (SwStageEditor) editor = sw_stage_editor_new (document);
  SwAdviser adviser = { &sw_stage_source_format, editor };
  const SwText *text = sw_document_get_text (document);
  g_autofree char *help = sw_advice_describe_key (adviser, sw_advice_find_key (adviser, text, 1));

  g_assert_true (g_str_has_suffix (help, "follows.\nUnit: stage units\nDefault: 50"));
  g_assert_null (sw_advice_find_key (adviser, text, 0));
  g_assert_null (sw_advice_find_key (adviser, text, 2));

  for (SwSectionKind kind = 0; kind < SW_SECTION_UNKNOWN; kind++)
    for (guint i = 0; i < sw_stage_schema (kind)->n_keys; i++)
      {
        const SwKey *key = &sw_stage_schema (kind)->keys[i];
        g_autofree char *description = sw_advice_describe_key (adviser, key);

        g_assert_true (g_str_has_prefix (description, key->help));
      }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/source/rest-of-line-keeps-its-bytes", test_rest_of_line_keeps_its_bytes);
  g_test_add_func ("/source/joined-lines-keep-their-end", test_joined_lines_keep_their_end);
  g_test_add_func ("/source/foreign-character-is-refused", test_foreign_character_is_refused);
  g_test_add_func ("/source/sections-keep-their-identity", test_sections_keep_their_identity);
  g_test_add_func ("/source/moved-section-is-a-small-change", test_moved_section_is_a_small_change);
  g_test_add_func ("/source/completion", test_completion);
  g_test_add_func ("/source/help", test_help);
  return g_test_run ();
}
