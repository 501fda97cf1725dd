#include "model/stage/schema.h"

#include "model/stage/schema-tables.h"

#define ACTION_PREFIX "Begin Action "

const char *const sw_axis_labels[] = { N_("Across"), N_("Down") };
const char *const sw_axis_marks[] = { "X", "Y", "Z" };
const char *const sw_colour_labels[]
    = { N_("Red"), N_("Green"), N_("Blue"), N_("Period, in ticks") };
/* Translators: the first letters of red, green and blue. */
const char *const sw_colour_marks[] = { N_("R"), N_("G"), N_("B") };
const char *const sw_window_labels[] = { N_("Left"), N_("Top"), N_("Right"), N_("Bottom") };
const char *const sw_wave_labels[] = { N_("Amplitude"), N_("Period, in ticks"), N_("Phase") };

static const SwSchema anim_schema = { "Begin Action", N_("Action") };
static const SwSchema unknown_schema = { "", N_("Unknown section") };

const SwSchema *
sw_stage_schema (SwSectionKind kind)
{
  switch (kind)
    {
    case SW_SECTION_LAYER:
      return &sw_layer_schema;
    case SW_SECTION_GROUP:
      return &sw_group_schema;
    case SW_SECTION_CONTROLLER:
      return &sw_controller_schema;
    case SW_SECTION_ANIM:
      return &anim_schema;
    case SW_SECTION_UNKNOWN:
      return &unknown_schema;
    default:
      return &sw_settings_schemas[kind];
    }
}

const SwKey *
sw_stage_key (SwSectionKind kind, const char *name)
{
  const SwKey *key = sw_schema_find (sw_stage_schema (kind), name, 0);

  g_assert (key != NULL);
  return key;
}

static SwSlice
first_word (const SwSection *section)
{
  return sw_slice_until (section->title, " ");
}

static SwSectionKind
find_settings_kind (SwSlice title)
{
  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    if (sw_slice_is (title, sw_stage_schema (kind)->title))
      return kind;
  return SW_SECTION_UNKNOWN;
}

SwSectionKind
sw_section_get_kind (const SwSection *section)
{
  double number;

  for (SwSectionKind kind = SW_SECTION_LAYER; kind < SW_SECTION_ANIM; kind++)
    if (sw_slice_is (first_word (section), sw_stage_schema (kind)->title))
      return kind;
  if (sw_slice_starts_with (section->title, ACTION_PREFIX)
      && sw_number_scan_integer (sw_section_get_name (section), &number))
    return SW_SECTION_ANIM;
  return find_settings_kind (section->title);
}

SwSectionKind
sw_section_get_kind_in (const SwSection *section, SwEngine engine)
{
  SwSlice language = sw_slice_until (section->title, ". ");
  SwSlice rest = sw_slice_skip (section->title, language.length);

  return sw_engine_get_read_rules (engine)->favoured_title_prefix && language.length > 0
                 && sw_slice_starts_with (rest, ".")
             ? find_settings_kind (sw_slice_skip (rest, 1))
             : sw_section_get_kind (section);
}

SwSlice
sw_section_get_name (const SwSection *section)
{
  gsize kind_length = sw_slice_starts_with (section->title, ACTION_PREFIX)
                          ? strlen (ACTION_PREFIX)
                          : first_word (section).length;

  return sw_slice_trim (sw_slice_skip (section->title, kind_length));
}
