#include "model/stage-editor/outline.h"

#include <glib/gi18n.h>

#include "model/stage-editor/stage-editor.h"
#include "model/stage-edits/folders.h"

#define SHORTEST_RUN 3

typedef struct
{
  const SwStage *stage;
  const char *search; /* case-folded; empty for none */
  guint open_headings;
  GHashTable *unfolded;
  GArray *rows;
} Builder;

guint
sw_heading_holding (SwSectionKind kind)
{
  switch (kind)
    {
    case SW_SECTION_LAYER:
      return 0;
    case SW_SECTION_GROUP:
    case SW_SECTION_CONTROLLER:
      return SW_BIT (SW_HEADING_CONTROLLERS);
    case SW_SECTION_ANIM:
      return SW_BIT (SW_HEADING_ANIMS);
    case SW_SECTION_UNKNOWN:
      return SW_BIT (SW_HEADING_UNREAD);
    default:
      return SW_BIT (SW_HEADING_SETTINGS);
    }
}

const char *
sw_heading_get_label (SwHeading heading)
{
  static const char *const labels[] = {
    [SW_HEADING_SETTINGS] = N_("Stage settings"),
    [SW_HEADING_CONTROLLERS] = N_("Controllers"),
    [SW_HEADING_ANIMS] = N_("Actions"),
    [SW_HEADING_UNREAD] = N_("Not read by the engine"),
  };

  return _(labels[heading]);
}

char *
sw_outline_dup_title (const SwStage *stage, SwSectionKind kind, SwSectionId id)
{
  const SwSection *section = sw_text_lookup (stage->text, id);

  if (kind == SW_SECTION_ANIM)
    return g_strdup_printf (_("Action %d"), sw_stage_lookup_anim (stage, id)->number);
  if (kind == SW_SECTION_UNKNOWN && section && section->n_lines > 0 && id != SW_PREAMBLE)
    return sw_text_decode (stage->text, section->lines[0]->content);
  if (kind < SW_N_SETTINGS_SECTIONS || !section || sw_section_get_name (section).length == 0)
    return g_strdup (_(sw_stage_schema (kind)->label));
  return sw_text_decode (stage->text, sw_section_get_name (section));
}

static const char *
type_label (SwSectionKind kind, int type)
{
  return _(sw_stage_key (kind, "type")->choices[type].label);
}

static char *
describe_layer (const SwLayer *layer)
{
  gboolean is_plain = layer->type == SW_LAYER_NORMAL || layer->type == SW_LAYER_ANIM;
  int by_content = layer->shows == SW_SHOWS_ANIM ? SW_LAYER_ANIM : SW_LAYER_NORMAL;
  const char *type = type_label (SW_SECTION_LAYER, is_plain ? by_content : layer->type);

  if (layer->shows == SW_SHOWS_SPRITE)
    return g_strdup_printf ("%s · %d, %d", type, layer->sprite.group, layer->sprite.index);
  if (layer->shows == SW_SHOWS_ANIM)
    return g_strdup_printf ("%s · %d", type, (int)layer->action_no);
  return g_strdup (type);
}

char *
sw_outline_dup_detail (const SwStage *stage, SwSectionKind kind, SwSectionId id)
{
  if (kind < SW_N_SETTINGS_SECTIONS)
    return g_strdup_printf ("[%s]", sw_stage_schema (kind)->title);
  if (kind == SW_SECTION_LAYER)
    return describe_layer (sw_stage_lookup_layer (stage, id));
  if (kind == SW_SECTION_CONTROLLER)
    return g_strdup (type_label (kind, sw_stage_lookup_controller (stage, id)->type));
  if (kind == SW_SECTION_ANIM)
    {
      guint n_frames = sw_stage_lookup_anim (stage, id)->frames->len;

      return g_strdup_printf (ngettext ("%u frame", "%u frames", n_frames), n_frames);
    }
  return g_strdup (kind == SW_SECTION_GROUP ? _(sw_stage_schema (kind)->label) : "");
}

const SwSprite *
sw_outline_find_sprite (const SwStage *stage, SwSpriteBank *sprites, SwSectionId id)
{
  const SwLayer *layer = sw_stage_lookup_layer (stage, id);
  const SwAnim *anim = layer ? layer->anim : sw_stage_lookup_anim (stage, id);
  const SwSprite *sprite = NULL;

  if (layer && layer->shows == SW_SHOWS_SPRITE)
    return sw_sprite_bank_find (sprites, layer->sprite);
  for (guint i = 0; anim && !sprite && i < anim->frames->len; i++)
    sprite = sw_sprite_bank_find (sprites, sw_anim_get_frame (anim, i)->sprite);
  return sprite;
}

gboolean
sw_outline_adds_light (const SwStage *stage, SwSectionId id)
{
  const SwLayer *layer = sw_stage_lookup_layer (stage, id);
  const SwAnim *anim = layer ? layer->anim : sw_stage_lookup_anim (stage, id);
  gboolean adds = FALSE;

  if (layer && layer->trans > SW_TRANS_NONE)
    return layer->trans < SW_TRANS_SUB;
  for (guint i = 0; anim && i < anim->frames->len; i++)
    adds |= sw_anim_get_frame (anim, i)->blend.mode == SW_BLEND_ADD;
  return adds;
}

GArray *
sw_outline_row_list_layers (const SwStage *stage, const SwOutlineRow *row)
{
  GArray *ids = sw_ids_new ();

  for (const SwLayer *layer = sw_stage_lookup_layer (stage, row->id);
       layer && ids->len < row->n_layers; layer = sw_layer_get_neighbour (stage, layer, FALSE))
    g_array_prepend_val (ids, layer->section->id);
  return ids;
}

char *
sw_outline_row_dup_name (const SwStage *stage, const SwOutlineRow *row)
{
  return row->type == SW_ROW_FOLDER ? sw_text_decode (
             stage->text, sw_layer_get_folder (sw_stage_lookup_layer (stage, row->id)))
                                    : sw_outline_dup_title (stage, SW_SECTION_LAYER, row->id);
}

static gboolean
is_found_in (const Builder *builder, const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return strstr (folded, builder->search) != NULL;
}

static gboolean
matches (const Builder *builder, SwSectionKind kind, SwSectionId id)
{
  if (!*builder->search)
    return TRUE;

  g_autofree char *title = sw_outline_dup_title (builder->stage, kind, id);
  g_autofree char *detail = sw_outline_dup_detail (builder->stage, kind, id);

  return is_found_in (builder, title) || is_found_in (builder, detail);
}

static void
add_section (Builder *builder, SwSectionKind kind, SwSectionId id)
{
  if (matches (builder, kind, id))
    g_array_append_vals (
        builder->rows,
        &(SwOutlineRow){ SW_ROW_SECTION, kind, id, .n_layers = kind == SW_SECTION_LAYER }, 1);
}

/* Puts `row` over the rows from `first` on, and takes them away again if it is closed. */
static void
put_under (Builder *builder, guint first, SwOutlineRow row)
{
  if (builder->rows->len == first)
    return;
  if (!row.is_open)
    g_array_set_size (builder->rows, first);
  g_array_insert_val (builder->rows, first, row);
}

static void
put_under_heading (Builder *builder, guint first, SwHeading heading)
{
  gboolean is_open = *builder->search || (builder->open_headings & SW_BIT (heading));

  put_under (builder, first, (SwOutlineRow){ SW_ROW_HEADING, .id = heading, .is_open = is_open });
}

static void
add_heading (Builder *builder, SwHeading heading)
{
  const SwText *text = builder->stage->text;
  guint first = builder->rows->len;

  for (guint i = 1; i < sw_text_count_sections (text); i++)
    {
      SwSectionId id = sw_text_get_section (text, i)->id;
      SwSectionKind kind = sw_stage_get_kind (builder->stage, id);

      if (sw_heading_holding (kind) == SW_BIT (heading))
        add_section (builder, kind, id);
    }
  put_under_heading (builder, first, heading);
}

static void
add_settings (Builder *builder)
{
  const SwStage *stage = builder->stage;

  for (SwSectionKind kind = 0; kind < SW_N_SETTINGS_SECTIONS; kind++)
    {
      const SwKey *first_key = &sw_stage_schema (kind)->keys[0];

      if (stage->sections[kind])
        add_section (builder, kind, stage->sections[kind]->id);
      else if (sw_key_is_obeyed (first_key, sw_engine_get_reading (stage->engine)))
        add_section (builder, kind, SW_ABSENT_SETTINGS (kind));
    }
  put_under_heading (builder, 0, SW_HEADING_SETTINGS);
}

/* The row for `foremost` and those behind it in its folder or with its name. Returns the next. */
static const SwLayer *
measure_row (const SwStage *stage, const SwLayer *foremost, SwOutlineRow *row)
{
  SwSlice folder = sw_layer_get_folder (foremost), name = sw_section_get_name (foremost->section);
  const SwLayer *layer = foremost;

  *row = (SwOutlineRow){ folder.length > 0 ? SW_ROW_FOLDER : SW_ROW_RUN, SW_SECTION_LAYER,
                         foremost->section->id };
  for (; layer && sw_slice_equal (sw_layer_get_folder (layer), folder)
         && (folder.length > 0 || sw_slice_equal (sw_section_get_name (layer->section), name));
       layer = sw_layer_get_neighbour (stage, layer, FALSE))
    row->n_layers++;

  /* Some authors give every layer the same name, or none. */
  if (row->type == SW_ROW_RUN
      && (row->n_layers < SHORTEST_RUN || row->n_layers == stage->n_layers || name.length == 0))
    row->type = SW_ROW_SECTION;
  return layer;
}

static void
add_layers (Builder *builder, SwOutlineRow holder)
{
  g_autoptr (GArray) ids = sw_outline_row_list_layers (builder->stage, &holder);
  g_autofree char *name = *builder->search && holder.type == SW_ROW_FOLDER
                              ? sw_outline_row_dup_name (builder->stage, &holder)
                              : NULL;
  gboolean takes_all = name && is_found_in (builder, name);
  guint first = builder->rows->len;

  for (guint i = ids->len; i-- > 0;)
    {
      SwOutlineRow row = { SW_ROW_SECTION, SW_SECTION_LAYER, sw_ids_get (ids, i), .n_layers = 1,
                           .under = holder.type };

      holder.is_open
          |= *builder->search
             || (builder->unfolded
                 && g_hash_table_contains (builder->unfolded, GUINT_TO_POINTER (row.id)));
      if (takes_all || matches (builder, row.kind, row.id))
        g_array_append_val (builder->rows, row);
    }
  if (holder.type != SW_ROW_SECTION)
    put_under (builder, first, holder);
}

static void
add_plane (Builder *builder, int plane)
{
  const SwStage *stage = builder->stage;
  const SwLayer *layer
      = sw_slot_find_neighbour (stage, (SwLayerSlot){ plane, stage->n_layers }, FALSE, NULL);

  while (layer)
    {
      SwOutlineRow row;

      layer = measure_row (stage, layer, &row);
      add_layers (builder, row);
    }
}

GArray *
sw_outline_build (const SwStage *stage, const char *search, guint open_headings,
                  GHashTable *unfolded)
{
  g_autofree char *folded = g_strstrip (g_utf8_casefold (search, -1));
  Builder builder = { stage, folded, open_headings, unfolded,
                      g_array_new (FALSE, FALSE, sizeof (SwOutlineRow)) };

  add_settings (&builder);
  add_plane (&builder, 1);
  g_array_append_vals (builder.rows, &(SwOutlineRow){ SW_ROW_PLAYERS }, 1);
  add_plane (&builder, 0);
  add_plane (&builder, -1);
  for (SwHeading heading = SW_HEADING_CONTROLLERS; heading <= SW_HEADING_UNREAD; heading++)
    add_heading (&builder, heading);
  return builder.rows;
}
