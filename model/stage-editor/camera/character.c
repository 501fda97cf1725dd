#include "model/stage-editor/camera/character.h"

#include <glib/gi18n.h>

#include "model/sprites/error.h"
#include "model/stage/playback.h"

#define FIRST_SPRITE ((SwSpriteNumber){ 0, 0 })

/* The numbers that the engines give to these actions. */
static const int action_numbers[SW_N_FIGHTER_ACTIONS] = {
  [SW_FIGHTER_STANDS] = 0,
  [SW_FIGHTER_ADVANCES] = 20,
  [SW_FIGHTER_RETREATS] = 21,
  [SW_FIGHTER_JUMPS] = 41,
};

struct SwCharacter
{
  SwStage *air;                              /* actions are written as in a stage */
  const SwAnim *anims[SW_N_FIGHTER_ACTIONS]; /* NULL where there is nothing to show */
  SwSpriteBank *sprites[SW_N_PLAYERS];
  SwSpriteNumber standing;
  double screen_width, scale[SW_N_AXES];
};

/* Effects and portraits have palettes of their own, which a choice of colours leaves alone. */
static gboolean
has_main_palette (SwSpriteBank *bank, const SwSprite *sprite)
{
  const SwSprite *first = sw_sprite_bank_find (bank, FIRST_SPRITE);

  if (!sprite->palette)
    return FALSE;
  if (sw_sprite_bank_get_version (bank) != SW_SFF_1_01)
    return sw_sprite_number_equal (sprite->palette->number, (SwSpriteNumber){ 1, 1 });
  return sw_palette_same_colours (sprite->palette, sw_sprite_bank_get (bank, 0)->palette)
         || (first && sw_palette_same_colours (sprite->palette, first->palette));
}

/* FALSE if the sprite is missing or damaged. */
static gboolean
take_sprite (SwCharacter *self, const SwCharacterParts *parts, SwSpriteNumber number)
{
  const SwSprite *sprite = sw_sprite_bank_find (parts->sprites, number);

  if (sw_sprite_bank_find (self->sprites[0], number))
    return TRUE;
  if (!sprite || !sw_bitmap_verify (sprite->bitmap, NULL))
    return FALSE;

  g_autoptr (SwBitmap) bitmap = sw_bitmap_copy (sprite->bitmap, NULL);
  for (guint player = 0; bitmap && player < SW_N_PLAYERS; player++)
    {
      SwSprite own = *sprite;

      own.bitmap = bitmap;
      if (parts->palettes[player] && has_main_palette (parts->sprites, sprite))
        own.palette = (SwPalette *)parts->palettes[player];
      sw_sprite_bank_add (self->sprites[player], &own);
    }
  return bitmap != NULL;
}

static void
take_action (SwCharacter *self, const SwCharacterParts *parts, SwFighterAction action)
{
  const SwAnim *anim = sw_stage_find_anim (self->air, action_numbers[action]);

  for (guint i = anim ? anim->frames->len : 0; i-- > 0;)
    {
      SwSpriteNumber number = sw_anim_get_frame (anim, i)->sprite;

      if (!take_sprite (self, parts, number))
        continue;
      self->anims[action] = anim;
      if (action == SW_FIGHTER_STANDS)
        self->standing = number;
    }
}

SwCharacter *
sw_character_new (const SwCharacterParts *parts, GError **error)
{
  g_autoptr (SwCharacter) self = g_atomic_rc_box_new0 (SwCharacter);

  self->screen_width = parts->screen_width;
  memcpy (self->scale, parts->scale, sizeof self->scale);
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    self->sprites[player] = sw_sprite_bank_new (sw_sprite_bank_get_version (parts->sprites));

  self->air = parts->anims ? sw_stage_read (parts->anims, SW_ENGINE_MUGEN, NULL) : NULL;
  for (SwFighterAction action = 0; self->air && action < SW_N_FIGHTER_ACTIONS; action++)
    take_action (self, parts, action);
  if (self->anims[SW_FIGHTER_STANDS] || take_sprite (self, parts, FIRST_SPRITE))
    return g_steal_pointer (&self);

  sw_sprite_fail (error, SW_SPRITE_ERROR_KIND,
                  _("The character has no standing picture: neither action 0 nor sprite 0, 0 "
                     "can be drawn"));
  return NULL;
}

SwCharacter *
sw_character_ref (const SwCharacter *character)
{
  return g_atomic_rc_box_acquire ((SwCharacter *)character);
}

static void
clear (gpointer data)
{
  SwCharacter *self = data;

  g_clear_pointer (&self->air, sw_stage_unref);
  for (guint player = 0; player < SW_N_PLAYERS; player++)
    g_object_unref (self->sprites[player]);
}

void
sw_character_unref (SwCharacter *character)
{
  g_atomic_rc_box_release_full (character, clear);
}

SwPoint
sw_character_get_scale (const SwCharacter *character, const SwStage *stage)
{
  double units = sw_stage_get_framing (stage, 1, 1).size[SW_X] / character->screen_width;

  return (SwPoint){ units * character->scale[SW_X], units * character->scale[SW_Y] };
}

SwPose
sw_character_get_pose (const SwCharacter *character, SwFighterAction action, int ticks)
{
  const SwAnim *anim = character->anims[character->anims[action] ? action : SW_FIGHTER_STANDS];

  return anim ? sw_anim_get_pose (anim, SW_ENGINE_MUGEN, ticks)
              : sw_pose_for_sprite (character->standing);
}

const SwSprite *
sw_character_find_sprite (const SwCharacter *character, guint player, SwSpriteNumber number)
{
  return sw_sprite_bank_find (character->sprites[player], number);
}

SwBox
sw_character_get_box (const SwCharacter *character, const SwStage *stage, const SwFighter *fighter)
{
  const SwSprite *sprite = sw_character_find_sprite (character, 0, character->standing);
  SwPoint scale = sw_character_get_scale (character, stage);
  double back = fighter->at.x - sprite->axis[SW_X] * scale.x * fighter->facing;
  double front = back + sprite->bitmap->width * scale.x * fighter->facing;
  double top = fighter->at.y - sprite->axis[SW_Y] * scale.y;

  return (SwBox){ fmin (back, front), top, fmax (back, front),
                  top + sprite->bitmap->height * scale.y };
}
