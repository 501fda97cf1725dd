#include "io/files/text-file.h"
#include "model/text/address.h"
#include "model/text/edit-form.h"
#include "model/text/error.h"
#include "tests/support/documents.h"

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
        g_assert_true (set (document, "Info", "name", form->words, NULL));
        assert_has_bytes (document, after);

        sw_document_begin (document, "Convert");
        sw_edit_convert_to_utf8 (document);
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
test_damage_is_kept (void)
{
  g_autoptr (SwDocument) document = open_as ("CP1252", "; \x81\r\n[Info]\nname = \xe9");

  g_assert_null (sw_text_get_common_line_end (sw_document_get_text (document)));
  sw_document_begin (document, "Convert");
  sw_edit_convert_to_utf8 (document);
  sw_edit_set_line_ends (document, "\r\n");
  sw_document_commit (document);
  assert_document_is (document, "; \x81\r\n[Info]\r\nname = é");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/encodings/forms", test_forms);
  g_test_add_func ("/encodings/lacking-character", test_lacking_character);
  g_test_add_func ("/encodings/unknown-charset", test_unknown_charset);
  g_test_add_func ("/encodings/damage-is-kept", test_damage_is_kept);
  return g_test_run ();
}
