#include "model/stage-checks/holes/report.h"

#include <glib/gi18n.h>

void
sw_hole_clear (SwHole *hole)
{
  cairo_surface_destroy (hole->mask);
}

static int
compare_holes (gconstpointer a, gconstpointer b)
{
  const SwHole *first = a, *second = b;

  if (first->pixels != second->pixels)
    return first->pixels > second->pixels ? -1 : 1;
  return first->tick - second->tick;
}

SwHoleReport *
sw_hole_report_new (const SwHole *holes, guint count)
{
  SwHoleReport *report = g_atomic_rc_box_new0 (SwHoleReport);

  report->holes = g_array_new (FALSE, FALSE, sizeof (SwHole));
  g_array_set_clear_func (report->holes, (GDestroyNotify)sw_hole_clear);
  for (guint i = 0; i < count; i++)
    if (holes[i].pixels > 0)
      g_array_append_vals (report->holes, &holes[i], 1);
  g_array_sort (report->holes, compare_holes);

  /* A hole of one size at one tick is the same hole, seen from elsewhere. */
  for (guint i = report->holes->len; i-- > 1;)
    if (compare_holes (&g_array_index (report->holes, SwHole, i - 1),
                       &g_array_index (report->holes, SwHole, i))
        == 0)
      g_array_remove_index (report->holes, i);
  return report;
}

static void
report_clear (gpointer report)
{
  g_array_unref (((SwHoleReport *)report)->holes);
}

SwHoleReport *
sw_hole_report_ref (const SwHoleReport *report)
{
  return g_atomic_rc_box_acquire ((SwHoleReport *)report);
}

void
sw_hole_report_unref (SwHoleReport *report)
{
  g_atomic_rc_box_release_full (report, report_clear);
}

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
