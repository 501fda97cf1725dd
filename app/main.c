#include <glib/gi18n.h>
#include <locale.h>

#include "app/commands/commands.h"

int
main (int argc, char **argv)
{
  const SwCommand *command = sw_commands_find (argv[1]);

  (void)setlocale (LC_ALL, "");
  if (!command)
    {
      g_autofree char *commands = sw_commands_describe ();

      g_printerr ("%s\n", commands);
      return SW_EXIT_FAILURE;
    }

  g_auto (GStrv) words = g_strdupv (argv + 1);
  return (int)command->run (command, &words);
}
