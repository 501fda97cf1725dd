#pragma once

#include <gtk/gtk.h>

/* A narrow field for one number. It emits "number-typed" (double) whenever what the user has typed
 * is one, and for Up, Down and the wheel. A decimal comma is taken as a point. It emits
 * "emptied" when the user has deleted its number, and presses Enter or leaves. */
#define SW_TYPE_NUMBER_ENTRY (sw_number_entry_get_type ())
G_DECLARE_FINAL_TYPE (SwNumberEntry, sw_number_entry, SW, NUMBER_ENTRY, GtkEntry)

/* Stepping stays between `min` and `max`, unless they are equal. */
GtkWidget *sw_number_entry_new (gboolean whole, double step, double min, double max);

/* Emits nothing, and leaves text that is being typed alone. SW_ABSENT empties the field. */
void sw_number_entry_show (SwNumberEntry *self, double number);
