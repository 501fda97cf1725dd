#pragma once

#include <gtk/gtk.h>

/* These run the system's file dialog, and return a path or NULL. `suffixes` is a list such as
 * "def ini", matched in any letter case; `near` is a file whose folder it starts in, or NULL. */

char *sw_choose_file (GtkWidget *from, const char *title, const char *kind, const char *suffixes,
                      const char *near);

char *sw_choose_folder (GtkWidget *from, const char *title, const char *near);

/* The caller owns the list and its paths. */
GSList *sw_choose_files (GtkWidget *from, const char *title, const char *kind, const char *suffixes,
                         const char *near);

/* Adds the suffix of `name` if the user leaves it out, and asks before overwriting. */
char *sw_choose_new_file (GtkWidget *from, const char *title, const char *name, const char *near);
