/* What the command search finds in a stage: its sections, and its keys. */

#include <glib/gi18n.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/stage-form.h"
#include "widgets/stage/stage-panes.h"

static void
choose_section (const SwSearchItem *item)
{
  const SwStagePanes *panes = item->data;

  /* The file may have been read again meanwhile. */
  if (sw_stage_editor_get_kind (panes->editor, item->id) != SW_SECTION_UNKNOWN)
    sw_selection_set_one (sw_stage_editor_get_selection (panes->editor), item->id);
  gtk_widget_grab_focus (GTK_WIDGET (panes->canvas));
}

static void
choose_key (const SwSearchItem *item)
{
  const SwStagePanes *panes = item->data;

  if (item->id != SW_NO_SECTION)
    choose_section (item);
  sw_workspace_show_inspector (panes->workspace);
  sw_stage_inspector_reveal (panes, item->name);
}

static void
add_sections (const SwStagePanes *panes, SwSearch *search)
{
  const SwStage *stage = sw_stage_editor_get_stage (panes->editor);

  for (guint i = 0; i < sw_text_count_sections (stage->text); i++)
    {
      SwSectionId id = sw_stage_get_section (stage, i)->id;
      SwSectionKind kind = sw_stage_get_kind (stage, id);

      if (kind < SW_N_SETTINGS_SECTIONS || kind == SW_SECTION_UNKNOWN)
        continue;

      g_autofree char *title = sw_outline_dup_title (stage, kind, id);
      sw_search_add (search, (SwSearchItem){ title, _(sw_stage_schema (kind)->label),
                                             .choose = choose_section, (gpointer)panes, .id = id });
    }
}

/* They are listed, so that the user learns where they are. */
static void
add_keys_without_layer (SwSearch *search)
{
  const SwSchema *schema = sw_stage_schema (SW_SECTION_LAYER);

  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    sw_search_add (search, (SwSearchItem){ _(key->label), _("Select a layer first"), key->name,
                                           key->label, .is_disabled = TRUE });
}

void
sw_stage_panes_fill_search (const SwStagePanes *panes, SwSearch *search)
{
  const SwStage *stage = sw_stage_editor_get_stage (panes->editor);
  SwSectionId current = sw_selection_get_current (sw_stage_editor_get_selection (panes->editor));
  SwSectionKind selected = sw_stage_editor_get_kind (panes->editor, current);
  g_autoptr (SwForm) form = sw_stage_form_new (panes->editor);
  SwSearchItem key = { .choose = choose_key, (gpointer)panes, .id = SW_NO_SECTION };

  add_sections (panes, search);
  if (form && selected >= SW_N_SETTINGS_SECTIONS)
    sw_search_add_keys (search, form, key);
  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    {
      g_autoptr (SwForm) settings = sw_stage_form_new_for_settings (panes->editor, kind);

      key.id = stage->sections[kind] ? stage->sections[kind]->id : SW_ABSENT_SETTINGS (kind);
      sw_search_add_keys (search, settings, key);
    }
  if (selected != SW_SECTION_LAYER)
    add_keys_without_layer (search);
}
