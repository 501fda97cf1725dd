#include <glib/gi18n.h>

#include "widgets/common/paint.h"
#include "widgets/stage/timeline/dope-private.h"
#include "widgets/stage/timeline/look.h"

#define BOTTOM SW_DOPE_RULER_HEIGHT
#define MINOR_SPACING 7
#define FLAG_SIZE 9

static void
draw_label (SwDopeSheet *self, cairo_t *cr, int tick, int step)
{
  GtkWidget *widget = GTK_WIDGET (self);
  SwBox box = { sw_dope_to_x (self, tick) + 4, 2, sw_time_scale_to_x (&self->scale, tick + step),
                BOTTOM - FLAG_SIZE };
  g_autofree char *ticks = g_strdup_printf ("%d", tick);
  /* Translators: seconds, on the timeline's ruler. */
  g_autofree char *seconds = g_strdup_printf (_("%g s"), (double)tick / SW_TICKS_PER_SECOND);

  sw_paint_set_text (widget, cr, 0.9);
  box.left = sw_look_write (widget, cr, box, ticks, SW_TEXT_SMALL) + 6;
  sw_paint_set_text (widget, cr, 0.5);
  if (tick > 0 && tick % (SW_TICKS_PER_SECOND / 4) == 0)
    sw_look_write (widget, cr, box, seconds, SW_TEXT_SMALL | SW_TEXT_WHOLE);
}

static void
draw_range (SwDopeSheet *self, cairo_t *cr)
{
  int first, last;

  if (!sw_clock_get_loop (self->clock, &first, &last))
    return;

  double left = sw_dope_to_x (self, first), right = sw_dope_to_x (self, last);

  sw_paint_set_named (GTK_WIDGET (self), cr, "success_color", 0.25);
  sw_look_fill (cr, (SwBox){ left, 0, right, BOTTOM });
  sw_paint_set_named (GTK_WIDGET (self), cr, "success_color", 1);
  sw_look_fill (cr, (SwBox){ left - 1, 0, left + 2, BOTTOM });
  sw_look_fill (cr, (SwBox){ right - 1, 0, right + 2, BOTTOM });
}

static void
draw_problems (SwDopeSheet *self, cairo_t *cr)
{
  GPtrArray *problems = sw_problem_list_get (self->problems);

  for (guint i = 0; i < problems->len; i++)
    {
      const SwProblem *problem = problems->pdata[i];

      if (problem->tick == SW_NO_TICK)
        continue;
      cairo_move_to (cr, sw_dope_to_x (self, problem->tick) + 0.5, BOTTOM - FLAG_SIZE - 1);
      cairo_rel_line_to (cr, 6, FLAG_SIZE);
      cairo_rel_line_to (cr, -12, 0);
      sw_paint_set_named (GTK_WIDGET (self), cr,
                          problem->severity == SW_SEVERITY_ERROR ? "error_color" : "warning_color",
                          1);
      cairo_fill (cr);
    }
}

void
sw_dope_draw_ruler (SwDopeSheet *self, cairo_t *cr)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int step = sw_dope_get_label_step (self);
  int minor = sw_time_scale_choose_step (&self->scale, MINOR_SPACING, step);
  int first = (int)MAX (sw_time_scale_to_tick (&self->scale, SW_DOPE_LABEL_WIDTH), 0) / step * step;

  draw_range (self, cr);
  for (int tick = first; tick <= sw_time_scale_get_last (&self->scale); tick += minor)
    {
      double x = sw_dope_to_x (self, tick);
      gboolean is_major = tick % step == 0;

      sw_paint_set_text (widget, cr, 0.3);
      sw_look_fill (cr, (SwBox){ x, is_major ? 4 : BOTTOM - 5, x + 1, BOTTOM });
      if (!is_major)
        continue;
      sw_paint_set_text (widget, cr, 0.07);
      sw_look_fill (cr, (SwBox){ x, BOTTOM, x + 1, gtk_widget_get_allocated_height (widget) });
      if (x > 0)
        draw_label (self, cr, tick, step);
    }
  draw_problems (self, cr);
}
