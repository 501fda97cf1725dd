#pragma once

#include <gtk/gtk.h>

/* Bars across the top of a window. Any widget in the window can post one. */

/* The box that holds them, to be packed into `window`. */
GtkWidget *sw_notices_new (GtkWindow *window);

/* Replaces the notice of the same `topic`. Closing it or any response removes it; add buttons to
 * the bar, and connect to "response". */
GtkInfoBar *sw_notice_post (GtkWidget *from, const char *topic, GtkMessageType type,
                            const char *text);
void sw_notice_withdraw (GtkWidget *from, const char *topic);

/* Posts under the topic "error". Cancelling is no error. */
GtkInfoBar *sw_notice_post_error (GtkWidget *from, const GError *error);
