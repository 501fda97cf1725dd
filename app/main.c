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

int
main (int argc, char **argv)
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
