#include "model/sprites/error.h"

#include <glib/gi18n.h>

G_DEFINE_QUARK (sw_sprite_error, sw_sprite_error)

gboolean
sw_sprite_fail (GError **error, SwSpriteError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (SW_SPRITE_ERROR, (int)code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
sw_sprite_fail_damaged (GError **error)
{
  return sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED, _("The picture is damaged"));
}

gboolean
sw_sprite_fail_no_memory (GError **error)
{
  return sw_sprite_fail (error, SW_SPRITE_ERROR_TOO_LARGE, _("There is not enough memory"));
}

void
sw_sprite_prefix_error (GError **error, SwSpriteNumber number)
{
  /* Translators: a sprite's group and index, followed by what is wrong with it. */
  g_prefix_error (error, _("Sprite %d,%d: "), number.group, number.index);
}
