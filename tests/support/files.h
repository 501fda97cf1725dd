#pragma once

#include "io/files/open-file.h"

/* Runs the main loop until the condition holds, and fails after a long time. */
#define test_loop_until(condition)                                                                 \
  for (gint64 deadline = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND; !(condition);          \
       test_loop_once ())                                                                          \
  g_assert_cmpint (g_get_monotonic_time (), <, deadline)
void test_loop_once (void);

/* Saves, and waits for the answer. */
gboolean test_save (gpointer open_file, const char *path, GError **error);

/* Drops the reference and ends the background work, so that the next test starts without any. */
void test_close_file (SwOpenFile *file);

/* Whoever holds them. */
guint test_count_drafts (void);
