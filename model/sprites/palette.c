#include "model/sprites/palette.h"

SwPalette *
sw_palette_new (void)
{
  return g_atomic_rc_box_new0 (SwPalette);
}

SwPalette *
sw_palette_ref (const SwPalette *palette)
{
  return g_atomic_rc_box_acquire ((SwPalette *)palette);
}

void
sw_palette_unref (SwPalette *palette)
{
  g_atomic_rc_box_release (palette);
}
