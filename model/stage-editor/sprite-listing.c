#include "model/stage-editor/sprite-listing.h"

#include <glib/gi18n.h>

#define MAX_NAMED_USERS 8

char *
sw_sprite_describe (const SwSprite *sprite)
{
  static const char *const plain_names[]
      = { [SW_PIXELS_INDEXED] = "8-bit", [SW_PIXELS_RGB] = "RGB", [SW_PIXELS_RGBA] = "RGBA" };
  const SwBitmap *bitmap = sprite->bitmap;

  if (sw_bitmap_get_damage (bitmap))
    return g_strdup (sw_bitmap_get_damage (bitmap)->message);
  return g_strdup_printf ("%d × %d · %s", bitmap->width, bitmap->height,
                          bitmap->codec ? bitmap->codec->name : plain_names[bitmap->format]);
}

static char *
name_user (const SwStage *stage, SwSectionId id)
{
  const SwAnim *anim = sw_stage_lookup_anim (stage, id);
  const SwSection *section = sw_text_lookup (stage->text, id);

  if (anim)
    return g_strdup_printf (_("Action %d"), anim->number);
  if (!section)
    return g_strdup ("");

  SwSlice name = sw_section_get_name (section);
  return sw_text_decode (stage->text, name.length > 0 ? name : section->title);
}

char *
sw_sprite_listing_describe_users (const SwSpriteListing *listing, guint index)
{
  const SwSprite *sprite = sw_sprite_bank_get (listing->bank, index);
  guint count;
  const SwSectionId *users = sw_sprite_usage_get (listing->usage, sprite->number, &count);
  const char *sharer = sw_sprite_usage_find_sharer (listing->usage, sprite->number);

  if (sw_sprite_bank_find (listing->bank, sprite->number) != sprite)
    return g_strdup (_("Unused: an earlier sprite has its number"));
  if (count == 0 && sharer)
    return g_strdup (sharer);
  if (count == 0)
    return g_strdup (sw_sprite_usage_is_spare (listing->usage, listing->bank, index)
                         ? _("Unused")
                         : _("For the select screen"));

  GString *names = g_string_new (NULL);
  for (guint i = 0; i < MIN (count, MAX_NAMED_USERS); i++)
    {
      g_autofree char *name = name_user (listing->stage, users[i]);

      g_string_append_printf (names, i > 0 ? ", %s" : "%s", name);
    }
  if (count > MAX_NAMED_USERS)
    g_string_append_printf (names, " +%u", count - MAX_NAMED_USERS);
  if (sharer)
    g_string_append_printf (names, ", %s", sharer);
  return g_string_free (names, FALSE);
}

static gboolean
matches (const SwSpriteListing *listing, guint index, GStrv words)
{
  const SwSprite *sprite = sw_sprite_bank_get (listing->bank, index);
  g_autofree char *number = g_strdup_printf ("%d,%d", sprite->number.group, sprite->number.index);
  g_autofree char *description = sw_sprite_describe (sprite);
  g_autofree char *users = sw_sprite_listing_describe_users (listing, index);
  g_autofree char *all = g_strjoin (" ", description, users, NULL);
  g_autofree char *folded = g_utf8_casefold (all, -1);

  /* With a comma it can only be a number, and “1,” should not find group 21. */
  for (char **word = words; *word; word++)
    if (!g_str_has_prefix (number, *word) && (strchr (*word, ',') || !strstr (folded, *word)))
      return FALSE;
  return TRUE;
}

static int
compare_numbers (gconstpointer a, gconstpointer b, gpointer bank)
{
  SwSpriteNumber first = sw_sprite_bank_get (bank, *(const guint *)a)->number;
  SwSpriteNumber second = sw_sprite_bank_get (bank, *(const guint *)b)->number;

  return first.group != second.group ? first.group - second.group : first.index - second.index;
}

GArray *
sw_sprite_listing_find (const SwSpriteListing *listing, const char *search)
{
  g_autofree char *folded = g_utf8_casefold (search, -1);
  g_auto (GStrv) halves = g_strsplit (folded, ", ", -1);
  g_autofree char *closed_up = g_strjoinv (",", halves);
  g_auto (GStrv) words = g_strsplit (closed_up, " ", -1);
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < sw_sprite_bank_count (listing->bank); i++)
    if (!words[0] || matches (listing, i, words))
      g_array_append_val (indices, i);
  g_array_sort_with_data (indices, compare_numbers, listing->bank);
  return indices;
}
