#include "model/stage-edits/numbers.h"

#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"

void
sw_stage_set_numbers (SwDocument *document, SwEngine engine, SwSectionId id, const char *key,
                      const double *items)
{
  const SwSection *section = sw_text_lookup (sw_document_get_text (document), id);

  g_return_if_fail (section != NULL);

  const SwReading *reading = sw_engine_get_reading (engine);
  const SwSchema *schema = sw_stage_schema (sw_section_get_kind_in (section, engine));
  const SwKey *row = sw_schema_find (schema, key, sw_schema_read_type (schema, reading, section));

  g_return_if_fail (row != NULL);

  sw_edit_set_numbers (document, id, row, reading, items);
}

void
sw_stage_set_number (SwDocument *document, SwEngine engine, SwSectionId id, const char *key,
                     double number)
{
  sw_stage_set_numbers (document, engine, id, key,
                        (double[SW_MAX_ITEMS]){ number, SW_ABSENT, SW_ABSENT, SW_ABSENT });
}

SwSectionId
sw_stage_ensure_settings (SwDocument *document, const SwStage *stage, SwSectionKind kind)
{
  if (stage->sections[kind])
    return stage->sections[kind]->id;

  const SwText *text = sw_document_get_text (document);
  SwSectionId before = SW_NO_SECTION;

  for (guint i = sw_text_count_sections (text); i-- > 1;)
    {
      SwSectionKind other = sw_section_get_kind (sw_text_get_section (text, i));

      if (other > kind && other != SW_SECTION_UNKNOWN)
        before = sw_text_get_section (text, i)->id;
    }
  return sw_edit_ensure_section (document, sw_stage_schema (kind)->title, before);
}

void
sw_stage_move_layers (SwDocument *document, const SwStage *stage, const SwSectionId *ids,
                      guint count, const double offset[SW_N_AXES])
{
  for (guint i = 0; i < count; i++)
    {
      const SwLayer *layer = sw_stage_lookup_layer (stage, ids[i]);
      double start[SW_N_AXES];

      g_return_if_fail (layer != NULL);

      for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
        start[axis] = sw_number_tidy (layer->start[axis]) + offset[axis];
      sw_stage_set_numbers (document, stage->engine, ids[i], "start", start);
    }
}
