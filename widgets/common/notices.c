#include "widgets/common/notices.h"

#include <glib/gi18n.h>

#include "model/text/error.h"
#include "widgets/common/controls.h"
#include "widgets/common/encoding-menu.h"

#define SW_TYPE_NOTICES (sw_notices_get_type ())
G_DECLARE_FINAL_TYPE (SwNotices, sw_notices, SW, NOTICES, GtkBox)

struct _SwNotices
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (SwNotices, sw_notices, GTK_TYPE_BOX)

static void
sw_notices_class_init (SwNoticesClass *class)
{
}

static void
sw_notices_init (SwNotices *self)
{
}

GtkWidget *
sw_notices_new (void)
{
  return g_object_new (SW_TYPE_NOTICES, "orientation", GTK_ORIENTATION_VERTICAL, "visible", TRUE,
                       NULL);
}

static void
search_box (GtkWidget *widget, gpointer data)
{
  GtkContainer **found = data;

  if (SW_IS_NOTICES (widget))
    *found = GTK_CONTAINER (widget);
  else if (!*found && GTK_IS_CONTAINER (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), search_box, found);
}

static GtkContainer *
find_box (GtkWidget *from)
{
  GtkWidget *top = gtk_widget_get_toplevel (from);
  GtkContainer *box = NULL;

  /* A dialog's notices go to the window that it belongs to. */
  for (; !box && GTK_IS_WINDOW (top);
       top = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (top))))
    search_box (top, &box);
  return box;
}

static void
remove_if_about (GtkWidget *bar, gpointer topic)
{
  if (g_str_equal (gtk_widget_get_name (bar), topic))
    gtk_widget_destroy (bar);
}

void
sw_notice_withdraw (GtkWidget *from, const char *topic)
{
  if (find_box (from))
    gtk_container_foreach (find_box (from), remove_if_about, (gpointer)topic);
}

GtkInfoBar *
sw_notice_post (GtkWidget *from, const char *topic, GtkMessageType type, const char *text)
{
  g_return_val_if_fail (find_box (from) != NULL, NULL);

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkInfoBar *bar = g_object_new (GTK_TYPE_INFO_BAR, "name", topic, "message-type", type,
                                  "show-close-button", TRUE, "visible", TRUE, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "xalign", 0.0f, "visible", TRUE, NULL);

  sw_notice_withdraw (from, topic);
  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_content_area (bar)), label);
  g_signal_connect_after (bar, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_container_add (find_box (from), GTK_WIDGET (bar));
  return bar;
}

GtkWidget *
sw_notice_add_button (GtkInfoBar *bar, const char *label, const char *tooltip, int response)
{
  GtkWidget *button = gtk_info_bar_add_button (bar, label, response);

  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_widget_set_focus_on_click (button, FALSE);
  return button;
}

static void
utf8_response_cb (GtkWidget *bar, int response)
{
  GActionGroup *actions = gtk_widget_get_action_group (bar, "page");

  if (response == GTK_RESPONSE_ACCEPT && actions)
    g_action_group_activate_action (actions, SW_ACTION_CONVERT_TO_UTF8, NULL);
}

GtkInfoBar *
sw_notice_post_error (GtkWidget *from, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return NULL;

  GtkInfoBar *bar = sw_notice_post (from, "error", GTK_MESSAGE_ERROR, error->message);
  if (bar && g_error_matches (error, SW_TEXT_ERROR, SW_TEXT_ERROR_CHARSET))
    {
      sw_notice_add_button (bar, _("Convert to UTF-8"),
                            _("UTF-8 holds every character. Convert the file, then type it again"),
                            GTK_RESPONSE_ACCEPT);
      g_signal_connect (bar, "response", G_CALLBACK (utf8_response_cb), NULL);
    }
  return bar;
}
