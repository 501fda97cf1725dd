#include "tests/support/editors.h"

typedef struct
{
  void (*test) (SwEngine engine);
  SwEngine engine;
} Run;

SwStageEditor *
test_editor_new (SwEngine engine, const char *text)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, text);
  g_autoptr (SwSpriteBank) bank = test_blocks_new ();

  sw_document_load_sprites (document, bank);

  SwStageEditor *editor = sw_stage_editor_new (document);
  sw_stage_editor_set_engine (editor, engine);
  return editor;
}

const SwLayer *
test_editor_get_layer (SwStageEditor *editor, const char *name)
{
  g_autofree char *title = g_strconcat ("BG ", name, NULL);

  return sw_stage_lookup_layer (sw_stage_editor_get_stage (editor),
                                test_section_id (sw_stage_editor_get_document (editor), title));
}

void
test_editor_select (SwStageEditor *editor, const char *names)
{
  SwSelection *selection = sw_stage_editor_get_selection (editor);
  g_auto (GStrv) each = g_strsplit (names, " ", -1);

  sw_selection_set_one (selection, SW_NO_SECTION);
  for (guint i = 0; each[i]; i++)
    sw_selection_toggle (selection, test_editor_get_layer (editor, each[i])->section->id);
}

GArray *
test_editor_list (SwStageEditor *editor, const char *names)
{
  test_editor_select (editor, names);
  return sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);
}

SwLayerBounds
test_editor_measure (SwStageEditor *editor, const char *name)
{
  SwLayerProbe probe = sw_layer_probe_take (editor, NULL, test_editor_get_layer (editor, name));

  return sw_layer_probe_measure (&probe);
}

void
assert_editor_has (SwStageEditor *editor, const char *part)
{
  g_autofree char *text = test_document_dup_bytes (sw_stage_editor_get_document (editor));

  if (!strstr (text, part))
    g_error ("“%s” is not in:\n%s", part, text);
}

static void
run_for_engine (gconstpointer data)
{
  const Run *run = data;

  run->test (run->engine);
}

void
test_add_for_engines (const char *path, void (*test) (SwEngine engine))
{
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autofree char *full = g_strconcat (path, "/", sw_engine_get_id (engine), NULL);

      g_test_add_data_func_full (full, g_memdup2 (&(Run){ test, engine }, sizeof (Run)),
                                 run_for_engine, g_free);
    }
}
