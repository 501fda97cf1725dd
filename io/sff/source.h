#pragma once

#include "io/disk/file.h"
#include "model/sprites/range.h"

/* One version of a large SFF on the disk. It is never mapped, and open only during a read, so that
 * any program can replace it. Reads then fail with SW_SPRITE_ERROR_CHANGED.
 *
 * A file with another stamp still counts as this version if it has the same size, headers and
 * tables, and each sprite that was read before has the same checksum. */
#define SW_TYPE_SFF_SOURCE (sw_sff_source_get_type ())
G_DECLARE_FINAL_TYPE (SwSffSource, sw_sff_source, SW, SFF_SOURCE, SwRangeSource)

SwSffSource *sw_sff_source_new (const char *path);
const char *sw_sff_source_get_path (SwSffSource *self);

/* For whoever loads or writes the file. A table is any part but a sprite's data. */
void sw_sff_source_set_stamp (SwSffSource *self, SwFileStamp stamp);
void sw_sff_source_note_table (SwSffSource *self, goffset offset, gconstpointer data, gsize size);
void sw_sff_source_note_sprite (SwSffSource *self, goffset offset, gsize size, guint32 checksum);
void sw_sff_source_note_copy (SwSffSource *self, SwSffSource *original);

/* Whether the file is still this version. */
gboolean sw_sff_source_check (SwSffSource *self, GError **error);

guint32 sw_sff_checksum (gconstpointer data, gsize size);

/* Fails with SW_SPRITE_ERROR_CHANGED if the file ends too soon. */
gboolean sw_sff_read_at (GInputStream *stream, goffset offset, gpointer buffer, gsize size,
                         GError **error);
gboolean sw_sff_fail_changed (GError **error);
