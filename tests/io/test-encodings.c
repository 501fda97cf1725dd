#include "io/files/text-file.h"
#include "model/stage-edits/layer-clip.h"
#include "model/text/address.h"
#include "model/text/charsets.h"
#include "model/text/edit-form.h"
#include "model/text/error.h"
#include "model/text/typing.h"
#include "tests/support/documents.h"
#include "tests/support/scratch.h"

typedef struct
{
  const char *charset, *start, *words;
} Form;

static const Form forms[] = {
  { "CP1252", "", "Cenário criado por João à beira-mar, não alterar a ação" },
  { "CP932", "", "夜の港のステージです。表示の設定はソート不可能" },
  { "GBK", "", "这是一个夜晚的港口场景，请不要修改我们的设置" },
  { "CP949", "", "이것은 밤의 항구 스테이지입니다 설정을 바꾸지 마세요" },
  { "UTF-8", "", "Ночная гавань 夜の港" },
  { "UTF-8", "\ufeff", "é" },
  { "UTF-16LE", "\ufeff", "Ночная гавань 🌙" },
  { "UTF-16BE", "\ufeff", "Ночная гавань 🌙" },
};

static GBytes *
make_file (const Form *form, const char *end, const char *bound)
{
  g_autofree char *utf8
      = g_strjoin ("", form->start, "[Info]", end, "name = ", form->words, end, "; ", form->words,
                   end, "[Camera]", end, "boundleft = ", bound, end, NULL);
  gsize length = 0;
  char *bytes = g_convert (utf8, -1, form->charset, "UTF-8", NULL, &length, NULL);

  g_assert_nonnull (bytes);
  return g_bytes_new_take (bytes, length);
}

static SwDocument *
open_bytes (GBytes *bytes)
{
  g_autoptr (SwText) text = sw_text_file_parse (&sw_dialect_def, bytes, NULL);

  return sw_document_new (text);
}

static SwDocument *
open_as (const char *charset, const char *bytes)
{
  g_autoptr (SwText) text = sw_text_new (&sw_dialect_def, sw_slice (bytes), charset, NULL);

  return sw_document_new (text);
}

static gboolean
set (SwDocument *document, const char *section, const char *key, const char *value, GError **error)
{
  sw_document_begin (document, "Set");
  return sw_document_finish (document, sw_address_set (document, section, key, value, error));
}

static void
assert_has_bytes (SwDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = sw_text_to_bytes (sw_document_get_text (document));

  g_assert_true (g_bytes_equal (bytes, expected));
}

static void
test_forms (void)
{
  static const char *const ends[] = { "\n", "\r\n", "\r" };

  for (const Form *form = forms; form < forms + G_N_ELEMENTS (forms); form++)
    for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
      {
        g_autoptr (GBytes) before = make_file (form, ends[i], "-1");
        g_autoptr (GBytes) after = make_file (form, ends[i], "-22");
        g_autoptr (GBytes) converted
            = make_file (&(Form){ "UTF-8", "", form->words }, ends[i], "-22");
        g_autoptr (SwDocument) document = open_bytes (before);
        const SwText *text = sw_document_get_text (document);
        g_autofree char *name = sw_text_decode (text, sw_text_get_line (text, 1)->value);

        g_assert_cmpstr (name, ==, form->words);
        g_assert_cmpstr (sw_text_get_common_line_end (text), ==, ends[i]);
        g_assert_true (set (document, "Camera", "boundleft", "-22", NULL));
        if (sw_text_get_encoding (sw_document_get_text (document)).is_guess)
          sw_document_reinterpret (document, sw_charset_lookup (form->charset));
        g_assert_true (set (document, "Info", "name", form->words, NULL));
        assert_has_bytes (document, after);

        sw_document_begin (document, "Convert");
        g_assert_true (sw_edit_convert_to_utf8 (document, NULL));
        sw_document_commit (document);
        assert_has_bytes (document, converted);
        while (sw_document_undo (document))
          continue;
        assert_has_bytes (document, before);
      }
}

static void
test_lacking_character (void)
{
  /* The second has a stand-in, which iconv writes without a word. */
  static const char *const lacking[] = { "한", "¥" };
  g_autoptr (SwDocument) document = open_as ("CP932", "[Info]\nname = a\n");

  for (guint i = 0; i < G_N_ELEMENTS (lacking); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (set (document, "Info", "name", lacking[i], &error));
      g_assert_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_CHARSET);
      g_assert_false (sw_document_is_modified (document));
    }
}

/* uchardet has names for charsets that iconv lacks. */
static void
test_unknown_charset (void)
{
  g_autoptr (SwDocument) document = open_as ("HZ-GB-2312", "[Info]\nname = ~{a~}\n");

  g_assert_true (set (document, "Info", "name", "b", NULL));
  assert_document_is (document, "[Info]\nname = b\n");
}

static void
test_names_of_uchardet (void)
{
  /* A charset, some bytes, and what they say; NULL if they are damaged. */
  static const char *const cases[][3] = {
    { "GB18030", "\xb8\xdb", "港" },   { "GB18030", "\xff", NULL },
    { "EUC-JP", "\xb9\xc1", "港" },    { "BIG5", "\xb4\xe4", "港" },
    { "SHIFT_JIS", "\x8d\x60", "港" }, { "SHIFT_JIS", "\xfd", NULL },
    { "TIS-620", "\xa1", "ก" },        { "ISO-8859-11", "\xa1", "ก" },
    { "MAC-CYRILLIC", "\x80", "А" },   { "MAC-CENTRALEUROPE", "\x81", "Ā" },
    { "IBM866", "\x80", "А" },         { "WINDOWS-1251", "\x98", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      SwEncoding encoding = { sw_charset_lookup (cases[i][0]) };
      g_assert_nonnull (encoding.charset);

      g_autofree char *utf8 = sw_encoding_to_utf8 (encoding, sw_slice (cases[i][1]), NULL);
      g_assert_cmpstr (utf8, ==, cases[i][2]);
    }
}

static void
test_damage_is_kept (void)
{
  g_autoptr (SwDocument) document = open_as ("CP1252", "; \x81\r\n[Info]\nname = \xe9");

  g_assert_null (sw_text_get_common_line_end (sw_document_get_text (document)));
  sw_document_begin (document, "Convert");
  g_assert_true (sw_edit_convert_to_utf8 (document, NULL));
  sw_edit_set_line_ends (document, "\r\n");
  sw_document_commit (document);
  assert_document_is (document, "; \x81\r\n[Info]\r\nname = é");
}

static SwDocument *
open_string (const char *string)
{
  g_autoptr (GBytes) bytes = g_bytes_new (string, strlen (string));

  return open_bytes (bytes);
}

static void
test_valid_utf8_is_utf8 (void)
{
  g_autoptr (SwDocument) document = open_string ("[Info]\nname = \"Pokémon Stadium\"\n");

  g_assert_true (set (document, "Info", "author", "José", NULL));
  assert_document_is (document, "[Info]\nname = \"Pokémon Stadium\"\nauthor = José\n");
}

static void
assert_asks (gboolean succeeded, GError **error)
{
  g_assert_false (succeeded);
  g_assert_error (*error, SW_TEXT_ERROR, SW_TEXT_ERROR_GUESS);
  g_clear_error (error);
}

static void
test_guess_changes_nothing (void)
{
  g_autoptr (SwDocument) document = open_string ("[Info]\nname = Caf\xe9\n");
  g_autoptr (SwStage) stage
      = sw_stage_read (sw_document_get_text (document), SW_ENGINE_MUGEN, NULL);
  g_autoptr (SwLayerClip) clip = sw_layer_clip_new_from_text ("[BG été]\ntype = normal\n");
  GError *error = NULL;

  sw_document_begin (document, "Try");
  assert_asks (sw_address_set (document, "Info", "author", "José", &error), &error);
  assert_asks (sw_address_set (document, "BG é", "id", "1", &error), &error);
  assert_asks (sw_edit_type (document, (SwCaret){ 0 }, (SwCaret){ 0 }, "é", &(SwSeam){ 0 }, &error),
               &error);
  assert_asks (sw_layer_clip_paste (clip, document, stage, SW_NO_SECTION, &error) != NULL, &error);
  assert_asks (sw_edit_convert_to_utf8 (document, &error), &error);
  sw_document_commit (document);
  g_assert_false (sw_document_is_modified (document));

  g_assert_true (set (document, "Info", "author", "Jo", NULL));
  sw_document_reinterpret (document, "WINDOWS-1252");
  g_assert_true (set (document, "Info", "author", "José", NULL));
  assert_document_is (document, "[Info]\nname = Caf\xe9\nauthor = Jos\xe9\n");
}

static void
test_candidates (void)
{
  g_autoptr (SwDocument) document = open_as ("WINDOWS-1252", "[Info]\nname = \x8d\x60\n");
  g_autoptr (GArray) candidates = sw_text_list_charset_candidates (sw_document_get_text (document));
  const SwCharsetCandidate *all = (SwCharsetCandidate *)candidates->data;

  g_assert_cmpstr (all[0].charset, ==, "WINDOWS-1252");
  g_assert_false (all[0].fits);
  g_assert_cmpstr (all[1].charset, ==, "CP932");
  g_assert_cmpstr (all[1].sample, ==, "name = 港");
  g_assert_true (all[1].fits);
  g_assert_false (all[candidates->len - 1].fits);

  g_autoptr (SwDocument) latin = open_as ("ISO-8859-1", "; Caf\xe9\n");
  g_autoptr (GArray) usual = sw_text_list_charset_candidates (sw_document_get_text (latin));
  g_assert_cmpstr (g_array_index (usual, SwCharsetCandidate, 0).charset, ==, "WINDOWS-1252");

  g_assert_cmpstr (sw_charset_lookup ("shift-jis"), ==, "CP932");
  g_assert_cmpstr (sw_charset_lookup ("koi8-r"), ==, "KOI8-R");
  g_assert_null (sw_charset_lookup ("UTF-16LE"));
  g_assert_null (sw_charset_lookup ("ASCII//TRANSLIT"));
  g_assert_null (sw_charset_lookup (""));
}

static void
test_retype (void)
{
  SwEncoding western = { "WINDOWS-1252" }, cyrillic = { "WINDOWS-1251" };
  g_autofree char *meant = sw_charset_retype (western, cyrillic, "Ïð ð", "Ïðи ð");

  g_assert_cmpstr (meant, ==, "При р");
}

static SwEncoding
load_encoding (const char *contents)
{
  g_autofree char *path = test_write_file ("a.def", contents);
  g_autoptr (SwText) text = sw_text_file_load (path, NULL);

  return sw_text_get_encoding (text);
}

#define WORDS "; \xcf\xf0\n; \xe8\xe2\n; \xe5\xf2\n"

static void
test_answer_is_remembered (void)
{
  g_autofree char *path = test_path ("a.def");
  g_autoptr (SwDocument) document = open_as ("KOI8-U", WORDS);

  g_assert_true (load_encoding (WORDS).is_guess);
  sw_text_file_remember_encoding (path, sw_document_get_text (document));

  SwEncoding edited = load_encoding ("[Info]\r\n; \xcf\xf0\r\n; \xe8\xe2\r\n; \xe0\r\n");
  g_assert_cmpstr (edited.charset, ==, "KOI8-U");
  g_assert_false (edited.is_guess);

  g_assert_true (load_encoding ("; \xcf\xf0\n; Jos\xe9\n").is_guess);
  g_assert_cmpstr (load_encoding ("; При\n").charset, ==, "UTF-8");
}

static void
test_draft_makes_no_guess_an_answer (void)
{
  g_autoptr (GBytes) legacy = g_bytes_new_static (WORDS, strlen (WORDS));
  g_autoptr (GBytes) utf8 = g_bytes_new_static ("é", strlen ("é"));
  g_autoptr (SwText) first = sw_text_file_parse_draft (&sw_dialect_def, legacy, "KOI8-U", NULL);
  g_autoptr (SwText) second = sw_text_file_parse_draft (&sw_dialect_def, utf8, "KOI8-U", NULL);

  g_assert_cmpstr (sw_text_get_encoding (first).charset, ==, "KOI8-U");
  g_assert_true (sw_text_get_encoding (first).is_guess);
  g_assert_cmpstr (sw_text_get_encoding (second).charset, ==, "UTF-8");
}

static void
test_line_limit (void)
{
  g_autofree char *lines = g_strnfill (SW_MAX_LINES, '\n');
  g_autoptr (SwDocument) document = open_string ("\n\n");
  g_autoptr (GError) loading = NULL, pasting = NULL;

  g_assert_null (sw_text_new (&sw_dialect_def, sw_slice (lines), "UTF-8", &loading));
  g_assert_nonnull (strstr (loading->message, "1000000 lines"));
  sw_document_begin (document, "Paste");
  g_assert_false (
      sw_edit_type (document, (SwCaret){ 0 }, (SwCaret){ 0 }, lines + 2, &(SwSeam){ 0 }, &pasting));
  sw_document_commit (document);
  g_assert_error (pasting, SW_TEXT_ERROR, SW_TEXT_ERROR_LIMIT);
  g_assert_null (sw_layer_clip_new_from_text (lines));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/encodings/forms", test_forms);
  g_test_add_func ("/encodings/lacking-character", test_lacking_character);
  g_test_add_func ("/encodings/unknown-charset", test_unknown_charset);
  g_test_add_func ("/encodings/names-of-uchardet", test_names_of_uchardet);
  g_test_add_func ("/encodings/damage-is-kept", test_damage_is_kept);
  g_test_add_func ("/encodings/valid-utf8-is-utf8", test_valid_utf8_is_utf8);
  g_test_add_func ("/encodings/guess-changes-nothing", test_guess_changes_nothing);
  g_test_add_func ("/encodings/candidates", test_candidates);
  g_test_add_func ("/encodings/retype", test_retype);
  g_test_add_func ("/encodings/answer-is-remembered", test_answer_is_remembered);
  g_test_add_func ("/encodings/draft-makes-no-guess-an-answer",
                   test_draft_makes_no_guess_an_answer);
  g_test_add_func ("/encodings/line-limit", test_line_limit);
  return g_test_run ();
}
