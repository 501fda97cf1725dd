#pragma once

#include "model/text/document.h"

/* Saves a stage's DEF at `path` together with its sprites, both or neither, and marks the document
 * saved. `old_path` is where it was until now, or NULL.
 *
 * An SFF that was not edited is not rewritten. A stage that moves, and whose sprites were edited or
 * would be left behind, gets an SFF of its own under a name that is free; `spr` is set to it. */
gboolean sw_stage_save (SwDocument *document, const char *old_path, const char *path,
                        GError **error);
