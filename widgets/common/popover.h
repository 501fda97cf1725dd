#pragma once

#include <gtk/gtk.h>

/* A popover for one use: it is destroyed soon after it closes. */
GtkWidget *sw_popover_new (GtkWidget *relative_to);
