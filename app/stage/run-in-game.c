#include "app/stage/run-in-game.h"

#include <glib/gi18n.h>

#include "app/saving.h"
#include "app/stage/game-dialog.h"
#include "io/files/open-stage.h"
#include "io/game.h"

static SwEngine
get_engine (SwPage *page)
{
  return sw_stage_editor_get_engine (sw_open_stage_get_editor (sw_page_get_file (page)));
}

static void
set_up (gpointer page, int unused)
{
  sw_game_dialog_run (page, get_engine (page));
}

static void
ended_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (SwPage) page = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;

  if (!sw_game_run_finish (result, &output, &error) && gtk_widget_get_realized (GTK_WIDGET (page)))
    sw_game_dialog_show_failure (GTK_WIDGET (page), error, output);
  g_application_release (g_application_get_default ());
}

static gboolean
is_set_up (GSettings *settings)
{
  g_autofree char *program = g_settings_get_string (settings, "program");

  return g_file_test (program, G_FILE_TEST_IS_REGULAR);
}

static gboolean
needs_saving (SwPage *page)
{
  return !sw_page_get_path (page) || sw_document_is_modified (sw_page_get_document (page));
}

static void
start_game (SwPage *page)
{
  g_autoptr (GSettings) settings = sw_game_settings_new (get_engine (page));
  g_autofree char *program = g_settings_get_string (settings, "program");
  g_autofree char *launcher = g_settings_get_string (settings, "launcher");
  g_autofree char *character = g_settings_get_string (settings, "character");

  /* Quitting would close the game's output, and that can end the match. */
  g_application_hold (g_application_get_default ());
  sw_game_run_async (&(SwGameSetup){ get_engine (page), program, launcher, character },
                     sw_page_get_path (page), ended_cb, g_object_ref (page));
}

static void
run (gpointer page, int unused)
{
  g_autoptr (GSettings) settings = sw_game_settings_new (get_engine (page));

  if (!is_set_up (settings) && !sw_game_dialog_run (page, get_engine (page)))
    return;
  if (needs_saving (page))
    sw_saving_save (page, start_game);
  else
    start_game (page);
}

void
sw_run_in_game_attach (SwPage *page)
{
  static const SwActionEntry actions[] = {
    { "run-in-game", N_("Run in Game"), "F5", run },
    { "set-up-game", N_("Set Up the Game…"), NULL, set_up },
  };

  sw_action_set_add (sw_page_get_actions (page), _("Stage"), actions, G_N_ELEMENTS (actions),
                     page);
}

GtkWidget *
sw_run_in_game_make_button (SwPage *page)
{
  GtkWidget *button = sw_action_set_make_button (sw_page_get_actions (page), "run-in-game",
                                                 "media-playback-start-symbolic");

  /* Translators: a short label for the button that runs the stage in the game. */
  g_object_set (button, "label", _("Run"), "always-show-image", TRUE, "relief", GTK_RELIEF_NORMAL,
                NULL);
  return button;
}
