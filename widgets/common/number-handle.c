#include "widgets/common/number-handle.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/text/schema.h"
#include "widgets/common/controls.h"
#include "widgets/common/drag.h"
#include "widgets/common/paint.h"

#define PIXELS_PER_STEP 2.0
#define KNOB_RADIUS 5
#define SLIDER_WIDTH 44

struct _SwNumberHandle
{
  GtkEventBox parent_instance;

  SwDocument *document;
  SwNumberEntry *entries[SW_MAX_ITEMS];
  guint n_entries;
  double low, high; /* equal for a label */

  SwDrag drag;
  double before[SW_MAX_ITEMS];
  gboolean was_mixed[SW_MAX_ITEMS];
  double last_x, steps;
  double offered; /* a slider's number, or a label's steps */
};

G_DEFINE_FINAL_TYPE (SwNumberHandle, sw_number_handle, GTK_TYPE_EVENT_BOX)

static gboolean
is_slider (SwNumberHandle *self)
{
  return self->low < self->high;
}

static double
get_track_length (SwNumberHandle *self)
{
  return MAX (gtk_widget_get_allocated_width (GTK_WIDGET (self)) - 2 * KNOB_RADIUS, 1);
}

static void
slide (SwNumberHandle *self)
{
  double share = CLAMP ((self->drag.at.x - KNOB_RADIUS) / get_track_length (self), 0, 1);
  double number = sw_number_round (self->low + share * (self->high - self->low),
                                   sw_number_entry_is_whole (self->entries[0]) ? 0 : 2);

  if (number == self->offered)
    return;
  self->offered = number;
  if (sw_number_same (number, self->before[0]))
    sw_document_rewind (self->document);
  else
    sw_number_entry_offer (self->entries[0], number);
  sw_document_preview (self->document);
}

/* Each motion is counted by itself, so that the number does not jump when Shift is pressed. */
static void
step (SwNumberHandle *self)
{
  GdkModifierType modifiers = self->drag.modifiers;
  double pace = modifiers & GDK_SHIFT_MASK     ? SW_LARGE_NUDGE
                : modifiers & GDK_CONTROL_MASK ? 1.0 / SW_LARGE_NUDGE
                                               : 1;

  self->steps += pace * (self->drag.at.x - self->last_x) / PIXELS_PER_STEP;
  self->last_x = self->drag.at.x;

  double steps
      = sw_number_round (self->steps, pace < 1 && !sw_number_entry_is_whole (self->entries[0]));

  if (steps == self->offered)
    return;
  /* Only back at the start, as the fields' handlers go by the text that was last previewed. */
  if (steps == 0)
    sw_document_rewind (self->document);
  for (guint i = 0; steps != 0 && i < self->n_entries; i++)
    if (self->was_mixed[i])
      sw_number_entry_offer_shift (self->entries[i], steps - self->offered);
    else
      sw_number_entry_offer_steps (self->entries[i], self->before[i], steps);
  self->offered = steps;
  sw_document_preview (self->document);
}

static void
move (gpointer data)
{
  SwNumberHandle *self = data;

  if (is_slider (self))
    slide (self);
  else if (self->drag.has_moved)
    step (self);
}

static void
end (gpointer data, SwGestureEnd how)
{
  SwNumberHandle *self = data;

  sw_document_finish (self->document, how != SW_GESTURE_CANCELLED);
  if (how == SW_GESTURE_CLICKED && !is_slider (self))
    gtk_widget_grab_focus (GTK_WIDGET (self->entries[0]));
}

static const char *
get_name (SwNumberEntry *entry)
{
  return atk_object_get_name (gtk_widget_get_accessible (GTK_WIDGET (entry)));
}

static gboolean
sw_number_handle_button_press (GtkWidget *widget, GdkEventButton *event)
{
  static const SwDragKind kind = { move, end, { SW_DRAG_THRESHOLD, 0 } };
  SwNumberHandle *self = SW_NUMBER_HANDLE (widget);

  if (self->n_entries == 0 || event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY
      || sw_document_is_in_transaction (self->document))
    return GDK_EVENT_PROPAGATE;

  /* Translators: an undo step; %s is the name of a value, such as “Delta”. */
  g_autofree char *label = g_strdup_printf (
      _("Change “%s”"), self->n_entries > 1
                             ? gtk_label_get_text (GTK_LABEL (gtk_bin_get_child (GTK_BIN (self))))
                             : get_name (self->entries[0]));

  for (guint i = 0; i < self->n_entries; i++)
    {
      self->before[i] = sw_number_entry_get_number (self->entries[i]);
      self->was_mixed[i] = sw_number_entry_is_mixed (self->entries[i]);
    }
  self->last_x = event->x;
  self->steps = 0;
  self->offered = is_slider (self) ? SW_ABSENT : 0;
  sw_document_begin (self->document, label);
  sw_drag_begin (&self->drag, widget, event, &kind, self);
  move (self);
  return GDK_EVENT_STOP;
}

static void
draw_track (cairo_t *cr, double y, double right)
{
  cairo_move_to (cr, KNOB_RADIUS, y);
  cairo_line_to (cr, right, y);
  cairo_stroke (cr);
}

static gboolean
sw_number_handle_draw (GtkWidget *widget, cairo_t *cr)
{
  SwNumberHandle *self = SW_NUMBER_HANDLE (widget);

  if (!is_slider (self))
    return GTK_WIDGET_CLASS (sw_number_handle_parent_class)->draw (widget, cr);

  double share
      = (sw_number_entry_get_number (self->entries[0]) - self->low) / (self->high - self->low);
  double x = KNOB_RADIUS + CLAMP (share, 0, 1) * get_track_length (self);
  double y = round (gtk_widget_get_allocated_height (widget) / 2.0);

  cairo_set_line_width (cr, 4);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  sw_paint_set_text (widget, cr, 0.18);
  draw_track (cr, y, KNOB_RADIUS + get_track_length (self));
  if (!sw_is_given (share))
    return GDK_EVENT_PROPAGATE;

  sw_paint_set_named (widget, cr, "slider_fill", 1);
  draw_track (cr, y, x);
  /* A knob at the end would say that the number is there. */
  if (share >= 0 && share <= 1)
    {
      cairo_arc (cr, x, y, KNOB_RADIUS, 0, 2 * G_PI);
      cairo_fill (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

static void
sw_number_handle_realize (GtkWidget *widget)
{
  SwNumberHandle *self = SW_NUMBER_HANDLE (widget);

  GTK_WIDGET_CLASS (sw_number_handle_parent_class)->realize (widget);
  if (self->n_entries > 0 && !is_slider (self))
    sw_widget_set_cursor (widget, "ew-resize");
}

static void
sw_number_handle_finalize (GObject *object)
{
  g_object_unref (SW_NUMBER_HANDLE (object)->document);
  G_OBJECT_CLASS (sw_number_handle_parent_class)->finalize (object);
}

static void
sw_number_handle_class_init (SwNumberHandleClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_number_handle_finalize;
  GTK_WIDGET_CLASS (class)->button_press_event = sw_number_handle_button_press;
  GTK_WIDGET_CLASS (class)->draw = sw_number_handle_draw;
  GTK_WIDGET_CLASS (class)->realize = sw_number_handle_realize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "numberhandle");
}

static void
sw_number_handle_init (SwNumberHandle *self)
{
  gtk_widget_add_events (GTK_WIDGET (self), GDK_BUTTON1_MOTION_MASK);
}

static SwNumberHandle *
handle_new (SwDocument *document)
{
  SwNumberHandle *self = g_object_new (SW_TYPE_NUMBER_HANDLE, "visible", TRUE, NULL);

  self->document = g_object_ref (document);
  return self;
}

void
sw_number_handle_add_entry (GtkWidget *handle, GtkWidget *entry)
{
  SwNumberHandle *self = SW_NUMBER_HANDLE (handle);

  g_return_if_fail (self->n_entries < SW_MAX_ITEMS);
  self->entries[self->n_entries++] = SW_NUMBER_ENTRY (entry);

  GtkWidget *label = gtk_bin_get_child (GTK_BIN (self));
  /* Translators: names for screen readers; %s is the name of a value, such as “Delta”. */
  g_autofree char *name = g_strdup_printf (
      label ? _("Label of “%s”") : _("Slider of “%s”"),
      self->n_entries > 1 ? gtk_label_get_text (GTK_LABEL (label)) : get_name (self->entries[0]));

  atk_object_set_name (gtk_widget_get_accessible (handle), name);
}

GtkWidget *
sw_number_label_new (SwDocument *document, const char *text)
{
  GtkWidget *self = GTK_WIDGET (handle_new (document));
  GtkWidget *label = sw_label_new (text, NULL);

  g_object_set (label, "max-width-chars", 1, "wrap", TRUE, "lines", 2, NULL);
  gtk_container_add (GTK_CONTAINER (self), label);
  return self;
}

GtkWidget *
sw_number_mark_new (SwDocument *document, const char *text, guint index, GtkWidget *entry)
{
  static const char *const colours[SW_MAX_ITEMS] = { "first", "second", "third", "fourth" };
  GtkWidget *self = GTK_WIDGET (handle_new (document));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "visible", TRUE, NULL);

  sw_widget_set_class (label, "mark", TRUE);
  sw_widget_set_class (label, colours[index], TRUE);
  gtk_container_add (GTK_CONTAINER (self), label);
  sw_number_handle_add_entry (self, entry);
  return self;
}

GtkWidget *
sw_number_slider_new (SwDocument *document, double low, double high, GtkWidget *entry)
{
  SwNumberHandle *self = handle_new (document);

  self->low = low;
  self->high = high;
  g_object_set (self, "width-request", SLIDER_WIDTH, "hexpand", TRUE, NULL);
  g_object_set (entry, "hexpand", FALSE, "width-chars", 5, "max-width-chars", 5, NULL);
  sw_number_handle_add_entry (GTK_WIDGET (self), entry);
  sw_signal_follow (entry, "changed", gtk_widget_queue_draw, self);
  return GTK_WIDGET (self);
}
