#include "app/progress-notice.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"

#define REFRESH_MS 200

struct SwProgressNotice
{
  GtkWidget *owner;
  char *label;
  SwTask *task;
  guint timeout;
  gboolean is_posted;
  GtkWidget *toast; /* weak */
  GtkProgressBar *progress;
};

/* As a toast, so that the canvas stays where it is while editing goes on. */
static void
post (SwProgressNotice *self)
{
  GtkWidget *toast = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  GtkWidget *cancel
      = g_object_new (GTK_TYPE_BUTTON, "label", _("Cancel"), "focus-on-click", FALSE, NULL);

  self->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_container_add (GTK_CONTAINER (toast), gtk_label_new (self->label));
  gtk_container_add (GTK_CONTAINER (toast), GTK_WIDGET (self->progress));
  gtk_container_add (GTK_CONTAINER (toast), cancel);
  gtk_widget_show_all (toast);
  sw_toast_add (self->owner, toast);
  sw_signal_follow (cancel, "clicked", sw_task_cancel, self->task);
  g_set_weak_pointer (&self->toast, toast);
  self->is_posted = TRUE;
}

static gboolean
refresh_cb (gpointer data)
{
  SwProgressNotice *self = data;
  double fraction = sw_task_get_fraction (self->task);

  if (!self->is_posted && gtk_widget_get_realized (self->owner))
    post (self);
  if (self->toast && fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else if (self->toast)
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
  GtkWidget *toast = self->toast;

  g_source_remove (self->timeout);
  g_clear_weak_pointer (&self->toast);
  if (toast)
    gtk_widget_destroy (toast);
  g_object_unref (self->task);
  g_object_unref (self->owner);
  g_free (self->label);
  g_free (self);
}
