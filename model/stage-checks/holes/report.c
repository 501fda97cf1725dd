#include "model/stage-checks/holes/report.h"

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
