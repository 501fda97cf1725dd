#include "io/game.h"

#include <glib/gi18n.h>

#include "io/disk/path.h"

/* The cause of a failure is at the end of what a game prints. */
#define MAX_OUTPUT (64 << 10)

static char *
locate_stages (const char *game_folder)
{
  char *found = sw_path_find (game_folder, "stages");

  return found ? found : g_build_filename (game_folder, "stages", NULL);
}

GStrv
sw_game_make_command (const SwGameSetup *setup, const char *stage_path, GError **error)
{
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_autofree char *launcher = g_strstrip (g_strdup (setup->launcher));
  g_auto (GStrv) launcher_words = NULL;

  if (*launcher && !g_shell_parse_argv (launcher, NULL, &launcher_words, error))
    return NULL;
  if (launcher_words)
    g_strv_builder_addv (command, (const char **)launcher_words);

  g_autofree char *folder = g_path_get_dirname (setup->program);
  /* M.U.G.E.N puts "stages/" before whatever it is given, even before a whole path. */
  gboolean is_mugen = setup->engine == SW_ENGINE_MUGEN;
  g_autofree char *stages = is_mugen ? locate_stages (folder) : NULL;
  g_autofree char *relative = sw_path_get_relative (is_mugen ? stages : folder, stage_path);

  if (is_mugen && g_path_is_absolute (relative))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _("M.U.G.E.N cannot open a stage that is on another drive. Save the "
                              "stage in the game’s “stages” folder."));
      return NULL;
    }

  /* A leading dash would make the stage an option. */
  g_autofree char *stage = g_strconcat (relative[0] == '-' ? "./" : "", relative, NULL);

  g_strv_builder_add_many (command, setup->program, setup->character, setup->character, "-s", stage,
                           NULL);
  return g_strv_builder_end (command);
}

static char *
decode_tail (GBytes *printed)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (printed, &length);
  gsize kept = MIN (length, MAX_OUTPUT);

  return kept > 0 ? g_utf8_make_valid (text + length - kept, (gssize)kept) : g_strdup ("");
}

static void
ended_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  GSubprocess *game = G_SUBPROCESS (source);
  g_autoptr (GTask) task = data;
  g_autoptr (GBytes) printed = NULL;
  GError *error = NULL;

  if (g_subprocess_communicate_finish (game, result, &printed, NULL, &error))
    {
      g_task_set_task_data (task, decode_tail (printed), g_free);
      g_spawn_check_wait_status (g_subprocess_get_status (game), &error);
    }
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
sw_game_run_async (const SwGameSetup *setup, const char *stage_path, GAsyncReadyCallback callback,
                   gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *folder = g_path_get_dirname (setup->program);
  GError *error = NULL;
  g_auto (GStrv) command = sw_game_make_command (setup, stage_path, &error);

  g_subprocess_launcher_set_cwd (launcher, folder);

  g_autoptr (GSubprocess) game
      = command ? g_subprocess_launcher_spawnv (launcher, (const char *const *)command, &error)
                : NULL;
  if (game)
    g_subprocess_communicate_async (game, NULL, NULL, ended_cb, g_steal_pointer (&task));
  else
    g_task_return_error (task, error);
}

gboolean
sw_game_run_finish (GAsyncResult *result, char **output, GError **error)
{
  *output = g_strdup (g_task_get_task_data (G_TASK (result)));
  return g_task_propagate_boolean (G_TASK (result), error);
}
