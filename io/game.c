#include "io/game.h"

#include "io/disk/path.h"
#include "io/stage-copy.h"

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

typedef struct
{
  SwGameSetup setup; /* its strings are interned */
  char *stage_path;
  char *copy; /* that is played instead, or NULL */
  char *output;
} Match;

static void
match_free (gpointer data)
{
  Match *match = data;

  g_free (match->stage_path);
  g_free (match->copy);
  g_free (match->output);
  g_free (match);
}

static gboolean
play (Match *match, const char *folder, GError **error)
{
  g_auto (GStrv) command
      = sw_game_make_command (&match->setup, match->copy ? match->copy : match->stage_path, error);
  g_autoptr (GSubprocessLauncher) launcher
      = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);

  g_subprocess_launcher_set_cwd (launcher, folder);

  g_autoptr (GSubprocess) game
      = command ? g_subprocess_launcher_spawnv (launcher, (const char *const *)command, error)
                : NULL;
  g_autoptr (GBytes) out = NULL, err = NULL;

  if (!game || !g_subprocess_communicate (game, NULL, NULL, &out, &err, error))
    return FALSE;

  /* GLib cannot merge the two streams on Windows. */
  g_autofree char *first = decode_tail (out), *second = decode_tail (err);
  match->output = g_strconcat (first, second, NULL);
  return g_spawn_check_wait_status (g_subprocess_get_status (game), error);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Match *match = data;
  g_autofree char *folder = g_path_get_dirname (match->setup.program);
  g_autofree char *stages = locate_stages (folder);
  GError *error = NULL;

  if (sw_stage_copy_into_game (match->stage_path, match->setup.engine, folder, stages, &match->copy,
                               &error))
    play (match, folder, &error);
  if (match->copy)
    sw_stage_copy_remove (match->copy);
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
  Match match = { { setup->engine, g_intern_string (setup->program),
                    g_intern_string (setup->launcher), g_intern_string (setup->character) },
                  g_strdup (stage_path) };

  g_task_set_task_data (task, g_memdup2 (&match, sizeof match), match_free);
  g_task_run_in_thread (task, run_in_thread);
}

gboolean
sw_game_run_finish (GAsyncResult *result, char **output, GError **error)
{
  *output = g_strdup (((Match *)g_task_get_task_data (G_TASK (result)))->output);
  return g_task_propagate_boolean (G_TASK (result), error);
}
