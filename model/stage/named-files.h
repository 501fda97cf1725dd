#pragma once

#include "model/stage/stage.h"

/* The other files that a stage names. Paths stay the DEF's own bytes, as the engines open those
 * whatever encoding we show. */

typedef enum
{
  SW_FILE_SPRITES,
  SW_FILE_MUSIC,
  SW_FILE_MODEL, /* or the picture that lights it */
  SW_FILE_VIDEO,
  SW_FILE_ROUND,
  SW_FILE_CHARACTER,
  SW_N_FILE_ROLES,
} SwFileRole;

typedef struct
{
  SwFileRole role;
  const SwLine *line;
  guint number;
  gboolean is_translation; /* it is read only by a game in another language than English */
} SwNamedFile;

/* Whether the key is for a file in either engine. It knows numbered keys, which have no rows. */
gboolean sw_key_names_file (SwSectionKind kind, SwSlice key, SwFileRole *role);

/* Of SwNamedFile: each line from which the stage's engine takes a path, in order. */
GArray *sw_stage_list_named_files (const SwStage *stage);

/* Of SwSlice: the paths that the engine makes of the line's value, with their quotes. In Ikemen GO
 * commas part the tracks of music, and a # starts a comment. */
GArray *sw_named_file_split (const SwNamedFile *file, SwEngine engine);

/* The path in `spr`, without quotes. It is empty if there is none. */
SwSlice sw_stage_get_sprites_path (const SwStage *stage);
