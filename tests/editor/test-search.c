#include "model/common/search.h"
#include "tests/support/scratch.h"

static void
assert_finds (const char *query, const char *expected)
{
  static const SwSearchItem items[] = {
    { "Save As…", "File", "Shift+Ctrl+S" },
    { "Save", "File", "Ctrl+S" },
    { "Delete", "Layer", .is_disabled = TRUE },
    { "Delete Sprites", "Sprites" },
    { "Lamplight", "Layer" },
    { "Street lamp", "Layer" },
    { "Clamp", "Layer" },
    { "Câmera", "Ferramentas", .english = "Camera Mode" },
    { "Left bound", "Settings", "boundleft" },
    { "ЛУНА", "Layer" },
    { "背景の雲", "Layer" },
  };
  g_autoptr (SwSearch) search = sw_search_new ();
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    sw_search_add (search, items[i]);

  g_autoptr (GPtrArray) found = sw_search_find (search, query);
  for (guint i = 0; i < found->len; i++)
    g_string_append_printf (titles, "%s%s", i ? "|" : "", ((SwSearchItem *)found->pdata[i])->title);
  g_assert_cmpstr (titles->str, ==, expected);
}

static void
test_order (void)
{
  assert_finds ("save", "Save|Save As…");
  assert_finds ("lamp", "Street lamp|Lamplight|Clamp");
  assert_finds ("lam", "Lamplight|Street lamp|Clamp");
  assert_finds ("delete", "Delete Sprites|Delete");
  assert_finds (" ", "Save As…|Save|Delete Sprites|Lamplight|Street lamp|Clamp|Câmera|Left bound|"
                     "ЛУНА|背景の雲|Delete");
}

static void
test_words (void)
{
  assert_finds ("  LAMP street ", "Street lamp");
  assert_finds ("layer del", "Delete");
  assert_finds ("boundl", "Left bound");
  assert_finds ("ctrl+s", "Save|Save As…");
  assert_finds ("save lamp", "");
  assert_finds ("save\xff", "Save|Save As…");
}

static void
test_languages (void)
{
  assert_finds ("camera", "Câmera");
  assert_finds ("CÂM", "Câmera");
  assert_finds ("mode", "Câmera");
  assert_finds ("лун", "ЛУНА");
  assert_finds ("雲", "背景の雲");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/search/order", test_order);
  g_test_add_func ("/search/words", test_words);
  g_test_add_func ("/search/languages", test_languages);
  return g_test_run ();
}
