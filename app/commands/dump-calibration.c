#include "app/commands/dump-calibration.h"

#include "app/commands/calibration-input.h"
#include "app/commands/json.h"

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

gboolean
sw_dump_calibration_file (JsonBuilder *builder, const char *path, const char *engine_id,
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
