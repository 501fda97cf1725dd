#pragma once

#include "model/stage/stage.h"

/* Like sw_text_file_load(), but fails with SW_TEXT_ERROR_KIND on a file that is no stage. */
SwText *sw_stage_file_load (const char *path, GError **error);

/* Finds `spr`, even where the stage's engine would not, with an error that names its line. */
char *sw_stage_file_find_sprites (const char *stage_path, const SwStage *stage, GError **error);

typedef struct
{
  SwEngine engine;
  char *reason;        /* whole sentences that name the engine */
  gboolean is_chosen;  /* by the user */
  gboolean is_default; /* nothing speaks for either engine */
} SwEngineChoice;

/* The engine that the user chose for this file; or else that of the game which it is installed in;
 * or else the one that its text asks for. `path` may be NULL. */
SwEngineChoice sw_stage_file_choose_engine (const char *path, const SwText *text);

/* Takes the user's choice, and remembers it unless it is what would be taken anyway. */
SwEngineChoice sw_stage_file_set_engine (const char *path, const SwText *text, SwEngine engine);

void sw_engine_choice_clear (SwEngineChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwEngineChoice, sw_engine_choice_clear)
