#pragma once

#include <gtk/gtk.h>

/* Bars across the top of a window. Any widget in the window can post one. */

/* The box that holds them, to be packed into the window. */
GtkWidget *sw_notices_new (void);

/* Replaces the notice of the same `topic`. Closing it or any response removes it; add buttons to
 * the bar, and connect to "response". */
GtkInfoBar *sw_notice_post (GtkWidget *from, const char *topic, GtkMessageType type,
                            const char *text);
void sw_notice_withdraw (GtkWidget *from, const char *topic);

GtkWidget *sw_notice_add_button (GtkInfoBar *bar, const char *label, const char *tooltip,
                                 int response);

/* Posts under the topic "error". Cancelling is no error, and a character that the file's encoding
 * lacks comes with an offer of UTF-8. */
GtkInfoBar *sw_notice_post_error (GtkWidget *from, const GError *error);
