#include "app/commands/progress.h"

#include <glib.h>
#include <stdio.h>

#define ERASE_LINE "\r\033[K"

static gboolean
is_terminal (void)
{
  return g_log_writer_supports_color (fileno (stderr));
}

void
sw_progress_show (const char *label, double fraction)
{
  if (is_terminal ())
    g_printerr (ERASE_LINE "%s %d%%", label, (int)(fraction * 100));
}

void
sw_progress_clear (void)
{
  if (is_terminal ())
    g_printerr (ERASE_LINE);
}

static void
report (double fraction, gpointer label)
{
  sw_progress_show (label, fraction);
}

SwProgress
sw_progress_on_terminal (const char *label)
{
  return (SwProgress){ NULL, report, (gpointer)label };
}
