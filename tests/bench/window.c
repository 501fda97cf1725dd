/* window STAGE plays, scrubs and drags a stage in the real window, on an X server of its own, and
 * prints what that costs as rows of a table. Processor time is measured, so other programs running
 * at the same time change little but the frame rate. */

#include <time.h>

#include "app/stage/stage-page.h"
#include "tests/support/window.h"

#define SECONDS 3
#define N_MOVES 180
#define FAR_TICK 36000

static struct
{
  gint64 began;
  double processor, woke, longest;
  guint n_frames;
} meter;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Between two polls the window answers nothing. */
static int
poll_and_time (GPollFD *fds, guint n_fds, int timeout)
{
  meter.longest = MAX (meter.longest, read_clock (CLOCK_THREAD_CPUTIME_ID) - meter.woke);

  int result = g_poll (fds, n_fds, timeout);
  meter.woke = read_clock (CLOCK_THREAD_CPUTIME_ID);
  return result;
}

static gboolean
count_frame_cb (void)
{
  meter.n_frames++;
  return GDK_EVENT_PROPAGATE;
}

static void
start (void)
{
  meter.began = g_get_monotonic_time ();
  meter.processor = read_clock (CLOCK_PROCESS_CPUTIME_ID);
  meter.woke = read_clock (CLOCK_THREAD_CPUTIME_ID);
  meter.longest = 0;
  meter.n_frames = 0;
}

static void
report (const char *activity)
{
  double used = read_clock (CLOCK_PROCESS_CPUTIME_ID) - meter.processor;
  double seconds = (double)(g_get_monotonic_time () - meter.began) / G_TIME_SPAN_SECOND;

  g_print ("| %s | %.0f | %.1f | %.1f | %.1f%% |\n", activity, meter.n_frames / seconds,
           meter.n_frames > 0 ? used / meter.n_frames : 0, meter.longest, used / seconds / 10);
}

static void
wait_a_while (void)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);

  g_timeout_add_once (SECONDS * 1000, (GSourceOnceFunc)g_main_loop_quit, loop);
  g_main_loop_run (loop);
}

static gboolean
scrub_cb (GtkWidget *canvas, GdkFrameClock *frames, gpointer clock)
{
  sw_clock_seek (clock, g_random_int_range (0, FAR_TICK));
  return G_SOURCE_CONTINUE;
}

static void
time_drag (GtkWidget *canvas, SwDocument *document)
{
  SwPoint middle = { gtk_widget_get_allocated_width (canvas) / 2.0,
                     gtk_widget_get_allocated_height (canvas) / 2.0 };
  g_autoptr (GString) moves = g_string_new (NULL);

  for (int i = 0; i < N_MOVES; i++)
    g_string_append (moves, "mousemove_relative 1 0 sleep 0.016 ");
  test_start_drag (canvas, middle, (SwPoint){ middle.x + 10, middle.y });
  start ();
  test_xdotool ("%smouseup 1", moves->str);
  report (sw_document_is_modified (document) ? "Dragging a layer" : "Dragging, with no layer");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_return_val_if_fail (argc == 2, EXIT_FAILURE);

  SwWindow *window = test_window_open (argv[1]);
  const SwStagePanes *panes = sw_stage_page_get_panes (SW_STAGE_PAGE (sw_window_get_page (window)));
  SwClock *clock = sw_stage_editor_get_clock (panes->editor);
  GtkWidget *canvas = GTK_WIDGET (panes->canvas);

  g_main_context_set_poll_func (NULL, poll_and_time);
  g_signal_connect (canvas, "draw", G_CALLBACK (count_frame_cb), NULL);
  start ();
  sw_clock_set_playing (clock, TRUE);
  wait_a_while ();
  report ("Playing, just after opening");

  start ();
  wait_a_while ();
  report ("Playing");
  sw_clock_set_playing (clock, FALSE);

  guint scrubbing = gtk_widget_add_tick_callback (canvas, scrub_cb, clock, NULL);
  start ();
  wait_a_while ();
  report ("Scrubbing at random");
  gtk_widget_remove_tick_callback (canvas, scrubbing);

  time_drag (canvas, test_window_get_document (window));
  wait_a_while ();
  start ();
  wait_a_while ();
  report ("Paused");
  test_window_close (window);
  return EXIT_SUCCESS;
}
