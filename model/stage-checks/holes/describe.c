#include "model/stage-checks/holes/describe.h"

#include <glib/gi18n.h>

char *
sw_hole_describe (const SwHole *hole)
{
  g_autofree char *x = sw_number_format (hole->camera.x);
  g_autofree char *y = sw_number_format (hole->camera.y);
  g_autofree char *zoom = sw_number_format (hole->camera.zoom);

  return g_strdup_printf (
      ngettext ("Nothing covers %u pixel at tick %d, with the camera at %s, %s and zoom %s.",
                "Nothing covers %u pixels at tick %d, with the camera at %s, %s and zoom %s.",
                hole->pixels),
      hole->pixels, hole->tick, x, y, zoom);
}

char *
sw_hole_report_describe (const SwHoleReport *report)
{
  g_autofree char *extent
      = report->last_tick == SW_EVERY_TICK
            ? g_strdup_printf (_("Searched every camera, zoom and tick on a %d×%d screen."),
                               report->width, report->height)
            : g_strdup_printf (
                _("Searched every camera and zoom, and ticks 0 to %d, on a %d×%d screen."),
                report->last_tick, report->width, report->height);

  if (report->settled == 1)
    return g_steal_pointer (&extent);

  g_autofree char *doubt = g_strdup_printf (
      _("%d%% of those views could only be sampled, so a small or brief hole may remain."),
      (int)ceil ((1 - report->settled) * 100));
  return g_strconcat (extent, " ", doubt, NULL);
}

const char *
sw_holes_explain_no_fit (void)
{
  return _(
      "Bounds cannot cure this: a hole shows even with the camera at rest. Nothing was changed.");
}
