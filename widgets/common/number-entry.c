#include "widgets/common/number-entry.h"

#include <glib/gi18n.h>

#include "model/common/arithmetic.h"
#include "model/signals.h"
#include "model/text/number.h"
#include "widgets/common/controls.h"
#include "widgets/common/paint.h"

#define UNIT_GAP 4

struct _SwNumberEntry
{
  GtkEntry parent_instance;

  gboolean whole;
  double step, min, max;
  double shown;
  char *unit;
  gboolean is_mixed, is_showing, is_typing;
};

G_DEFINE_FINAL_TYPE (SwNumberEntry, sw_number_entry, GTK_TYPE_ENTRY)

static guint typed_signal, shifted_signal, emptied_signal;

static void
write_shown (SwNumberEntry *self)
{
  g_autofree char *text
      = sw_is_given (self->shown) ? sw_number_format (self->shown) : g_strdup ("");

  self->is_showing = TRUE;
  gtk_entry_set_text (GTK_ENTRY (self), text);
  self->is_showing = FALSE;
  sw_widget_set_class (GTK_WIDGET (self), GTK_STYLE_CLASS_ERROR, FALSE);
}

void
sw_number_entry_show (SwNumberEntry *self, double number)
{
  gboolean changed = !sw_number_same (number, self->shown);

  self->shown = number;
  if (!self->is_typing && (changed || gtk_entry_get_text_length (GTK_ENTRY (self)) == 0))
    write_shown (self);
}

void
sw_number_entry_set_mixed (SwNumberEntry *self, gboolean is_mixed)
{
  if (self->is_mixed == is_mixed)
    return;
  self->is_mixed = is_mixed;
  /* Translators: shown in a narrow field when the selected things have different values. */
  gtk_entry_set_placeholder_text (GTK_ENTRY (self), is_mixed ? _("mixed") : "");
}

void
sw_number_entry_set_unit (SwNumberEntry *self, const char *unit)
{
  if (g_strcmp0 (self->unit, unit) == 0)
    return;
  g_free (self->unit);
  self->unit = g_strdup (unit);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

double
sw_number_entry_get_number (SwNumberEntry *self)
{
  return self->shown;
}

gboolean
sw_number_entry_is_mixed (SwNumberEntry *self)
{
  return self->is_mixed;
}

gboolean
sw_number_entry_is_whole (SwNumberEntry *self)
{
  return self->whole;
}

static void
changed_cb (SwNumberEntry *self)
{
  double number;

  if (self->is_showing)
    return;

  SwArithmeticResult result
      = sw_arithmetic_solve (gtk_entry_get_text (GTK_ENTRY (self)), self->whole, &number);

  sw_widget_set_class (GTK_WIDGET (self), GTK_STYLE_CLASS_ERROR, result == SW_ARITHMETIC_WRONG);
  if (result != SW_ARITHMETIC_SOLVED)
    return;
  self->is_typing = TRUE;
  sw_number_entry_offer (self, number);
  self->is_typing = FALSE;
}

static void
finish_typing (SwNumberEntry *self)
{
  if (gtk_entry_get_text_length (GTK_ENTRY (self)) == 0 && sw_is_given (self->shown))
    g_signal_emit (self, emptied_signal, 0);
  write_shown (self);
}

void
sw_number_entry_offer (SwNumberEntry *self, double number)
{
  g_signal_emit (self, typed_signal, 0, number);
}

void
sw_number_entry_offer_steps (SwNumberEntry *self, double from, double steps)
{
  double start = !sw_is_given (from) ? 0 : self->whole ? from : sw_number_tidy (from);
  double number = start + steps * self->step;

  /* fmin() and fmax() pass over an absent number. */
  if (self->min < self->max)
    number = CLAMP (number, fmin (self->min, from), fmax (self->max, from));
  sw_number_entry_offer (self, sw_number_round (number, 6));
}

void
sw_number_entry_offer_shift (SwNumberEntry *self, double steps)
{
  g_signal_emit (self, shifted_signal, 0, steps * self->step);
}

static gboolean
take_steps (SwNumberEntry *self, double steps)
{
  if (self->is_mixed)
    sw_number_entry_offer_shift (self, steps);
  else
    sw_number_entry_offer_steps (self, self->shown, steps);
  return GDK_EVENT_STOP;
}

/* The unit gives way to the number. */
static gboolean
sw_number_entry_draw (GtkWidget *widget, cairo_t *cr)
{
  SwNumberEntry *self = SW_NUMBER_ENTRY (widget);

  GTK_WIDGET_CLASS (sw_number_entry_parent_class)->draw (widget, cr);
  if (!self->unit || self->is_mixed)
    return GDK_EVENT_PROPAGATE;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, self->unit);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GdkRectangle area;
  int typed_width, width, height;

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  pango_layout_get_pixel_size (gtk_entry_get_layout (GTK_ENTRY (self)), &typed_width, NULL);
  gtk_entry_get_text_area (GTK_ENTRY (self), &area);
  if (typed_width + UNIT_GAP + width > area.width)
    return GDK_EVENT_PROPAGATE;

  sw_paint_set_named (widget, cr, "theme_text_color", 0.45);
  cairo_move_to (cr, area.x + area.width - width, area.y + (area.height - height + 1) / 2.0);
  pango_cairo_show_layout (cr, layout);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
sw_number_entry_key_press (GtkWidget *widget, GdkEventKey *event)
{
  int direction = (event->keyval == GDK_KEY_Up) - (event->keyval == GDK_KEY_Down);

  if (direction == 0)
    return GTK_WIDGET_CLASS (sw_number_entry_parent_class)->key_press_event (widget, event);
  return take_steps (SW_NUMBER_ENTRY (widget),
                     direction * (event->state & GDK_SHIFT_MASK ? SW_LARGE_NUDGE : 1));
}

static gboolean
sw_number_entry_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  int direction = (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);

  return direction != 0 && gtk_widget_has_focus (widget)
         && take_steps (SW_NUMBER_ENTRY (widget), direction);
}

static gboolean
sw_number_entry_focus_out (GtkWidget *widget, GdkEventFocus *event)
{
  finish_typing (SW_NUMBER_ENTRY (widget));
  return GTK_WIDGET_CLASS (sw_number_entry_parent_class)->focus_out_event (widget, event);
}

static void
sw_number_entry_finalize (GObject *object)
{
  g_free (SW_NUMBER_ENTRY (object)->unit);
  G_OBJECT_CLASS (sw_number_entry_parent_class)->finalize (object);
}

static void
sw_number_entry_class_init (SwNumberEntryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_number_entry_finalize;
  GTK_WIDGET_CLASS (class)->draw = sw_number_entry_draw;
  GTK_WIDGET_CLASS (class)->key_press_event = sw_number_entry_key_press;
  GTK_WIDGET_CLASS (class)->scroll_event = sw_number_entry_scroll;
  GTK_WIDGET_CLASS (class)->focus_out_event = sw_number_entry_focus_out;
  typed_signal = g_signal_new ("number-typed", SW_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  shifted_signal = g_signal_new ("shifted", SW_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  emptied_signal = sw_signal_new (SW_TYPE_NUMBER_ENTRY, "emptied");
}

static void
sw_number_entry_init (SwNumberEntry *self)
{
  self->shown = SW_ABSENT;
  gtk_widget_add_events (GTK_WIDGET (self), GDK_SCROLL_MASK);
  g_signal_connect (self, "changed", G_CALLBACK (changed_cb), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (finish_typing), NULL);
}

GtkWidget *
sw_number_entry_new (gboolean whole, double step, double min, double max)
{
  SwNumberEntry *self
      = g_object_new (SW_TYPE_NUMBER_ENTRY, "width-chars", 2, "max-width-chars", 2, "hexpand", TRUE,
                      "input-purpose", GTK_INPUT_PURPOSE_NUMBER, "visible", TRUE, NULL);

  self->whole = whole;
  self->step = step > 0 ? step : 1;
  self->min = min;
  self->max = max;
  return GTK_WIDGET (self);
}
