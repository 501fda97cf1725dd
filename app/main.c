#include <errno.h>
#include <stdio.h>

#include "app/application.h"
#include "app/commands/commands.h"
#include "app/installation.h"

static SwExit
run_command (const SwCommand *command, char **arguments)
{
  g_auto (GStrv) words = g_strdupv (arguments);
  SwExit status = command->run (command, &words);

  /* A result that went to a full disk must not pass for a whole one. */
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  sw_print_message ("%s: %s", g_get_prgname (), g_strerror (errno));
  return SW_EXIT_FAILURE;
}

static int
run (int argc, char **argv)
{
  const SwCommand *command = sw_commands_find (argv[1]);

  sw_installation_init (argv[0]);
  if (command)
    return (int)run_command (command, argv + 1);

  g_autoptr (GtkApplication) application = sw_application_new ();
  /* GApplication gives 1 for bad usage. */
  return g_application_run (G_APPLICATION (application), argc, argv) == 0 ? SW_EXIT_SUCCESS
                                                                          : SW_EXIT_FAILURE;
}

#ifdef G_OS_WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

/* Windows shells leave wildcards to the program. This has the C library expand them. */
int _dowildcard = -1;

static UINT shells_code_page;

/* The console outlives the program. */
static void
restore_console (void)
{
  (void)fflush (NULL);
  SetConsoleOutputCP (shells_code_page);
}

static BOOL WINAPI
interrupted_cb (DWORD event)
{
  SetConsoleOutputCP (shells_code_page);
  return FALSE;
}

static void
print_result (const char *text)
{
  (void)fputs (text, stdout);
}

static void
print_message (const char *text)
{
  (void)fputs (text, stderr);
}

int wmain (int argc, wchar_t **wide_argv);

/* Arguments and output are UTF-8, and lines end in LF, as on other systems. */
int
wmain (int argc, wchar_t **wide_argv)
{
  g_auto (GStrv) argv = g_new0 (char *, argc + 1);

  for (int i = 0; i < argc; i++)
    if (!(argv[i] = g_utf16_to_utf8 (wide_argv[i], -1, NULL, NULL, NULL)))
      {
        sw_print_message ("stagewright: %s", g_strerror (EILSEQ));
        return SW_EXIT_FAILURE;
      }
  _setmode (_fileno (stdout), O_BINARY);
  _setmode (_fileno (stderr), O_BINARY);
  g_set_print_handler (print_result);
  g_set_printerr_handler (print_message);
  shells_code_page = GetConsoleOutputCP ();
  SetConsoleCtrlHandler (interrupted_cb, TRUE);
  SetConsoleOutputCP (CP_UTF8);
  atexit (restore_console);
  return run (argc, argv);
}

#else

int
main (int argc, char **argv)
{
  return run (argc, argv);
}

#endif
