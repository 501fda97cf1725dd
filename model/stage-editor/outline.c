#include "model/stage-editor/outline.h"

#include <glib/gi18n.h>

#include "model/stage-editor/stage-editor.h"
#include "model/stage-edits/layers.h"

typedef struct
{
  const SwStage *stage;
  const char *search; /* case-folded; empty for none */
  guint open_folders;
  GArray *rows;
} Builder;

guint
sw_folder_holding (SwSectionKind kind)
{
  switch (kind)
    {
    case SW_SECTION_LAYER:
      return 0;
    case SW_SECTION_GROUP:
    case SW_SECTION_CONTROLLER:
      return SW_BIT (SW_FOLDER_CONTROLLERS);
    case SW_SECTION_ANIM:
      return SW_BIT (SW_FOLDER_ANIMS);
    case SW_SECTION_UNKNOWN:
      return SW_BIT (SW_FOLDER_UNREAD);
    default:
      return SW_BIT (SW_FOLDER_SETTINGS);
    }
}

const char *
sw_folder_get_label (SwFolder folder)
{
  static const char *const labels[] = {
    [SW_FOLDER_SETTINGS] = N_("Stage settings"),
    [SW_FOLDER_CONTROLLERS] = N_("Controllers"),
    [SW_FOLDER_ANIMS] = N_("Actions"),
    [SW_FOLDER_UNREAD] = N_("Not read by the engine"),
  };

  return _(labels[folder]);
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

static gboolean
matches (const Builder *builder, SwSectionKind kind, SwSectionId id)
{
  if (!*builder->search)
    return TRUE;

  g_autofree char *title = sw_outline_dup_title (builder->stage, kind, id);
  g_autofree char *detail = sw_outline_dup_detail (builder->stage, kind, id);
  g_autofree char *both = g_strconcat (title, "\n", detail, NULL);
  g_autofree char *folded = g_utf8_casefold (both, -1);

  return strstr (folded, builder->search) != NULL;
}

static void
add_section (Builder *builder, SwSectionKind kind, SwSectionId id)
{
  if (matches (builder, kind, id))
    g_array_append_vals (builder->rows, &(SwOutlineRow){ SW_ROW_SECTION, kind, id }, 1);
}

/* Puts a heading over the rows from `first` on, and takes them away again if it is closed. */
static void
wrap_in_folder (Builder *builder, guint first, SwFolder folder)
{
  SwOutlineRow heading = { SW_ROW_FOLDER, .id = folder };

  heading.is_open = *builder->search || (builder->open_folders & SW_BIT (folder));
  if (builder->rows->len == first)
    return;
  if (!heading.is_open)
    g_array_set_size (builder->rows, first);
  g_array_insert_val (builder->rows, first, heading);
}

static void
add_folder (Builder *builder, SwFolder folder)
{
  const SwText *text = builder->stage->text;
  guint first = builder->rows->len;

  for (guint i = 1; i < sw_text_count_sections (text); i++)
    {
      SwSectionId id = sw_text_get_section (text, i)->id;
      SwSectionKind kind = sw_stage_get_kind (builder->stage, id);

      if (sw_folder_holding (kind) == SW_BIT (folder))
        add_section (builder, kind, id);
    }
  wrap_in_folder (builder, first, folder);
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
  wrap_in_folder (builder, 0, SW_FOLDER_SETTINGS);
}

static void
add_plane (Builder *builder, int plane)
{
  for (guint i = builder->stage->n_layers; i-- > 0;)
    if (sw_layer_get_plane (&builder->stage->layers[i]) == plane)
      add_section (builder, SW_SECTION_LAYER, builder->stage->layers[i].section->id);
}

GArray *
sw_outline_build (const SwStage *stage, const char *search, guint open_folders)
{
  g_autofree char *folded = g_strstrip (g_utf8_casefold (search, -1));
  Builder builder
      = { stage, folded, open_folders, g_array_new (FALSE, FALSE, sizeof (SwOutlineRow)) };

  add_settings (&builder);
  add_plane (&builder, 1);
  g_array_append_vals (builder.rows, &(SwOutlineRow){ SW_ROW_PLAYERS }, 1);
  add_plane (&builder, 0);
  add_plane (&builder, -1);
  for (SwFolder folder = SW_FOLDER_CONTROLLERS; folder <= SW_FOLDER_UNREAD; folder++)
    add_folder (&builder, folder);
  return builder.rows;
}
