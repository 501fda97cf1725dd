#pragma once

#include "io/disk/replacement.h"
#include "model/common/progress.h"
#include "model/sprites/bank.h"

/* The sprites of a file over this size are read from it when they are needed. It is
 * SW_FILE_MEMORY_LIMIT unless a test sets another. */
goffset sw_sff_get_memory_limit (void);
void sw_sff_set_memory_limit (goffset limit);

/* Reads the headers and tables of versions 1.01, 2.00 and 2.01. A sprite that is damaged or past a
 * limit keeps its place with a refused bitmap, so only a file without a usable header fails. */
SwSpriteBank *sw_sff_parse (GBytes *bytes, GError **error);
SwSpriteBank *sw_sff_load (const char *path, GError **error);

/* Also gives the stamp of the version that it read, or failed to read. */
SwSpriteBank *sw_sff_load_stamped (const char *path, SwFileStamp *stamp, GError **error);

/* Fails with SW_SPRITE_ERROR_CHANGED if some sprites can no longer be read, because their file has
 * changed. At most it reads that file's tables. `bank` may be NULL. */
gboolean sw_sff_check_readable (SwSpriteBank *bank, GError **error);

/* Writes the bank's own version, on any thread. Stored sprites are copied as they are, even those
 * that cannot be decoded, and identical ones become links. It fails, naming the sprite, rather than
 * lose or change one.
 *
 * Once `out` is committed, the bank's sprites are read from the new file. The other sprites of the
 * files that it replaces, or that the bank came from, no longer need those files. */
gboolean sw_sff_write (SwSpriteBank *bank, SwReplacement *out, const SwProgress *progress,
                       GError **error);
gboolean sw_sff_save (const char *path, SwSpriteBank *bank, GError **error);

/* Does the same for the sprites where the caller has copied the file `original` into `out`. */
gboolean sw_sff_follow_copy (SwSpriteBank *bank, const char *original, SwReplacement *out,
                             const SwProgress *progress, GError **error);

/* The same bytes as sw_sff_write(), for a draft or a package: no sprite comes to depend on them. */
gboolean sw_sff_write_copy (SwSpriteBank *bank, SwReplacement *out, const SwProgress *progress,
                            GError **error);
GBytes *sw_sff_encode (SwSpriteBank *bank, GError **error);

/* Puts a new sprite's pixels in the form that version 2.01 stores, so that they take less memory
 * and no save has to compress them again. */
gboolean sw_sff_compress (SwSprite *sprite, GError **error);
