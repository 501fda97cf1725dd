#include "model/stage-edits/import.h"

#include "model/sprites/picture.h"
#include "model/stage-edits/anims.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/numbers.h"
#include "model/stage/links.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"

SwImport
sw_import_start (SwDocument *document, const SwStage *stage)
{
  return (SwImport){ document, sw_stage_ref (stage), sw_sprite_usage_new (stage),
                     sw_layers_find_room (stage, NULL), 1 };
}

void
sw_import_clear (SwImport *self)
{
  g_clear_pointer (&self->stage, sw_stage_unref);
  g_clear_pointer (&self->usage, sw_sprite_usage_free);
}

static int
take_anim_number (SwImport *self)
{
  self->next_anim = sw_anim_find_free_number (self->stage, self->next_anim);
  return self->next_anim++;
}

static void
add_anim (SwImport *self, int number, const SwArtwork *artwork, SwSpriteNumber first)
{
  guint count = artwork->frames->len;
  g_autofree SwFrame *frames = g_new (SwFrame, count);

  for (guint i = 0; i < count; i++)
    frames[i] = (SwFrame){ .sprite = { first.group, first.index + (int)i },
                           .time = sw_artwork_get_ticks (artwork, i) };
  sw_anim_add (self->document, number, frames, count, self->before);
}

static SwSpriteNumber
find_free_number (const SwImport *self)
{
  SwSpriteBank *bank = sw_document_get_sprites (self->document);

  return (SwSpriteNumber){ sw_sprite_usage_find_free_group (self->usage, bank), 0 };
}

gboolean
sw_import_sprites (SwImport *self, const SwArtwork *artwork, GError **error)
{
  SwSpriteNumber first = find_free_number (self);

  sw_artwork_get_number (artwork, &first);
  if (!sw_sprites_add (self->document, artwork, first, error))
    return FALSE;
  if (artwork->frames->len > 1 && g_array_index (artwork->frames, SwArtworkFrame, 0).seconds > 0)
    add_anim (self, take_anim_number (self), artwork, first);
  return TRUE;
}

/* A name is only a label, so one that the file cannot hold is no reason to refuse the picture. */
static SwSectionId
add_layer_section (SwImport *self, const char *name)
{
  g_autofree char *title = g_strdelimit (g_strconcat ("BG ", name, NULL), "[];\r\n", '_');
  g_autofree char *ascii = g_str_to_ascii (title, "C");
  const char *const titles[] = { title, ascii, "BG" };
  SwSectionId id = SW_NO_SECTION;

  for (guint i = 0; id == SW_NO_SECTION && i < G_N_ELEMENTS (titles); i++)
    id = sw_edit_add_section (self->document, titles[i], self->before, NULL);
  return id;
}

static void
set_pair (SwImport *self, SwSectionId id, const char *key, double first, double second)
{
  g_autofree char *left = sw_number_format (first);
  g_autofree char *right = sw_number_format (second);
  g_autofree char *value = g_strconcat (left, ", ", right, NULL);

  sw_edit_set_plain (self->document, id, key, value);
}

static void
set_place (SwImport *self, SwSectionId id, const double start[SW_N_AXES])
{
  double delta = sw_stage_get_players_delta (self->stage);

  set_pair (self, id, "start", start[SW_X], start[SW_Y]);
  set_pair (self, id, "delta", delta, delta);
}

static SwSectionId
add_still_layer (SwImport *self, const char *name, SwSpriteNumber number, const SwSprite *picture,
                 const double start[SW_N_AXES])
{
  SwSectionId id = add_layer_section (self, name);

  sw_edit_set_plain (self->document, id, "type", "normal");
  set_pair (self, id, "spriteno", number.group, number.index);
  set_place (self, id, start);
  sw_edit_set_plain (self->document, id, "mask", sw_picture_is_opaque (picture) ? "0" : "1");
  return id;
}

SwSectionId
sw_import_layer (SwImport *self, const SwArtwork *artwork, const double start[SW_N_AXES],
                 GError **error)
{
  SwSpriteNumber first = find_free_number (self);

  if (!sw_sprites_add (self->document, artwork, first, error))
    return SW_NO_SECTION;
  if (artwork->frames->len == 1)
    return add_still_layer (self, artwork->name, first, sw_artwork_get_sprite (artwork, 0), start);

  SwSectionId id = add_layer_section (self, artwork->name);
  int anim = take_anim_number (self);

  sw_edit_set_plain (self->document, id, "type", "anim");
  sw_stage_set_number (self->document, self->stage->engine, id, "actionno", anim);
  set_place (self, id, start);
  add_anim (self, anim, artwork, first);
  return id;
}

SwSectionId
sw_import_layer_for_sprite (SwImport *self, const SwSprite *sprite, const double start[SW_N_AXES])
{
  g_autofree char *name = g_strdup_printf ("%d-%d", sprite->number.group, sprite->number.index);

  return add_still_layer (self, name, sprite->number, sprite, start);
}
