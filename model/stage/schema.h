#pragma once

#include "model/stage/engine.h"

typedef enum
{
  SW_SECTION_INFO,
  SW_SECTION_CAMERA,
  SW_SECTION_PLAYER_INFO,
  SW_SECTION_SCALING,
  SW_SECTION_BOUND,
  SW_SECTION_STAGE_INFO,
  SW_SECTION_SHADOW,
  SW_SECTION_REFLECTION,
  SW_SECTION_MUSIC,
  SW_SECTION_BG_DEF,
  SW_SECTION_MODEL,
  SW_N_SETTINGS_SECTIONS,

  SW_SECTION_LAYER = SW_N_SETTINGS_SECTIONS,
  SW_SECTION_GROUP,
  SW_SECTION_CONTROLLER,
  SW_SECTION_ANIM,
  SW_SECTION_UNKNOWN,
} SwSectionKind;

/* Actions and unknown sections have a schema without keys. */
const SwSchema *sw_stage_schema (SwSectionKind kind);

/* A row that must exist. For a controller's `value`, use sw_schema_find() with its type. */
const SwKey *sw_stage_key (SwSectionKind kind, const char *name);

SwSectionKind sw_section_get_kind (const SwSection *section);

/* The same, but knowing titles in a language, such as [es.Info], where the engine does. */
SwSectionKind sw_section_get_kind_in (const SwSection *section, SwEngine engine);

/* What follows the kind in a layer's, group's, controller's or action's title. */
SwSlice sw_section_get_name (const SwSection *section);
