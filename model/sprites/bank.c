#include "model/sprites/bank.h"

#include <glib/gi18n.h>

#include "model/sprites/error.h"

struct _SwSpriteBank
{
  GObject parent_instance;

  SwSffVersion version;
  char *origin;
  GArray *sprites;
  GHashTable *index_by_number;
  GPtrArray *palettes;
  GHashTable *palette_by_number;
};

G_DEFINE_FINAL_TYPE (SwSpriteBank, sw_sprite_bank, G_TYPE_OBJECT)

SwSprite
sw_sprite_copy (const SwSprite *sprite)
{
  SwSprite copy = *sprite;

  copy.bitmap = sw_bitmap_ref (sprite->bitmap);
  copy.palette = sprite->palette ? sw_palette_ref (sprite->palette) : NULL;
  return copy;
}

void
sw_sprite_clear (SwSprite *sprite)
{
  g_clear_pointer (&sprite->bitmap, sw_bitmap_unref);
  g_clear_pointer (&sprite->palette, sw_palette_unref);
}

static void
sw_sprite_bank_finalize (GObject *object)
{
  SwSpriteBank *self = SW_SPRITE_BANK (object);

  g_free (self->origin);
  g_array_unref (self->sprites);
  g_hash_table_unref (self->index_by_number);
  g_ptr_array_unref (self->palettes);
  g_hash_table_unref (self->palette_by_number);
  G_OBJECT_CLASS (sw_sprite_bank_parent_class)->finalize (object);
}

static void
sw_sprite_bank_class_init (SwSpriteBankClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_sprite_bank_finalize;
}

static void
sw_sprite_bank_init (SwSpriteBank *self)
{
  self->sprites = g_array_new (FALSE, FALSE, sizeof (SwSprite));
  g_array_set_clear_func (self->sprites, (GDestroyNotify)sw_sprite_clear);
  self->index_by_number = g_hash_table_new (NULL, NULL);
  self->palettes = g_ptr_array_new_with_free_func ((GDestroyNotify)sw_palette_unref);
  self->palette_by_number = g_hash_table_new (NULL, NULL);
}

SwSpriteBank *
sw_sprite_bank_new (SwSffVersion version)
{
  SwSpriteBank *self = g_object_new (SW_TYPE_SPRITE_BANK, NULL);

  self->version = version;
  return self;
}

void
sw_sprite_bank_add (SwSpriteBank *self, const SwSprite *sprite)
{
  SwSprite copy = sw_sprite_copy (sprite);

  g_array_append_val (self->sprites, copy);
  if (!g_hash_table_contains (self->index_by_number, sw_sprite_number_pack (copy.number)))
    g_hash_table_insert (self->index_by_number, sw_sprite_number_pack (copy.number),
                         GUINT_TO_POINTER (self->sprites->len));
}

void
sw_sprite_bank_add_palette (SwSpriteBank *self, const SwPalette *palette)
{
  g_ptr_array_add (self->palettes, sw_palette_ref (palette));
  if (!g_hash_table_contains (self->palette_by_number, sw_sprite_number_pack (palette->number)))
    g_hash_table_insert (self->palette_by_number, sw_sprite_number_pack (palette->number),
                         (gpointer)palette);
}

void
sw_sprite_bank_set_origin (SwSpriteBank *self, const char *path)
{
  g_free (self->origin);
  self->origin = g_strdup (path);
}

const char *
sw_sprite_bank_get_origin (SwSpriteBank *self)
{
  return self->origin;
}

SwSffVersion
sw_sprite_bank_get_version (SwSpriteBank *self)
{
  return self->version;
}

guint
sw_sprite_bank_count (SwSpriteBank *self)
{
  return self ? self->sprites->len : 0;
}

gint64
sw_sprite_bank_count_pixels (SwSpriteBank *self)
{
  gint64 count = 0;

  for (guint i = 0; i < sw_sprite_bank_count (self); i++)
    count += sw_bitmap_count_pixels (sw_sprite_bank_get (self, i)->bitmap);
  return count;
}

const SwSprite *
sw_sprite_bank_get (SwSpriteBank *self, guint index)
{
  return &g_array_index (self->sprites, SwSprite, index);
}

guint
sw_sprite_bank_count_palettes (SwSpriteBank *self)
{
  return self->palettes->len;
}

const SwPalette *
sw_sprite_bank_get_palette (SwSpriteBank *self, guint index)
{
  return g_ptr_array_index (self->palettes, index);
}

const SwSprite *
sw_sprite_bank_find (SwSpriteBank *self, SwSpriteNumber number)
{
  guint index = self ? GPOINTER_TO_UINT (
                    g_hash_table_lookup (self->index_by_number, sw_sprite_number_pack (number)))
                     : 0;
  const SwSprite *sprite = index > 0 ? sw_sprite_bank_get (self, index - 1) : NULL;

  return sprite && sw_sprite_number_equal (sprite->number, number) ? sprite : NULL;
}

const SwPalette *
sw_sprite_bank_find_palette (SwSpriteBank *self, SwSpriteNumber number)
{
  const SwPalette *palette
      = self ? g_hash_table_lookup (self->palette_by_number, sw_sprite_number_pack (number)) : NULL;

  return palette && sw_sprite_number_equal (palette->number, number) ? palette : NULL;
}

gboolean
sw_sprite_bank_check_free (SwSpriteBank *self, SwSpriteNumber number, GError **error)
{
  return !sw_sprite_bank_find (self, number)
         || sw_sprite_fail (error, SW_SPRITE_ERROR_NUMBER, _("The number %d,%d is already in use"),
                            number.group, number.index);
}

gboolean
sw_sprite_bank_verify (SwSpriteBank *self, gint64 max_pixels, const SwProgress *progress,
                       GError **error)
{
  guint count = sw_sprite_bank_count (self);

  for (guint i = 0; i < count; i++)
    {
      const SwBitmap *bitmap = sw_sprite_bank_get (self, i)->bitmap;
      gint64 n_pixels = sw_bitmap_count_pixels (bitmap);
      g_autoptr (GError) cause = NULL;

      if (!sw_progress_update (progress, (double)i / count, error))
        return FALSE;
      if (n_pixels > max_pixels)
        continue;
      max_pixels -= n_pixels;
      if (!sw_bitmap_verify (bitmap, &cause) && !sw_bitmap_get_damage (bitmap))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
    }
  return TRUE;
}
