#pragma once

#include <gtk/gtk.h>

/* Pops `content` up beside a widget, and destroys it soon after the popover closes. Returns the
 * popover, which is the same each time for one widget. */
GtkWidget *sw_popover_show (GtkWidget *relative_to, GtkWidget *content);

/* Closes the popover that `widget` is in. */
void sw_popover_close (GtkWidget *widget);
