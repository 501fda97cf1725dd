#include "tests/support/window.h"

#include <math.h>

#include "app/application.h"
#include "app/installation.h"
#include "model/common/task.h"

#define POLL_MS 20
#define PATIENCE (60 * G_TIME_SPAN_SECOND)

static GtkApplication *application;
static guint n_events;

static void
count_event (GdkEvent *event, gpointer unused)
{
  /* These never end while a stage plays or a key is held. */
  if (event->type != GDK_EXPOSE && event->type != GDK_KEY_PRESS && event->type != GDK_KEY_RELEASE)
    n_events++;
  gtk_main_do_event (event);
}

#ifdef G_OS_WIN32

#include <windows.h>

static void
prepare_display (void)
{
  static const char *const domains[] = { "GLib", "GLib-GIO", "GLib-GObject", "Gdk", "Gtk" };

  /* Under wine, GTK warns of the keyboard layout, and Pango of fonts that have no name. */
  g_log_set_always_fatal (G_LOG_LEVEL_ERROR);
  g_log_set_fatal_mask (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  for (guint i = 0; i < G_N_ELEMENTS (domains); i++)
    g_log_set_fatal_mask (domains[i], G_LOG_LEVEL_CRITICAL);
}

static void
use_button (gboolean press, gboolean release)
{
  mouse_event ((press ? MOUSEEVENTF_LEFTDOWN : 0) | (release ? MOUSEEVENTF_LEFTUP : 0), 0, 0, 0, 0);
  test_flush ();
}

#else

/* With -terminate the server goes when this process does, however that ends. */
static void
prepare_display (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) server = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error, "Xvfb",
      "-displayfd", "1", "-terminate", "-nolisten", "tcp", "-screen", "0", "1400x900x24", NULL);

  g_assert_no_error (error);

  g_autoptr (GDataInputStream) out
      = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_autofree char *number = g_data_input_stream_read_line (out, NULL, NULL, &error);
  g_autofree char *display = g_strconcat (":", number, NULL);

  g_assert_nonnull (number);
  g_setenv ("DISPLAY", display, TRUE);
  /* GIO leaks its tables if a file chooser is the first to ask for these. */
  g_content_type_get_mime_dirs ();
}

static void
use_button (gboolean press, gboolean release)
{
  test_xdotool ("%s 1", press && release ? "click" : press ? "mousedown" : "mouseup");
}

#endif

static void
set_double_click_time (int milliseconds)
{
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", milliseconds, NULL);
}

void
test_window_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  test_init (argc, argv);

  prepare_display ();
  sw_installation_init (g_getenv ("SW_PROGRAM"));
  application = sw_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  gdk_event_handler_set (count_event, NULL, NULL);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);

  /* Else the speed of the machine would decide whether two clicks are a double one. */
  set_double_click_time (0);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
}

gint64
test_get_deadline (void)
{
  return g_get_monotonic_time () + PATIENCE;
}

static gboolean
wake_cb (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

void
test_iterate (gint64 deadline, const char *awaited)
{
  /* Not every condition wakes the main loop: another process may write a file. */
  guint poll = g_timeout_add (POLL_MS, wake_cb, NULL);

  if (g_get_monotonic_time () > deadline)
    g_error ("Waited in vain for %s", awaited);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (poll);
}

static gboolean
is_on_screen (GtkWidget *window)
{
  return gtk_widget_get_mapped (window) && gdk_window_is_viewable (gtk_widget_get_window (window));
}

/* GDK holds motion, layout and drawing back until the next frame. */
static void
await_frame (GtkWidget *window, gint64 deadline)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (window));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (is_on_screen (window) && gdk_frame_clock_get_frame_counter (clock) == frame)
    test_iterate (deadline, "a frame");

  /* Then the idle work, for which a window that plays may never leave time. */
  while (gdk_frame_clock_get_frame_counter (clock) < frame + 3
         && g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
await_frames (gint64 deadline)
{
  g_autolist (GtkWidget) windows = gtk_window_list_toplevels ();
  gboolean is_any_shown = FALSE;

  for (GList *link = windows; link; link = link->next)
    g_object_ref (link->data);
  for (GList *link = windows; link; link = link->next)
    if (is_on_screen (link->data))
      {
        is_any_shown = TRUE;
        await_frame (link->data, deadline);
      }
  while (!is_any_shown && g_main_context_pending (NULL))
    test_iterate (deadline, "the idle work");
}

void
test_flush (void)
{
  gint64 deadline = test_get_deadline ();
  guint n_before;

  /* What one event does may bring more, as showing a window or moving the focus does. */
  do
    {
      n_before = n_events;
      gdk_display_sync (gdk_display_get_default ());
      await_frames (deadline);
      gdk_display_sync (gdk_display_get_default ());
      while (gdk_events_pending ())
        test_iterate (deadline, "the events");
    }
  while (n_events != n_before);
}

void
test_settle (void)
{
  test_flush ();
  while (sw_tasks_are_running ())
    test_wait_until (!sw_tasks_are_running ());
}

static void
finished_cb (GObject *process, GAsyncResult *result, gpointer finished)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  set_flag (finished);
}

static void
run_xdotool (const char *const *words)
{
  g_autoptr (GSubprocess) process = g_subprocess_newv (words, G_SUBPROCESS_FLAGS_NONE, NULL);
  gboolean finished = FALSE;

  g_assert_nonnull (process);
  g_subprocess_wait_check_async (process, NULL, finished_cb, &finished);
  while (!finished)
    g_main_context_iteration (NULL, TRUE);
  test_flush ();
}

void
test_xdotool (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *operands = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *command = g_strconcat ("xdotool ", operands, NULL);
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  run_xdotool ((const char *const *)words);
}

void
test_press (const char *keys)
{
  test_xdotool ("key %s", keys);
}

void
test_type (const char *text)
{
  run_xdotool ((const char *const[]){ "xdotool", "type", "--", text, NULL });
}

void
test_focus_window (gpointer window)
{
  test_wait_until (is_on_screen (window));
  gdk_window_focus (gtk_widget_get_window (window), GDK_CURRENT_TIME);
  test_wait_until (gtk_window_is_active (window));
}

SwWindow *
test_window_open (const char *path)
{
  SwWindow *window = sw_window_new (application);

  if (path)
    g_assert_true (sw_window_open (window, path) == window);
  gtk_window_present (GTK_WINDOW (window));
  test_focus_window (window);
  return window;
}

void
test_window_close (SwWindow *window)
{
  gtk_widget_destroy (GTK_WIDGET (window));
  test_settle ();
}

SwDocument *
test_window_get_document (SwWindow *window)
{
  return sw_page_get_document (sw_window_get_page (window));
}

char *
test_window_save (SwWindow *window)
{
  test_press ("ctrl+s");
  test_wait_until (!sw_document_is_modified (test_window_get_document (window)));
  return test_read_file (sw_page_get_path (sw_window_get_page (window)));
}

typedef struct
{
  const char *name;
  GtkWidget *found;
} Search;

/* Not by its role: GTK leaks the accessible objects of some other labels. */
static gboolean
is_toast (GtkWidget *widget)
{
  return gtk_style_context_has_class (gtk_widget_get_style_context (widget), "toast");
}

static void
search_widget (GtkWidget *widget, gpointer data)
{
  Search *search = data;

  if (search->found || !gtk_widget_get_mapped (widget))
    return;
  if ((!GTK_IS_LABEL (widget) || is_toast (widget))
      && g_strcmp0 (atk_object_get_name (gtk_widget_get_accessible (widget)), search->name) == 0)
    search->found = widget;
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), search_widget, search);
}

GtkWidget *
test_try_find (gpointer root, const char *name)
{
  Search search = { name };

  search_widget (root, &search);
  return search.found;
}

GtkWidget *
test_find (gpointer root, const char *name)
{
  GtkWidget *found = test_try_find (root, name);

  if (!found)
    g_error ("Nothing on the screen is called “%s”", name);
  return found;
}

void
test_move_to (GtkWidget *widget, SwPoint point)
{
  GtkWidget *top = gtk_widget_get_toplevel (widget);
  int x, y;

  gtk_widget_translate_coordinates (widget, top, (int)round (point.x), (int)round (point.y), &x,
                                    &y);
  gdk_window_get_root_coords (gtk_widget_get_window (top), x, y, &x, &y);
  gdk_device_warp (gdk_seat_get_pointer (gdk_display_get_default_seat (gdk_display_get_default ())),
                   gtk_widget_get_screen (top), x, y);
  test_flush ();
}

void
test_click_at (GtkWidget *widget, SwPoint point)
{
  test_move_to (widget, point);
  use_button (TRUE, TRUE);
}

void
test_double_click (void)
{
  set_double_click_time (PATIENCE / G_TIME_SPAN_MILLISECOND);
  test_xdotool ("click --repeat 2 --delay 10 1");
  set_double_click_time (0);
}

void
test_click (GtkWidget *widget)
{
  test_click_at (widget, (SwPoint){ gtk_widget_get_allocated_width (widget) / 2.0,
                                    gtk_widget_get_allocated_height (widget) / 2.0 });
}

void
test_start_drag (GtkWidget *widget, SwPoint from, SwPoint to)
{
  test_move_to (widget, from);
  use_button (TRUE, FALSE);
  test_move_to (widget, (SwPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 });
  test_move_to (widget, to);
}

void
test_drag (GtkWidget *widget, SwPoint from, SwPoint to)
{
  test_start_drag (widget, from, to);
  use_button (FALSE, TRUE);
}

guint32
test_get_pixel (GtkWidget *widget, SwPoint point)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create (surface);

  cairo_translate (cr, -floor (point.x), -floor (point.y));
  gtk_widget_draw (widget, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  guint32 pixel = *(guint32 *)cairo_image_surface_get_data (surface) & 0xffffff;
  cairo_surface_destroy (surface);
  return pixel;
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib abandons its first table of quarks on purpose once a large window outgrows it, and has no
 * frame there that leaks.txt could name. So what libraries allocate as they load is not counted. */
__attribute__ ((section (".preinit_array"), used)) static void (*before_libraries) (void)
    = __lsan_disable;
__attribute__ ((section (".init_array"), used)) static void (*after_libraries) (void)
    = __lsan_enable;
#endif
