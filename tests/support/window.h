#pragma once

#include "app/window.h"
#include "model/common/geometry.h"
#include "tests/support/documents.h"
#include "tests/support/scratch.h"

/* Window tests run the real window in their own process, on an X server of their own, and send it
 * real keys and pointer events with xdotool. Each call returns once the window has dealt with them.
 */

/* Call instead of test_init(). */
void test_window_init (int *argc, char ***argv);

/* A focused window on this file, or on the welcome page for NULL. */
SwWindow *test_window_open (const char *path);
void test_window_close (SwWindow *window);
SwDocument *test_window_get_document (SwWindow *window);
void test_focus_window (gpointer window);

/* Presses Ctrl+S, and returns what is then on disk. */
char *test_window_save (SwWindow *window);

/* The mapped widget below `root` with this accessible name, or such a toast. It must exist. */
GtkWidget *test_find (gpointer root, const char *name);
GtkWidget *test_try_find (gpointer root, const char *name);

/* Key names as xdotool has them, such as "Next ctrl+d". */
void test_press (const char *keys);
void test_type (const char *text);
void test_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Points are in the widget's pixels. */
void test_move_to (GtkWidget *widget, SwPoint point);
void test_click (GtkWidget *widget);
void test_click_at (GtkWidget *widget, SwPoint point);
void test_double_click (void); /* where the pointer is */
void test_drag (GtkWidget *widget, SwPoint from, SwPoint to);

/* The same with the button left down; release it with test_xdotool ("mouseup 1"). */
void test_start_drag (GtkWidget *widget, SwPoint from, SwPoint to);

/* Waits until the windows have dealt with every event and have drawn the result. */
void test_flush (void);

/* Also waits for all background work, so that a test can assert that nothing happened. What a timer
 * starts is not waited for: use test_wait_until() for that. */
void test_settle (void);

/* Runs the window until the condition holds, and fails after a long time. */
#define test_wait_until(condition)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    for (gint64 deadline = test_get_deadline (); !(condition);)                                    \
      test_iterate (deadline, #condition);                                                         \
    test_flush ();                                                                                 \
  }                                                                                                \
  G_STMT_END

gint64 test_get_deadline (void);
void test_iterate (gint64 deadline, const char *awaited);

/* 0xRRGGBB, as the widget draws it. */
guint32 test_get_pixel (GtkWidget *widget, SwPoint point);
