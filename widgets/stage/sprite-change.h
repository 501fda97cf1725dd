#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/stage-editor.h"

/* Does as much of a change as it can, in an open transaction, and gives each failure to
 * sw_failures_take(). It may be run twice. */
typedef void (*SwSpriteChange) (SwStageEditor *editor, gpointer data, GPtrArray *failures);

/* An empty array that owns GErrors. */
GPtrArray *sw_failures_new (void);

/* Moves the error, if there is one, into the array. */
void sw_failures_take (GPtrArray *failures, GError **error);

/* Makes a change as one undo step. If a sprite needs a newer SFF it asks first, and what failed is
 * posted as one notice, after `earlier` failures, which may be NULL. */
void sw_sprite_change_run (GtkWidget *from, SwStageEditor *editor, const char *label,
                           SwSpriteChange change, gpointer data, GPtrArray *earlier);

/* A line for each of the first few. */
char *sw_failures_describe (GPtrArray *failures);
