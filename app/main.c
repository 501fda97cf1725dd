#include "app/application.h"
#include "app/commands/commands.h"
#include "app/installation.h"

int
main (int argc, char **argv)
{
  const SwCommand *command = sw_commands_find (argv[1]);

  sw_installation_init (argv[0]);
  if (command)
    {
      g_auto (GStrv) words = g_strdupv (argv + 1);

      return (int)command->run (command, &words);
    }

  g_autoptr (GtkApplication) application = sw_application_new ();
  /* GApplication gives 1 for bad usage. */
  return g_application_run (G_APPLICATION (application), argc, argv) == 0 ? SW_EXIT_SUCCESS
                                                                          : SW_EXIT_FAILURE;
}
