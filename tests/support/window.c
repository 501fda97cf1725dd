#include "tests/support/window.h"

#include <gdk/gdkx.h>
#include <math.h>

#include "app/application.h"
#include "app/installation.h"

#define FRAME_MS 20

static GtkApplication *application;

/* With -terminate the server goes when this process does, however that ends. */
static void
start_server (void)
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
}

void
test_window_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  test_init (argc, argv);

  /* GIO leaks its tables if a file chooser is the first to ask for these. */
  g_content_type_get_mime_dirs ();
  start_server ();
  sw_installation_init (g_getenv ("SW_PROGRAM"));
  application = sw_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
}

void
test_settle (void)
{
  /* GDK holds motion back until the next frame, and what that changes is drawn in the one after. */
  for (int frame = 0; frame < 3; frame++)
    {
      gboolean passed = FALSE;

      gdk_display_sync (gdk_display_get_default ());
      g_timeout_add_once (FRAME_MS, set_flag, &passed);
      while (!passed)
        g_main_context_iteration (NULL, TRUE);
      for (int i = 0; i < 50 && g_main_context_iteration (NULL, FALSE); i++)
        continue;
    }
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
  test_settle ();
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
  test_wait_until (gtk_widget_get_mapped (window)
                   && gdk_window_is_viewable (gtk_widget_get_window (window)));
  test_settle ();
  test_xdotool ("windowfocus %lu", gdk_x11_window_get_xid (gtk_widget_get_window (window)));
  test_wait_until (gtk_window_is_active (window));
}

SwWindow *
test_window_open (const char *path)
{
  SwWindow *window = sw_window_new (application);

  if (path)
    g_assert_true (sw_application_open (window, path) == window);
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

static void
search_widget (GtkWidget *widget, gpointer data)
{
  Search *search = data;

  if (search->found || !gtk_widget_get_mapped (widget))
    return;
  if (!GTK_IS_LABEL (widget)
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
  test_xdotool ("mousemove %d %d", x, y);
}

void
test_click_at (GtkWidget *widget, SwPoint point)
{
  test_move_to (widget, point);
  test_xdotool ("click 1");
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
  test_xdotool ("mousedown 1");
  test_move_to (widget, (SwPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 });
  test_move_to (widget, to);
}

void
test_drag (GtkWidget *widget, SwPoint from, SwPoint to)
{
  test_start_drag (widget, from, to);
  test_xdotool ("mouseup 1");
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
