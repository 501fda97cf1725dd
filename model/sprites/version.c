#include "model/sprites/version.h"

#include <glib/gi18n.h>

#include "model/sprites/error.h"
#include "model/sprites/picture.h"

static const char *const names[]
    = { [SW_SFF_1_01] = "1.01", [SW_SFF_2_00] = "2.00", [SW_SFF_2_01] = "2.01" };

const char *
sw_sff_version_get_name (SwSffVersion version)
{
  return names[version];
}

gboolean
sw_sff_version_from_name (const char *name, SwSffVersion *version)
{
  for (SwSffVersion each = 0; each < G_N_ELEMENTS (names); each++)
    if (g_str_equal (name, names[each]))
      {
        *version = each;
        return TRUE;
      }
  return FALSE;
}

gboolean
sw_sff_version_check_number (SwSffVersion version, SwSpriteNumber number, GError **error)
{
  int highest = MAX (number.group, number.index);

  if (MIN (number.group, number.index) < 0 || highest > G_MAXUINT16)
    return sw_sprite_fail (error, SW_SPRITE_ERROR_NUMBER,
                           _("A sprite’s group and index run from 0 to %d"), G_MAXUINT16);
  if (version == SW_SFF_1_01 && highest > G_MAXINT16)
    return sw_sprite_fail (error, SW_SPRITE_ERROR_VERSION, _("SFF %s has no numbers above %d"),
                           names[version], G_MAXINT16);
  return TRUE;
}

gboolean
sw_sff_version_check_colours (SwSffVersion version, const SwSprite *sprite, GError **error)
{
  if (version == SW_SFF_2_01)
    return TRUE;
  if (!sprite->palette)
    return sw_sprite_fail (error, SW_SPRITE_ERROR_VERSION,
                           _("SFF %s holds only pictures of up to 256 colours"), names[version]);
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    if (sprite->palette->colours[i].alpha != (i == 0 ? 0 : 255))
      return sw_sprite_fail (error, SW_SPRITE_ERROR_VERSION,
                             _("SFF %s cannot hold partly transparent colours"), names[version]);
  return TRUE;
}

gboolean
sw_sff_version_adapt (SwSffVersion version, SwSprite *sprite, GError **error)
{
  if (!sw_sff_version_check_colours (version, sprite, NULL) && sw_picture_make_indexed (sprite))
    {
      sw_picture_settle_palette (sprite);
      if (sprite->palette->colours[0].alpha == 255)
        sw_palette_unshare (&sprite->palette)->colours[0].alpha = 0;
    }
  return sw_sff_version_check_colours (version, sprite, error);
}

gboolean
sw_sprite_axis_check (const int axis[SW_N_AXES], GError **error)
{
  if (MIN (axis[SW_X], axis[SW_Y]) >= G_MININT16 && MAX (axis[SW_X], axis[SW_Y]) <= G_MAXINT16)
    return TRUE;
  return sw_sprite_fail (error, SW_SPRITE_ERROR_NUMBER, _("An axis runs from %d to %d"),
                         G_MININT16, G_MAXINT16);
}
