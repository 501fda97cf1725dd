#include "model/stage/read-rules.h"
#include "model/stage/schema.h"

#define MAX_TARGET_IDS 10
#define FULL 256
#define FIRST_YEAR 1000

static gsize
scan (SwKind kind, SwSlice bytes, double *number)
{
  return kind == SW_KIND_REAL ? sw_number_scan_real (bytes, number)
                              : sw_number_scan_integer (bytes, number);
}

/* Anything that is no number reads as 0. */
static double
one_number (SwKind kind, SwSlice bytes)
{
  double number = 0;

  scan (kind, bytes, &number);
  return number;
}

/* Returns the tuple's count, which a comma at the very end can take below the numbers read. */
static int
read_tuple (SwKind kind, SwSlice rest, double *items, guint n_items)
{
  int count = 0;

  for (guint i = 0; i < n_items; i++)
    {
      rest = sw_slice_trim (rest);
      if (rest.length == 0)
        return i > 0 ? count - 1 : 0;
      if (rest.start[0] != ',')
        {
          gsize length = scan (kind, rest, &items[i]);

          count += length > 0;
          rest = sw_slice_skip (rest, length);
          if (rest.length == 0 || rest.start[0] != ',')
            break;
        }
      rest = sw_slice_skip (rest, 1);
    }
  return count;
}

static void
parse_value (const SwKey *key, const SwShape *shape, SwSlice typed, SwValue *value)
{
  if (shape->n_items == 1 && !key->needs_all_items)
    {
      double number = one_number (shape->kind, typed);

      value->items[0] = shape->kind == SW_KIND_FLAG ? number != 0 : number;
      value->count = 1;
      value->given = TRUE;
      return;
    }

  int count = read_tuple (shape->kind, typed, value->items, shape->n_items);

  value->count = MAX (count, 0);
  value->given = !key->needs_all_items || value->count == shape->n_items;
  if (!value->given)
    memcpy (value->items, shape->fallback, sizeof value->items);
}

static SwVersion
read_version (const SwSection *info)
{
  const SwLine *entry = sw_section_get_entry (info, "mugenversion");
  g_autofree char *version = entry ? sw_slice_dup (entry->value) : g_strdup ("");
  double major = one_number (SW_KIND_INTEGER, sw_slice (version));
  gboolean is_plain = version[strspn (version, "0123456789.")] == '\0';

  return (SwVersion){ .is_old = !is_plain || major < 1 || major >= FIRST_YEAR };
}

static SwTargets
read_targets (const SwLine *entry)
{
  double items[MAX_TARGET_IDS] = { -1 };
  int count = entry ? read_tuple (SW_KIND_INTEGER, entry->value, items, MAX_TARGET_IDS) : 0;

  if (count < 1 || items[0] == -1)
    return (SwTargets){ SW_TARGETS_UNSTATED };

  GArray *ids = g_array_new (FALSE, FALSE, sizeof (int));
  for (int i = 0; i < count; i++)
    g_array_append_vals (ids, &(int){ (int)items[i] }, 1);
  return (SwTargets){ SW_TARGETS_LISTED, ids };
}

static gsize
scan_digits (SwSlice bytes, double *number)
{
  return bytes.length > 0 && g_ascii_isdigit (bytes.start[0])
             ? sw_number_scan_integer (bytes, number)
             : 0;
}

static SwBlend
read_blend (SwSlice field)
{
  if (sw_slice_starts_with (field, "as"))
    {
      SwBlend blend = { SW_BLEND_ADD, FULL, 0 };
      SwSlice rest = sw_slice_skip (field, 2);

      rest = sw_slice_skip (rest, scan_digits (rest, &blend.source));
      if (sw_slice_starts_with (rest, "d"))
        scan_digits (sw_slice_skip (rest, 1), &blend.destination);
      return blend;
    }
  if (sw_slice_starts_with (field, "a1"))
    return (SwBlend){ SW_BLEND_ADD, FULL, FULL / 2.0 };
  if (sw_slice_starts_with (field, "a"))
    return (SwBlend){ SW_BLEND_ADD, FULL, FULL };
  if (sw_slice_starts_with (field, "s"))
    return (SwBlend){ SW_BLEND_SUB, FULL, FULL };
  return (SwBlend){ SW_BLEND_NONE, FULL, 0 };
}

static void
read_frame (const SwSlice fields[SW_MAX_FRAME_FIELDS], guint n_fields, SwFrame *frame)
{
  frame->sprite.group = (int)one_number (SW_KIND_INTEGER, fields[SW_FRAME_GROUP]);
  frame->sprite.index = (int)one_number (SW_KIND_INTEGER, fields[SW_FRAME_INDEX]);
  frame->time = (int)one_number (SW_KIND_INTEGER, fields[SW_FRAME_TIME]);
  frame->blend = read_blend (fields[SW_FRAME_BLEND]);
  frame->angle = one_number (SW_KIND_REAL, fields[SW_FRAME_ANGLE]);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      frame->offset[axis] = one_number (SW_KIND_REAL, fields[SW_FRAME_OFFSET_X + axis]);
      if (SW_FRAME_SCALE_X + axis < n_fields)
        frame->scale[axis] = one_number (SW_KIND_REAL, fields[SW_FRAME_SCALE_X + axis]);
    }
}

static void
finish_layer (SwLayer *layer)
{
  gboolean has_sprite = sw_is_given (layer->sprite_no[0]) && layer->sprite_no[0] != -1;
  gboolean has_anim = sw_is_given (layer->action_no) && layer->action_no != -1;

  if (has_sprite && (layer->type == SW_LAYER_NORMAL || !has_anim))
    {
      layer->shows = SW_SHOWS_SPRITE;
      layer->sprite = (SwSpriteNumber){ (int)layer->sprite_no[0], (int)layer->sprite_no[1] };
    }
  else if (has_anim)
    layer->shows = SW_SHOWS_ANIM;

  if (layer->type == SW_UNKNOWN_CHOICE)
    layer->type = SW_LAYER_NORMAL;
  if (!sw_is_given (layer->zoom_delta[SW_X]))
    layer->zoom_delta[SW_X] = 1;
  layer->zoom_delta[SW_Y] = layer->zoom_delta[SW_X];
}

static void
finish_controller (SwController *controller)
{
  SwValue time = sw_key_read (sw_stage_key (SW_SECTION_CONTROLLER, "time"),
                              &sw_mugen_read_rules.reading, controller->section);

  if (time.count < 2)
    controller->time[1] = SW_ABSENT;
  else if (!sw_is_given (controller->time[1]))
    controller->time[1] = 0;
}

const SwReadRules sw_mugen_read_rules = {
  .id = "mugen",
  .name = "M.U.G.E.N 1.1",
  .reading = { SW_BIT (SW_ENGINE_MUGEN), parse_value },
  .stops_at_end_mark = TRUE,
  .ungrouped_controls_all = TRUE,
  .anims = { .read_frame = read_frame },
  .read_version = read_version,
  .read_targets = read_targets,
  .finish_layer = finish_layer,
  .finish_controller = finish_controller,
};
