#include "app/progress-notice.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/common/notices.h"

#define REFRESH_MS 200

struct SwProgressNotice
{
  GtkWidget *owner;
  char *label;
  SwTask *task;
  guint timeout;
  gboolean is_posted;
  GtkInfoBar *bar; /* weak */
  GtkProgressBar *progress;
};

static void
post (SwProgressNotice *self)
{
  g_autofree char *topic = g_strdup_printf ("progress %p", (void *)self);
  GtkInfoBar *bar = sw_notice_post (self->owner, topic, GTK_MESSAGE_INFO, self->label);

  self->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE,
                                 "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_content_area (bar)),
                     GTK_WIDGET (self->progress));
  gtk_info_bar_set_show_close_button (bar, FALSE);
  gtk_info_bar_add_button (bar, _("Cancel"), GTK_RESPONSE_CANCEL);
  sw_signal_follow (bar, "response", sw_task_cancel, self->task);
  g_set_weak_pointer (&self->bar, bar);
  self->is_posted = TRUE;
}

static gboolean
refresh_cb (gpointer data)
{
  SwProgressNotice *self = data;
  double fraction = sw_task_get_fraction (self->task);

  if (!self->is_posted && gtk_widget_get_realized (self->owner))
    post (self);
  if (self->bar && fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else if (self->bar)
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

SwProgressNotice *
sw_progress_notice_new (GtkWidget *owner, const char *label, SwTask *task)
{
  SwProgressNotice *self = g_new (SwProgressNotice, 1);

  *self = (SwProgressNotice){ g_object_ref (owner), g_strdup (label), g_object_ref (task),
                              g_timeout_add (REFRESH_MS, refresh_cb, self) };
  return self;
}

void
sw_progress_notice_free (SwProgressNotice *self)
{
  GtkInfoBar *bar = self->bar;

  g_source_remove (self->timeout);
  g_clear_weak_pointer (&self->bar);
  if (bar)
    gtk_widget_destroy (GTK_WIDGET (bar));
  g_object_unref (self->task);
  g_object_unref (self->owner);
  g_free (self->label);
  g_free (self);
}
