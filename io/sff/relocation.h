#pragma once

#include "io/disk/replacement.h"
#include "io/sff/source.h"
#include "model/common/progress.h"

/* Keeps every sprite readable while its file is saved. */
typedef struct SwRelocation SwRelocation;

/* It belongs to `out`, and moves the ranges when that is committed. */
SwRelocation *sw_relocation_new (SwReplacement *out);

/* The new file, for noting what is written. */
SwSffSource *sw_relocation_get_target (SwRelocation *self);

/* Says where the new file has the range's bytes. */
void sw_relocation_add (SwRelocation *self, SwRange *range, goffset offset);

/* Says that the range's file is given up, as adding it does too. */
void sw_relocation_leave (SwRelocation *self, SwRange *range);

/* Adds all the ranges of a file that is given up, where the new one is a copy of it. */
void sw_relocation_add_copied (SwRelocation *self, const char *original);

/* Once all `size` bytes are written, takes what only the old file has, such as the sprites in the
 * undo history, into memory or a temporary file. A small new file leaves all sprites in memory. */
gboolean sw_relocation_finish (SwRelocation *self, goffset size, const SwProgress *progress,
                               GError **error);
