#pragma once

#include <gtk/gtk.h>

#include "model/common/task.h"

/* Shows how far a task is and offers Cancel, once the task has lasted long enough to be noticed. */
typedef struct SwProgressNotice SwProgressNotice;

SwProgressNotice *sw_progress_notice_new (GtkWidget *owner, const char *label, SwTask *task);
void sw_progress_notice_free (SwProgressNotice *self);
