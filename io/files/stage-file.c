#include "io/files/stage-file.h"

#include <glib/gi18n.h>

#include "io/disk/replacement.h"
#include "io/files/choices.h"
#include "io/files/find-files.h"
#include "io/files/text-file.h"
#include "model/stage/recognise.h"

#define ENGINE_KEY "engine"

SwText *
sw_stage_file_load (const char *path, GError **error)
{
  g_autoptr (SwText) text = sw_text_file_load (path, error);

  if (text && !sw_text_check_stage (text, error))
    {
      sw_file_prefix_error (error, path);
      return NULL;
    }
  return g_steal_pointer (&text);
}

char *
sw_stage_file_find_sprites (const char *stage_path, const SwStage *stage, GError **error)
{
  g_autofree char *typed = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");
  g_autofree char *shown = g_filename_display_name (stage_path);
  char *found = sw_file_find_sprites (stage_path, stage->text, stage->engine,
                                      sw_stage_get_sprites_path (stage));

  if (found)
    sw_file_pair_recover (stage_path, found);
  if (!typed)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("%s: The stage names no sprite file"),
                 shown);
  else if (!found)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _("%s:%d: The sprite file “%s” was not found"), shown,
                 sw_text_get_key_line (stage->text, stage->sections[SW_SECTION_BG_DEF]->id, "spr")
                     + 1,
                 typed);
  return found;
}

static SwEngineChoice
choose_by_text (const SwText *text)
{
  const SwLine *line = sw_text_find_ikemen_line (text);

  if (!line)
    return (SwEngineChoice){ SW_ENGINE_MUGEN,
                             g_strdup (_("The engine is M.U.G.E.N, because neither the "
                                          "stage’s folder nor its text points to Ikemen GO.")),
                             .is_default = TRUE };

  g_autofree char *shown = sw_text_decode (text, line->content);

  return (SwEngineChoice){
    SW_ENGINE_IKEMEN,
    /* Translators: %s is a line of the file. */
    g_strdup_printf (_("The engine is Ikemen GO, because only it knows the line “%s”."), shown)
  };
}

static SwEngineChoice
choose_unasked (const char *path, const SwText *text)
{
  g_auto (SwGameFolder) game = path ? sw_game_folder_find (path) : (SwGameFolder){ NULL };
  SwEngine engine = game.signs[SW_ENGINE_IKEMEN] ? SW_ENGINE_IKEMEN : SW_ENGINE_MUGEN;

  if (!game.signs[SW_ENGINE_MUGEN] == !game.signs[SW_ENGINE_IKEMEN])
    return choose_by_text (text);

  g_autofree char *name = g_filename_display_basename (game.folder);

  return (SwEngineChoice){
    engine,
    /* Translators: a game engine, the name of a folder, and a file in it. */
    g_strdup_printf (_("The engine is %s, because the stage is installed in the game “%s”, "
                        "which has “%s”."),
                     sw_engine_get_name (engine), name, game.signs[engine])
  };
}

static SwEngineChoice
describe_users_choice (SwEngine engine)
{
  char *reason = g_strdup_printf (_("The engine is %s, because you chose it for this file."),
                                  sw_engine_get_name (engine));

  return (SwEngineChoice){ engine, reason, .is_chosen = TRUE };
}

SwEngineChoice
sw_stage_file_choose_engine (const char *path, const SwText *text)
{
  g_autofree char *id = path ? sw_choices_get (path, ENGINE_KEY) : NULL;
  SwEngine engine;

  return id && sw_engine_from_id (id, &engine) ? describe_users_choice (engine)
                                               : choose_unasked (path, text);
}

SwEngineChoice
sw_stage_file_set_engine (const char *path, const SwText *text, SwEngine engine)
{
  SwEngineChoice choice = choose_unasked (path, text);

  if (choice.engine != engine)
    {
      sw_engine_choice_clear (&choice);
      choice = describe_users_choice (engine);
    }
  if (path)
    sw_choices_set (path, ENGINE_KEY, choice.is_chosen ? sw_engine_get_id (engine) : NULL);
  return choice;
}

void
sw_engine_choice_clear (SwEngineChoice *choice)
{
  g_clear_pointer (&choice->reason, g_free);
}
