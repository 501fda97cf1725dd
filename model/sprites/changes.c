#include "model/sprites/changes.h"

/* Linked sprites share a bitmap, so the one of the same number comes first. */
static const SwSprite *
find_picture (SwSpriteBank *base, GHashTable *by_bitmap, const SwSprite *sprite)
{
  const SwSprite *candidates[] = { sw_sprite_bank_find (base, sprite->number),
                                   g_hash_table_lookup (by_bitmap, sprite->bitmap) };

  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (candidates[i] && candidates[i]->bitmap == sprite->bitmap
        && sw_palette_same_colours (candidates[i]->palette, sprite->palette))
      return candidates[i];
  return NULL;
}

SwSpriteChanges
sw_sprite_changes_find (SwSpriteBank *base, SwSpriteBank *bank)
{
  SwSpriteChanges changes = { g_array_new (FALSE, FALSE, sizeof (SwSpriteEntry)),
                              sw_sprite_bank_new (sw_sprite_bank_get_version (bank)) };
  g_autoptr (GHashTable) by_bitmap = g_hash_table_new (NULL, NULL);

  for (guint i = sw_sprite_bank_count (base); i-- > 0;)
    g_hash_table_insert (by_bitmap, sw_sprite_bank_get (base, i)->bitmap,
                         (gpointer)sw_sprite_bank_get (base, i));
  for (guint i = 0; i < sw_sprite_bank_count_palettes (bank); i++)
    sw_sprite_bank_add_palette (changes.own, sw_sprite_bank_get_palette (bank, i));
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (bank, i);
      const SwSprite *found = find_picture (base, by_bitmap, sprite);
      SwSpriteEntry entry
          = { sprite->number, { sprite->axis[SW_X], sprite->axis[SW_Y] }, SW_OWN_SPRITE };

      if (found)
        {
          entry.base_index = (int)(found - sw_sprite_bank_get (base, 0));
          entry.base_number = found->number;
        }
      else
        sw_sprite_bank_add (changes.own, sprite);
      g_array_append_val (changes.entries, entry);
    }
  return changes;
}

void
sw_sprite_changes_clear (SwSpriteChanges *changes)
{
  g_clear_pointer (&changes->entries, g_array_unref);
  g_clear_object (&changes->own);
}

static const SwSprite *
get_sprite (SwSpriteBank *bank, guint index)
{
  return index < sw_sprite_bank_count (bank) ? sw_sprite_bank_get (bank, index) : NULL;
}

/* Numbers may repeat, so the index counts for as long as the number there is still the same. */
static const SwSprite *
find_in_base (SwSpriteBank *base, const SwSpriteEntry *entry)
{
  const SwSprite *sprite = get_sprite (base, entry->base_index);

  return sprite && sw_sprite_number_equal (sprite->number, entry->base_number)
             ? sprite
             : sw_sprite_bank_find (base, entry->base_number);
}

SwSpriteBank *
sw_sprite_changes_apply (const SwSpriteChanges *changes, SwSpriteBank *base)
{
  SwSffVersion version = sw_sprite_bank_get_version (changes->own);
  SwSpriteBank *bank
      = sw_sprite_bank_new (base ? MAX (version, sw_sprite_bank_get_version (base)) : version);
  SwSpriteBank *palettes = base && sw_sprite_bank_count_palettes (base) > 0 ? base : changes->own;
  guint n_own = 0;

  for (guint i = 0; i < sw_sprite_bank_count_palettes (palettes); i++)
    sw_sprite_bank_add_palette (bank, sw_sprite_bank_get_palette (palettes, i));
  for (guint i = 0; i < changes->entries->len; i++)
    {
      const SwSpriteEntry *entry = &g_array_index (changes->entries, SwSpriteEntry, i);
      const SwSprite *picture = entry->base_index == SW_OWN_SPRITE
                                    ? get_sprite (changes->own, n_own++)
                                    : find_in_base (base, entry);

      if (picture)
        sw_sprite_bank_add (bank, &(SwSprite){ entry->number,
                                               { entry->axis[SW_X], entry->axis[SW_Y] },
                                               picture->bitmap,
                                               picture->palette });
    }
  return bank;
}
