#pragma once

#include "model/sprites/bank.h"
#include "model/stage/stage.h"

/* The rows of the layer list: settings, then layers from front to back around the players, then
 * controllers, actions and whatever the engine does not read. */

typedef enum
{
  SW_FOLDER_SETTINGS,
  SW_FOLDER_CONTROLLERS,
  SW_FOLDER_ANIMS,
  SW_FOLDER_UNREAD,
} SwFolder;

typedef enum
{
  SW_ROW_SECTION,
  SW_ROW_FOLDER,
  SW_ROW_PLAYERS,
} SwRowType;

typedef struct
{
  SwRowType type;
  SwSectionKind kind;
  guint id; /* an SwSectionId, or an SwFolder */
  gboolean is_open;
} SwOutlineRow;

static inline gboolean
sw_outline_row_is_layer (const SwOutlineRow *row)
{
  return row->type == SW_ROW_SECTION && row->kind == SW_SECTION_LAYER;
}

/* `open_folders` has an SW_BIT() per folder. A search looks in them all, at titles and details. */
GArray *sw_outline_build (const SwStage *stage, const char *search, guint open_folders);

/* The SW_BIT() of the folder that holds this kind of section, or 0 for a layer. */
guint sw_folder_holding (SwSectionKind kind);
const char *sw_folder_get_label (SwFolder folder);

char *sw_outline_dup_title (const SwStage *stage, SwSectionKind kind, SwSectionId id);

/* A few words more, such as a layer's type and sprite. May be empty. */
char *sw_outline_dup_detail (const SwStage *stage, SwSectionKind kind, SwSectionId id);

/* The sprite that stands for a layer or action in a list, or NULL. */
const SwSprite *sw_outline_find_sprite (const SwStage *stage, SwSpriteBank *sprites,
                                        SwSectionId id);
