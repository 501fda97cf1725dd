#include "model/stage/recognise.h"

#include <glib/gi18n.h>

#include "model/stage/named-files.h"
#include "model/text/error.h"

/* The first of these that has one of its sections, and the key if it names one, says what it is. */
static const struct
{
  const char *titles[5], *key, *verdict;
} others[] = {
  { { "SceneDef" }, NULL, N_("This is a storyboard, not a stage") },
  { { "Title Info", "Select Info", "TitleBGdef", "SelectBGdef", "VS Screen" },
    NULL,
    N_("This is a screenpack, not a stage") },
  { { "Lifebar", "Powerbar" }, NULL, N_("This is a screenpack’s life bars, not a stage") },
  { { "Characters", "ExtraStages" }, NULL, N_("This is a game’s roster, not a stage") },
  { { "Files" }, "cns", N_("This is a character, not a stage") },
};

static const char *
name_other (const SwText *text)
{
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    for (guint j = 0; j < G_N_ELEMENTS (others[i].titles) && others[i].titles[j]; j++)
      {
        const SwSection *section = sw_text_find_section (text, others[i].titles[j], 0);

        if (section && (!others[i].key || sw_section_get_entry (section, others[i].key)))
          return _(others[i].verdict);
      }
  return NULL;
}

gboolean
sw_text_check_stage (const SwText *text, GError **error)
{
  gboolean has_background = FALSE;

  for (guint i = 0;
       sw_text_get_dialect (text) == &sw_dialect_def && i < sw_text_count_sections (text); i++)
    {
      SwSectionKind kind = sw_section_get_kind_in (sw_text_get_section (text, i), SW_ENGINE_IKEMEN);

      if (kind == SW_SECTION_STAGE_INFO || kind == SW_SECTION_CAMERA
          || kind == SW_SECTION_PLAYER_INFO)
        return TRUE;
      has_background |= kind == SW_SECTION_BG_DEF || kind == SW_SECTION_LAYER;
    }

  /* Screenpacks and storyboards have backgrounds as well. */
  const char *other = name_other (text);

  if (has_background && !other)
    return TRUE;
  g_set_error_literal (error, SW_TEXT_ERROR, SW_TEXT_ERROR_KIND,
                       other ? other
                             : _("This is not a stage: it has no [BGdef], [Camera] or layer"));
  return FALSE;
}

static const SwLine *
find_ikemen_choice (const SwSection *section, SwSectionKind kind, const char *name)
{
  const SwKey *key = sw_stage_key (kind, name);
  const SwLine *entry = sw_section_get_entry (section, name);
  int choice = (int)sw_key_parse (key, sw_engine_get_reading (SW_ENGINE_IKEMEN), entry).items[0];

  return choice != SW_UNKNOWN_CHOICE && key->choices[choice].engines == SW_BIT (SW_ENGINE_IKEMEN)
             ? entry
             : NULL;
}

static gboolean
is_ikemen_setting (SwSectionKind kind, const SwLine *line)
{
  SwFileRole role;

  if (line->kind != SW_LINE_ENTRY || sw_slice_unquote (line->value).length == 0)
    return FALSE;
  if (sw_key_names_file (kind, line->name, &role))
    return role != SW_FILE_SPRITES && role != SW_FILE_MUSIC;
  return kind == SW_SECTION_INFO && sw_slice_is (line->name, "ikemenversion");
}

const SwLine *
sw_text_find_ikemen_line (const SwText *text)
{
  const SwLine *found = NULL;

  for (guint i = 0; !found && i < sw_text_count_sections (text); i++)
    {
      const SwSection *section = sw_text_get_section (text, i);
      SwSectionKind kind = sw_section_get_kind_in (section, SW_ENGINE_IKEMEN);

      if (kind == SW_SECTION_LAYER || kind == SW_SECTION_CONTROLLER)
        found = find_ikemen_choice (section, kind, "type");
      if (kind == SW_SECTION_LAYER && !found)
        found = find_ikemen_choice (section, kind, "trans");
      for (guint j = 0; kind < SW_N_SETTINGS_SECTIONS && !found && j < section->n_lines; j++)
        if (is_ikemen_setting (kind, section->lines[j]))
          found = section->lines[j];
    }
  return found;
}

SwEngine
sw_text_get_usual_engine (const SwText *text)
{
  return sw_text_find_ikemen_line (text) ? SW_ENGINE_IKEMEN : SW_ENGINE_MUGEN;
}
