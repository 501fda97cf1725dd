#include "model/text/edit-lines.h"
#include "model/text/edit-sections.h"
#include "model/text/glyphs.h"
#include "tests/support/window.h"
#include "widgets/common/source-buffer.h"

#define N_FILES 40
#define N_LINES 24
#define N_EDITS 12

typedef struct
{
  const char *charset;
  const char *odd[4]; /* bytes to mix into lines: awkward characters, then damage */
} Kind;

static const Kind kinds[] = {
  { "UTF-8", { "é", "\u2029", "\xff", "\xe3\x81" } },
  { "CP932", { "\x95\\", "\x87\x90", "\xff", "\x82" } },
  { "CP1252", { "\xe9", "\x80", "\x81", "\x9d" } },
  { "CP949", { "\xb0\xa1", "\x81\x41", "\xff", "\xb0" } },
  { "UTF-16LE", { "é", "\u2029", "表", "😀" } },
};

#define PICK(random, array) (array)[g_rand_int_range (random, 0, G_N_ELEMENTS (array))]

static SwDocument *
make_document (GRand *random, const Kind *kind)
{
  static const char *const starts[] = { "[BG a]", "[BG b", "start = 1, 2", "", "; note", "\tx=" };
  static const char *const ends[][2] = {
    { "\n", "\n" }, { "\r\n", "\r\n" }, { "\r", "\r" }, { "\n", "\r\n" }, { "\r\r\n", "\n" }
  };
  const char *const *end = PICK (random, ends);
  gboolean is_utf16 = g_str_has_prefix (kind->charset, "UTF-16");
  g_autoptr (GString) bytes = g_string_new (is_utf16 ? "\ufeff" : "");

  for (guint i = 0; i < N_LINES; i++)
    {
      g_string_append (bytes, PICK (random, starts));
      while (g_rand_boolean (random))
        g_string_append (bytes, PICK (random, kind->odd));
      if (g_rand_int_range (random, 0, 20) == 0)
        g_string_append_c (bytes, '\0');
      if (i + 1 < N_LINES || g_rand_boolean (random))
        g_string_append (bytes, end[g_rand_boolean (random)]);
    }

  SwSlice file = { bytes->str, bytes->len };
  g_autofree char *wide = is_utf16 ? g_convert (file.start, (gssize)file.length, kind->charset,
                                                "UTF-8", NULL, &file.length, NULL)
                                   : NULL;
  file.start = wide ? wide : file.start;

  g_autoptr (SwText) text = sw_text_new (&sw_dialect_def, file, kind->charset, NULL);
  return sw_document_new (text);
}

static void
assert_in_step (SwSourceBuffer *buffer)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  const SwText *text = sw_document_get_text (sw_source_buffer_get_document (buffer));
  g_autofree char *expected = sw_glyphs_show (text, 0, sw_text_count_lines (text));
  g_autofree char *shown = NULL;

  g_object_get (buffer, "text", &shown, NULL);
  g_assert_cmpstr (shown, ==, expected);
  g_assert_cmpint (gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (buffer)), ==,
                   sw_text_count_lines (text));
}

static void
edit_buffer (GRand *random, SwSourceBuffer *source)
{
  static const char *const typed[]
      = { "", "", "a", "\n", "[", "]", ";", "a\r\nb", "\r\r\n", "\u2029", "é", "表\n[BG a]\n" };
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (source);
  SwDocument *document = sw_source_buffer_get_document (source);
  g_autoptr (SwText) before = sw_text_ref (sw_document_get_text (document));
  int offset = g_rand_int_range (random, 0, gtk_text_buffer_get_char_count (buffer) + 1);
  int length = g_rand_int_range (random, -9, 20);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset (buffer, &end, offset + MAX (length, 0));

  SwCaret from = sw_caret_from_iter (&start), to = sw_caret_from_iter (&end);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, PICK (random, typed), -1);
  gtk_text_buffer_end_user_action (buffer);

  const SwText *after = sw_document_get_text (document);
  guint n_before = sw_text_count_lines (before), n_after = sw_text_count_lines (after);
  for (guint i = 0; i < from.line; i++)
    g_assert_true (sw_line_equal (sw_text_get_line (before, i), sw_text_get_line (after, i)));
  for (guint i = 1; n_before - i > to.line; i++)
    g_assert_true (sw_line_equal (sw_text_get_line (before, n_before - i),
                                  sw_text_get_line (after, n_after - i)));

  /* So does what lies before and after the edit within its own lines. */
  SwSlice head = sw_glyphs_take (before, sw_text_get_line (before, from.line)->bytes, from.column);
  SwSlice cut = sw_text_get_line (before, to.line)->bytes;
  SwSlice tail = sw_slice_skip (cut, sw_glyphs_take (before, cut, to.column).length);
  SwSlice last = sw_text_get_line (after, n_after - (n_before - to.line))->bytes;
  g_assert_cmpmem (sw_text_get_line (after, from.line)->bytes.start, head.length, head.start,
                   head.length);
  g_assert_cmpmem (sw_slice_end (last) - tail.length, tail.length, tail.start, tail.length);
}

static void
edit_document (GRand *random, SwDocument *document)
{
  const SwText *text = sw_document_get_text (document);
  int n_sections = (int)sw_text_count_sections (text);

  sw_document_begin (document, "Elsewhere");
  if (n_sections > 2 && g_rand_boolean (random))
    sw_edit_move_section (document,
                          sw_text_get_section (text, g_rand_int_range (random, 2, n_sections))->id,
                          sw_text_get_section (text, 1)->id);
  else
    sw_edit_remove_lines (document, g_rand_int_range (random, 0, (int)sw_text_count_lines (text)),
                          1);
  sw_document_commit (document);
}

static void
test_untouched_bytes_stay (gconstpointer kind)
{
  for (guint seed = 0; seed < N_FILES; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (SwDocument) document = make_document (random, kind);
      g_autoptr (GBytes) original = sw_text_to_bytes (sw_document_get_text (document));
      g_autoptr (SwSourceBuffer) buffer = sw_source_buffer_new (document);

      sw_source_buffer_set_awake (buffer, TRUE);
      for (guint i = 0; i < N_EDITS; i++)
        {
          assert_in_step (buffer);
          edit_buffer (random, buffer);
          sw_source_buffer_set_awake (buffer, g_rand_boolean (random));
          while (g_rand_int_range (random, 0, 3) == 0)
            edit_document (random, document);
          sw_source_buffer_set_awake (buffer, TRUE);
        }
      while (sw_document_undo (document))
        assert_in_step (buffer);

      g_autoptr (GBytes) undone = sw_text_to_bytes (sw_document_get_text (document));
      g_assert_true (g_bytes_equal (undone, original));
    }
}

static void
test_asleep_it_is_left_alone (void)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "a\nb\nc");
  g_autoptr (SwSourceBuffer) buffer = sw_source_buffer_new (document);

  sw_source_buffer_set_awake (buffer, TRUE);
  sw_source_buffer_set_awake (buffer, FALSE);
  sw_document_begin (document, "Elsewhere");
  sw_edit_remove_lines (document, 0, 2);
  sw_document_commit (document);

  /* As when the clipboard answers late. */
  gtk_text_buffer_insert_at_cursor (GTK_TEXT_BUFFER (buffer), "x", -1);
  g_assert_cmpint (gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (buffer)), ==, 5);
  assert_document_is (document, "c");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *name = g_strconcat ("/source-buffer/bytes-stay/", kinds[i].charset, NULL);

      g_test_add_data_func (name, &kinds[i], test_untouched_bytes_stay);
    }
  g_test_add_func ("/source-buffer/asleep-it-is-left-alone", test_asleep_it_is_left_alone);
  return g_test_run ();
}
