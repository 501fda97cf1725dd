#include "model/calibration/schema.h"
#include "model/stage/schema.h"
#include "tests/support/generated.h"
#include "tests/support/scratch.h"

static const char introduction[]
    = "# Keys\n\n"
      "Every key that Stagewright knows, generated from its schema. Other keys and sections are\n"
      "kept as they are. A dash means that a key has no plain default: the engine works one out, "
      "or\n"
      "does without.\n";

static void
append_default (GString *page, const SwKey *key, const SwShape *shape)
{
  if (shape->n_items == 0 || (shape->n_items == 1 && !sw_is_given (shape->fallback[0])))
    g_string_append (page, "–");
  else if (key->choices)
    g_string_append (page, key->choices[(int)shape->fallback[0]].word);
  else
    for (guint i = 0; i < shape->n_items; i++)
      {
        g_autofree char *number = sw_number_format (shape->fallback[i]);

        g_string_append_printf (page, "%s%s", i > 0 ? ", " : "",
                                sw_is_given (shape->fallback[i]) ? number : "–");
      }
}

static void
append_kind (GString *page, const SwKey *key, const SwShape *shape)
{
  static const char *const kinds[] = {
    [SW_KIND_INTEGER] = "integer", [SW_KIND_REAL] = "number",   [SW_KIND_FLAG] = "flag",
    [SW_KIND_COLOUR] = "integer",  [SW_KIND_TEXT] = "text",     [SW_KIND_QUOTED] = "quoted text",
    [SW_KIND_PATH] = "path",       [SW_KIND_LIST] = "integers",
  };

  if (key->choices)
    for (const SwChoice *choice = key->choices; choice->word; choice++)
      g_string_append_printf (page, "%s`%s`%s", choice > key->choices ? ", " : "", choice->word,
                              choice->engines ? " (Ikemen GO)" : "");
  else if (shape->n_items > 1)
    g_string_append_printf (page, "%u %ss", shape->n_items, kinds[shape->kind]);
  else
    g_string_append (page, kinds[shape->kind]);
}

static void
append_both (GString *page, const SwKey *key, const char *variant_engine,
             void (*append) (GString *page, const SwKey *key, const SwShape *shape))
{
  g_autoptr (GString) usual = g_string_new (NULL);
  g_autoptr (GString) variant = g_string_new (NULL);

  append (usual, key, &key->shape);
  append (variant, key, key->variant_engines ? &key->variant : &key->shape);
  g_string_append (page, usual->str);
  if (!g_string_equal (usual, variant))
    g_string_append_printf (page, " (%s: %s)", variant_engine, variant->str);
  g_string_append (page, " | ");
}

static void
append_types (GString *page, const SwSchema *schema, const SwKey *key)
{
  const char *before = " On ";

  for (int type = 0; key->types && schema->keys[0].choices[type].word; type++)
    {
      if (!sw_key_suits_type (key, type))
        continue;
      g_string_append_printf (page, "%s`%s`", before, schema->keys[0].choices[type].word);
      before = ", ";
    }
  g_string_append (page, key->types ? "." : "");
}

static void
append_schema (GString *page, const SwSchema *schema, gboolean is_stage)
{
  g_string_append_printf (
      page, "\n### `[%s]` %s\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n",
      schema->title, schema->label);
  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    {
      g_string_append_printf (page, "| `%s` | ", key->name);
      append_both (page, key, is_stage ? "Ikemen GO" : "SMBX2", append_kind);
      append_both (page, key, is_stage ? "Ikemen GO" : "SMBX2", append_default);
      g_string_append_printf (page, "**%s.** %s", key->label, key->help);
      if (key->unit)
        g_string_append_printf (page, " In %s.", key->unit);
      append_types (page, schema, key);
      if (is_stage && key->engines == SW_BIT (SW_ENGINE_IKEMEN))
        g_string_append (page, " *Ikemen GO only.*");
      if (key->caveat)
        g_string_append_printf (page, " *%s*", key->caveat);
      if (key->scaling_engines)
        g_string_append (page, " Ikemen GO scales the default by `localcoord`.");
      g_string_append (page, " |\n");
    }
}

static void
test_reference (void)
{
  g_autoptr (GString) page = g_string_new (introduction);

  g_string_append (page, "\n## Stages\n");
  for (SwSectionKind kind = 0; kind < SW_SECTION_ANIM; kind++)
    append_schema (page, sw_stage_schema (kind), TRUE);
  g_string_append (page, "\n## Calibrations\n");
  append_schema (page, &sw_common_schema, FALSE);
  append_schema (page, &sw_frame_schema, FALSE);
  test_assert_generated ("docs/keys.md", page->str);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/keys/reference", test_reference);
  return g_test_run ();
}
