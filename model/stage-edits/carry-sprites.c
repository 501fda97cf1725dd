#include "model/stage-edits/carry-sprites.h"

/* Above this, pictures are compared only if their stored data has the same length. */
#define MAX_COMPARED_SIZE (1 << 20)

typedef struct
{
  SwDocument *document;
  SwSpriteUsage *usage;
  GHashTable *new_groups; /* by the group that a sprite came from */
} Arrival;

static gboolean
is_same_bitmap (const SwBitmap *a, const SwBitmap *b)
{
  if (a == b)
    return TRUE;
  if (a->width != b->width || a->height != b->height || a->format != b->format)
    return FALSE;
  if (sw_bitmap_get_size (a) > MAX_COMPARED_SIZE && a->stored && b->stored
      && sw_range_get_size (a->stored) != sw_range_get_size (b->stored))
    return FALSE;

  g_autofree guint8 *first = sw_bitmap_dup_pixels (a, NULL);
  g_autofree guint8 *second = sw_bitmap_dup_pixels (b, NULL);

  return first && second && memcmp (first, second, sw_bitmap_get_size (a)) == 0;
}

static gboolean
looks_the_same (const SwSprite *a, const SwSprite *b)
{
  return b && memcmp (a->axis, b->axis, sizeof a->axis) == 0
         && sw_palette_same_colours (a->palette, b->palette)
         && is_same_bitmap (a->bitmap, b->bitmap);
}

static const SwSprite *
find_original (SwSpriteBank *bank, const SwSprite *sprite)
{
  const SwSprite *original = sw_sprite_bank_find (bank, sprite->number);

  for (guint i = 0; !looks_the_same (sprite, original); i++)
    {
      if (i == sw_sprite_bank_count (bank))
        return NULL;
      original = sw_sprite_bank_find (bank, sw_sprite_bank_get (bank, i)->number);
    }
  return original;
}

static gboolean
is_named (const SwSpriteUsage *usage, SwSpriteNumber number)
{
  guint count;

  sw_sprite_usage_get (usage, number, &count);
  return count > 0;
}

static gboolean
is_free (const Arrival *arrival, SwSpriteNumber number)
{
  return !sw_sprite_bank_find (sw_document_get_sprites (arrival->document), number)
         && !is_named (arrival->usage, number);
}

/* Sprites that have to leave their group stay together in a new one. */
static SwSpriteNumber
choose_number (const Arrival *arrival, SwSpriteNumber number)
{
  gpointer old_group = GINT_TO_POINTER (number.group), new_group;

  if (g_hash_table_lookup_extended (arrival->new_groups, old_group, NULL, &new_group))
    number.group = GPOINTER_TO_INT (new_group);
  if (is_free (arrival, number))
    return number;

  number.group = sw_sprite_usage_find_free_group (arrival->usage,
                                                  sw_document_get_sprites (arrival->document));
  g_hash_table_insert (arrival->new_groups, old_group, GINT_TO_POINTER (number.group));
  return number;
}

static gboolean
bring (const Arrival *arrival, const SwSprite *sprite, SwSpriteNumber *number, GError **error)
{
  SwSpriteBank *bank = sw_document_get_sprites (arrival->document);
  const SwSprite *original = find_original (bank, sprite);
  guint index = sw_sprite_bank_count (bank);

  *number = original ? original->number : choose_number (arrival, sprite->number);
  if (original)
    return TRUE;

  g_autofree char *name = g_strdup_printf ("%d, %d", sprite->number.group, sprite->number.index);
  g_autoptr (SwArtwork) artwork = sw_artwork_new (name);
  g_autoptr (SwBitmap) bitmap = sw_bitmap_copy (sprite->bitmap, error);

  if (!bitmap)
    return FALSE;
  sw_artwork_add_frame (artwork, &(SwSprite){ .bitmap = bitmap, .palette = sprite->palette }, 0);
  return sw_sprites_add (arrival->document, artwork, *number, error)
         && sw_sprites_set_axis (arrival->document, index, sprite->axis, error);
}

/* `layers` stays as it was first read, so a new number is never taken for an old one. */
static gboolean
follow (SwDocument *part, const SwStage *layers, const SwSprite *sprite, SwSpriteNumber number,
        GError **error)
{
  g_autoptr (SwSpriteBank) alone = sw_sprite_bank_new (SW_SFF_2_01);

  sw_sprite_bank_add (alone, sprite);
  sw_document_set_sprites (part, alone);
  return sw_sprites_renumber (part, layers, 0, number, error);
}

gboolean
sw_sprites_carry (SwDocument *part, SwSpriteBank *sprites, SwDocument *document,
                  const SwStage *stage, GError **error)
{
  g_autoptr (SwStage) layers = sw_stage_read (sw_document_get_text (part), stage->engine, NULL);
  g_autoptr (SwSpriteUsage) needed = sw_sprite_usage_new (layers);
  g_autoptr (SwSpriteUsage) usage = sw_sprite_usage_new (stage);
  g_autoptr (GHashTable) new_groups = g_hash_table_new (NULL, NULL);
  Arrival arrival = { document, usage, new_groups };

  for (guint i = 0; i < sw_sprite_bank_count (sprites); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (sprites, i);
      SwSpriteNumber number;

      if (!is_named (needed, sprite->number)
          || sw_sprite_bank_find (sprites, sprite->number) != sprite)
        continue;
      if (!bring (&arrival, sprite, &number, error)
          || !follow (part, layers, sprite, number, error))
        return FALSE;
    }
  return TRUE;
}
