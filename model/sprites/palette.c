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

SwPalette *
sw_palette_unshare (SwPalette **palette)
{
  g_autoptr (SwPalette) shared = *palette;

  *palette = g_atomic_rc_box_dup (sizeof *shared, shared);
  (*palette)->n_colours = SW_PALETTE_SIZE;
  return *palette;
}

gboolean
sw_palette_same_colours (const SwPalette *a, const SwPalette *b)
{
  return a == b || (a && b && memcmp (a->colours, b->colours, sizeof a->colours) == 0);
}
