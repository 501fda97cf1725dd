#pragma once

#include "model/stage-editor/camera/character.h"

/* Reads a character's DEF with the files that it names, or its SFF. An SFF that has no DEF is taken
 * to be for a screen `screen_width` wide. Any thread may call it. */
SwCharacter *sw_character_file_load (const char *path, int screen_width, GError **error);

/* Whether `path` is an SFF, and no character's DEF beside it names it. */
gboolean sw_character_file_is_bare (const char *path);
