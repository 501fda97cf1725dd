#include "model/stage-editor/advice.h"

#include "model/stage-editor/stage-editor.h"

static const SwSchema *
find_schema (gpointer editor, const SwSection *section)
{
  /* The stage knows [en.Camera], and the title a repeated [Camera]. */
  SwSectionKind kind = sw_stage_editor_get_kind (editor, section->id);

  if (kind == SW_SECTION_UNKNOWN)
    kind = sw_section_get_kind_in (section, sw_stage_editor_get_engine (editor));
  return kind == SW_SECTION_UNKNOWN ? NULL : sw_stage_schema (kind);
}

static const SwReading *
get_reading (gpointer editor)
{
  return sw_engine_get_reading (sw_stage_editor_get_engine (editor));
}

static void
list_titles (gpointer editor, GPtrArray *titles)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);

  for (SwSectionKind kind = SW_SECTION_LAYER; kind < SW_SECTION_UNKNOWN; kind++)
    g_ptr_array_add (titles, g_strconcat (sw_stage_schema (kind)->title, " ", NULL));
  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    if (!stage->sections[kind])
      g_ptr_array_add (titles, g_strdup (sw_stage_schema (kind)->title));
}

const SwSourceFormat sw_stage_source_format
    = { "stagewright-stage", find_schema, get_reading, list_titles };
