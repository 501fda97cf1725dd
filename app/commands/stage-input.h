#pragma once

#include "model/sprites/bank.h"
#include "model/stage/camera.h"

/* Reads the stage at `path` as --engine says; `engine_id` may be NULL. */
SwStage *sw_command_load_stage (const char *path, const char *engine_id, GError **error);

/* NULL, with a message on standard error, if its sprite file is missing or unreadable. */
SwSpriteBank *sw_command_load_sprites (const char *path, const SwStage *stage);

/* Reads `count` finite numbers with `separator` between them. */
gboolean sw_command_read_numbers (const char *text, const char *separator, double *numbers,
                                  guint count);

/* The stage's start view at the size that --size gives; `size` may be NULL. */
gboolean sw_command_choose_view (const SwStage *stage, const char *size, SwView *view,
                                 GError **error);
