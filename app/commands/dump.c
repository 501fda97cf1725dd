#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/input.h"
#include "app/commands/json.h"
#include "io/files/calibration-file.h"

static void
dump_unknown_keys (JsonBuilder *builder, const SwText *text, const SwSchema *schema,
                   const SwSection *section)
{
  json_builder_set_member_name (builder, "unknown");
  json_builder_begin_object (builder);
  for (guint i = 0; section && i < section->n_lines; i++)
    {
      const SwLine *line = section->lines[i];
      g_autofree char *key = sw_slice_dup (line->name);
      g_autofree char *shown = sw_text_decode (text, line->name);

      if (line->has_separator && !sw_schema_find (schema, key, 0)
          && sw_section_get_entry (section, key) == line)
        sw_json_set_slice (builder, shown, text, line->value);
    }
  json_builder_end_object (builder);
}

/* Lists are left to the caller, which has them as the engine resolves them. */
static void
dump_keys (JsonBuilder *builder, const SwStage *stage, SwSectionKind kind, const SwSection *section)
{
  const SwSchema *schema = sw_stage_schema (kind);
  const SwReading *reading = sw_engine_get_reading (stage->engine);
  int type = sw_schema_read_type (schema, reading, section);

  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    {
      SwValue value = sw_stage_read_key (stage, key, section);

      if (sw_key_is_obeyed (key, reading) && sw_key_suits_type (key, type)
          && key->shape.kind != SW_KIND_LIST)
        sw_json_set_value (builder, stage->text, key, reading, &value);
    }
  dump_unknown_keys (builder, stage->text, schema, section);
}

static void
begin_section (JsonBuilder *builder, const SwStage *stage, const SwSection *section)
{
  json_builder_begin_object (builder);
  sw_json_set_slice (builder, "name", stage->text, sw_section_get_name (section));
  sw_json_set_number (builder, "line", sw_text_get_first_line (stage->text, section->id) + 1);
}

static void
dump_targets (JsonBuilder *builder, const SwTargets *targets)
{
  json_builder_set_member_name (builder, "ctrlid");
  if (targets->kind == SW_TARGETS_ALL)
    {
      json_builder_add_string_value (builder, "all");
      return;
    }
  json_builder_begin_array (builder);
  for (guint i = 0; targets->ids && i < targets->ids->len; i++)
    json_builder_add_int_value (builder, g_array_index (targets->ids, int, i));
  json_builder_end_array (builder);
}

static void
dump_layer (JsonBuilder *builder, const SwStage *stage, guint index)
{
  begin_section (builder, stage, stage->layers[index].section);
  dump_keys (builder, stage, SW_SECTION_LAYER, stage->layers[index].section);
}

static void
dump_group (JsonBuilder *builder, const SwStage *stage, guint index)
{
  begin_section (builder, stage, stage->groups[index].section);
  dump_keys (builder, stage, SW_SECTION_GROUP, stage->groups[index].section);
  dump_targets (builder, &stage->groups[index].targets);
}

static void
dump_controller (JsonBuilder *builder, const SwStage *stage, guint index)
{
  const SwController *controller = &stage->controllers[index];

  begin_section (builder, stage, controller->section);
  sw_json_set_number (builder, "group",
                      controller->group == SW_NO_GROUP ? SW_ABSENT : (double)controller->group);
  dump_keys (builder, stage, SW_SECTION_CONTROLLER, controller->section);
  dump_targets (builder, &controller->targets);
}

static void
set_pair (JsonBuilder *builder, const char *name, double first, double second)
{
  json_builder_set_member_name (builder, name);
  sw_json_add_numbers (builder, (double[]){ first, second }, 2);
}

static void
dump_frame (JsonBuilder *builder, const SwFrame *frame)
{
  static const char *const flips[] = { "", "H", "V", "HV" };
  static const char *const blends[] = { "none", "add", "sub", "subadd" };
  static const char *const slides[] = { "offset", "scale", "angle", "blend" };

  json_builder_begin_object (builder);
  set_pair (builder, "sprite", frame->sprite.group, frame->sprite.index);
  set_pair (builder, "offset", frame->offset[SW_X], frame->offset[SW_Y]);
  sw_json_set_number (builder, "time", frame->time);
  sw_json_set_string (builder, "flip", flips[frame->flip[SW_X] + 2 * frame->flip[SW_Y]]);
  sw_json_set_string (builder, "blend", blends[frame->blend.mode]);
  set_pair (builder, "alpha", frame->blend.source, frame->blend.destination);
  set_pair (builder, "scale", frame->scale[SW_X], frame->scale[SW_Y]);
  sw_json_set_number (builder, "angle", frame->angle);
  json_builder_set_member_name (builder, "interpolate");
  json_builder_begin_array (builder);
  for (guint i = 0; i < G_N_ELEMENTS (slides); i++)
    if (frame->interpolate & SW_BIT (i))
      json_builder_add_string_value (builder, slides[i]);
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
dump_anim (JsonBuilder *builder, const SwStage *stage, guint index)
{
  const SwAnim *anim = &stage->anims[index];

  begin_section (builder, stage, anim->section);
  sw_json_set_number (builder, "number", anim->number);
  sw_json_set_number (builder, "loopstart", anim->loop_frame);
  json_builder_set_member_name (builder, "frames");
  json_builder_begin_array (builder);
  for (guint i = 0; i < anim->frames->len; i++)
    dump_frame (builder, sw_anim_get_frame (anim, i));
  json_builder_end_array (builder);
}

static void
dump_array (JsonBuilder *builder, const SwStage *stage, const char *name, guint count,
            void (*begin_item) (JsonBuilder *builder, const SwStage *stage, guint index))
{
  json_builder_set_member_name (builder, name);
  json_builder_begin_array (builder);
  for (guint i = 0; i < count; i++)
    {
      begin_item (builder, stage, i);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
dump_unread_sections (JsonBuilder *builder, const SwStage *stage)
{
  json_builder_set_member_name (builder, "unknown");
  json_builder_begin_array (builder);
  for (guint i = 1; i < sw_text_count_sections (stage->text); i++)
    {
      const SwSection *section = sw_text_get_section (stage->text, i);

      if (sw_stage_get_kind (stage, section->id) != SW_SECTION_UNKNOWN)
        continue;
      begin_section (builder, stage, section);
      sw_json_set_slice (builder, "name", stage->text, section->title);
      dump_unknown_keys (builder, stage->text, sw_stage_schema (SW_SECTION_UNKNOWN), section);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
dump_stage (JsonBuilder *builder, const SwStage *stage)
{
  json_builder_begin_object (builder);
  sw_json_set_string (builder, "engine", sw_engine_get_id (stage->engine));
  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    {
      g_autofree char *name = g_ascii_strdown (sw_stage_schema (kind)->title, -1);

      json_builder_set_member_name (builder, name);
      json_builder_begin_object (builder);
      dump_keys (builder, stage, kind, stage->sections[kind]);
      json_builder_end_object (builder);
    }
  dump_array (builder, stage, "layers", stage->n_layers, dump_layer);
  dump_array (builder, stage, "actions", stage->n_anims, dump_anim);
  dump_array (builder, stage, "groups", stage->n_groups, dump_group);
  dump_array (builder, stage, "controllers", stage->n_controllers, dump_controller);
  dump_unread_sections (builder, stage);
  json_builder_end_object (builder);
}

/* An absent key is left out, since it may be inherited; but a frame's flags are then false. */
static void
add_keys (JsonBuilder *builder, const SwSchema *schema, const SwSection *section)
{
  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    {
      const SwLine *entry = sw_section_get_entry (section, key->name);
      gboolean is_flag = key->shape.kind == SW_KIND_FLAG;

      if (is_flag && (entry || (schema == &sw_frame_schema && key->engines == 0)))
        {
          json_builder_set_member_name (builder, key->name);
          json_builder_add_boolean_value (builder, entry && sw_ini_parse_flag (entry->value));
        }
      else if (entry)
        sw_json_set_number (builder, key->name, sw_ini_parse_integer (entry->value));
    }
}

static void
add_frames (JsonBuilder *builder, const GArray *frames)
{
  json_builder_begin_array (builder);
  for (guint i = 0; i < frames->len; i++)
    {
      const SwFrameSection *frame = &g_array_index (frames, SwFrameSection, i);

      json_builder_begin_object (builder);
      sw_json_set_number (builder, "x", frame->position.x);
      sw_json_set_number (builder, "y", frame->position.y);
      add_keys (builder, &sw_frame_schema, frame->section);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_side (JsonBuilder *builder, const char *name, const GArray *steps)
{
  json_builder_set_member_name (builder, name);
  json_builder_begin_array (builder);
  for (guint i = 0; i < steps->len; i++)
    {
      SwGridPosition position = g_array_index (steps, SwGridPosition, i);

      sw_json_add_numbers (builder, (double[]){ position.x, position.y }, SW_N_AXES);
    }
  json_builder_end_array (builder);
}

static void
add_animations (JsonBuilder *builder, const GPtrArray *animations)
{
  json_builder_begin_object (builder);
  for (guint i = 0; i < animations->len; i++)
    {
      const SwAnimation *animation = animations->pdata[i];

      json_builder_set_member_name (builder, animation->name);
      json_builder_begin_object (builder);
      add_side (builder, "L", animation->steps[SW_SIDE_LEFT]);
      add_side (builder, "R", animation->steps[SW_SIDE_RIGHT]);
      json_builder_end_object (builder);
    }
  json_builder_end_object (builder);
}

static gboolean
dump_calibration_file (JsonBuilder *builder, const char *path, const char *engine_id,
                       const char *base, GError **error)
{
  g_autoptr (SwCalibration) calibration
      = sw_command_load_calibration (path, engine_id, base, error);

  if (!calibration)
    return FALSE;

  json_builder_begin_object (builder);
  json_builder_set_member_name (builder, "common");
  json_builder_begin_object (builder);
  add_keys (builder, &sw_common_schema, calibration->own->common);
  json_builder_end_object (builder);
  json_builder_set_member_name (builder, "frames");
  add_frames (builder, calibration->own->frames);
  json_builder_set_member_name (builder, "animations");
  add_animations (builder, calibration->own->animations);
  json_builder_end_object (builder);
  return TRUE;
}

static gboolean
dump_stage_file (JsonBuilder *builder, const char *path, const char *engine_id, GError **error)
{
  g_autoptr (SwStage) stage = sw_command_load_stage (path, engine_id, error);

  if (stage)
    dump_stage (builder, stage);
  return stage != NULL;
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  g_autofree char *engine_id = NULL, *base = NULL;
  const GOptionEntry options[] = {
    SW_ENGINE_OPTION (&engine_id),
    SW_ENCODING_OPTION,
    SW_BASE_OPTION (&base),
    { NULL },
  };
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_autoptr (GError) error = NULL;

  if (!sw_command_parse (self, words, options, 1, 1))
    return SW_EXIT_FAILURE;
  if (base || sw_path_is_calibration ((*words)[1])
          ? !dump_calibration_file (builder, (*words)[1], engine_id, base, &error)
          : !dump_stage_file (builder, (*words)[1], engine_id, &error))
    return sw_command_fail (error);
  sw_json_print (builder);
  return SW_EXIT_SUCCESS;
}

const SwCommand sw_command_dump = {
  "dump",
  "FILE",
  N_("Print a file’s typed values as JSON"),
  run,
};
