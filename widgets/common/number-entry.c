#include "widgets/common/number-entry.h"

#include "model/signals.h"
#include "model/text/number.h"
#include "widgets/common/controls.h"

struct _SwNumberEntry
{
  GtkEntry parent_instance;

  gboolean whole;
  double step, min, max;
  double shown;
  gboolean is_showing, is_typing;
};

G_DEFINE_FINAL_TYPE (SwNumberEntry, sw_number_entry, GTK_TYPE_ENTRY)

static guint typed_signal, emptied_signal;

static gboolean
parse (SwNumberEntry *self, double *number)
{
  /* Normalising turns the full-width digits of a Japanese keyboard into plain ones. */
  g_autofree char *text
      = g_utf8_normalize (gtk_entry_get_text (GTK_ENTRY (self)), -1, G_NORMALIZE_ALL);
  SwSlice typed = sw_slice_trim (sw_slice (g_strdelimit (text, ",", '.')));
  gsize length
      = self->whole ? sw_number_scan_integer (typed, number) : sw_number_scan_real (typed, number);

  return length > 0 && length == typed.length;
}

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

static void
changed_cb (SwNumberEntry *self)
{
  double number;
  gboolean is_number = !self->is_showing && parse (self, &number);
  const char *text = gtk_entry_get_text (GTK_ENTRY (self));

  sw_widget_set_class (GTK_WIDGET (self), GTK_STYLE_CLASS_ERROR,
                       !is_number && text[strspn (text, "+-., ")] != '\0');
  if (!is_number)
    return;
  self->is_typing = TRUE;
  g_signal_emit (self, typed_signal, 0, sw_number_tidy (number));
  self->is_typing = FALSE;
}

static void
finish_typing (SwNumberEntry *self)
{
  if (gtk_entry_get_text_length (GTK_ENTRY (self)) == 0 && sw_is_given (self->shown))
    g_signal_emit (self, emptied_signal, 0);
  write_shown (self);
}

static gboolean
take_steps (SwNumberEntry *self, double steps)
{
  double number
      = (sw_is_given (self->shown) ? sw_number_tidy (self->shown) : 0) + steps * self->step;

  if (self->min < self->max)
    number = CLAMP (number, self->min, self->max);
  g_signal_emit (self, typed_signal, 0, sw_number_round (number, 6));
  return GDK_EVENT_STOP;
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
sw_number_entry_class_init (SwNumberEntryClass *class)
{
  GTK_WIDGET_CLASS (class)->key_press_event = sw_number_entry_key_press;
  GTK_WIDGET_CLASS (class)->scroll_event = sw_number_entry_scroll;
  GTK_WIDGET_CLASS (class)->focus_out_event = sw_number_entry_focus_out;
  typed_signal = g_signal_new ("number-typed", SW_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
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
