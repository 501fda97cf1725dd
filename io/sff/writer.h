#pragma once

/* What the writers of the two versions share. */

#include "io/sff/format.h"
#include "io/sff/relocation.h"

typedef struct
{
  SwSpriteBank *bank;
  GByteArray *memory;       /* either this, */
  SwReplacement *out;       /* or this */
  SwRelocation *relocation; /* NULL for a copy */
  const SwProgress *progress;
  goffset size; /* so far */

  /*< private >*/
  goffset work_done, work;
  goffset *offsets; /* of each sprite's data */
  GHashTable *by_identity, *by_checksum;
} SwSffWriter;

void sw_sff_writer_start (SwSffWriter *writer);
void sw_sff_writer_clear (SwSffWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSffWriter, sw_sff_writer_clear)

/* For all but the sprites' data. Room can be kept with zeros, and filled at the end. */
gboolean sw_sff_writer_append (SwSffWriter *writer, gconstpointer data, gsize size, GError **error);
gboolean sw_sff_writer_keep_room (SwSffWriter *writer, gsize size, GError **error);
gboolean sw_sff_writer_fill (SwSffWriter *writer, goffset offset, gconstpointer data, gsize size,
                             GError **error);

/* A sprite's picture on its way into the file. */
typedef struct
{
  guint index;
  guint original;   /* the earlier sprite that it can be a link to, or else `index` */
  SwBitmap *bitmap; /* as the version stores it; may be NULL for a link */
  GBytes *data;     /* NULL for a link, and for a refused bitmap that has none */
  guint32 checksum;
} SwSffPicture;

void sw_sff_picture_clear (SwSffPicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSffPicture, sw_sff_picture_clear)

/* The bitmap itself if the version can store it as it is, or else a new one. */
typedef SwBitmap *(*SwSffConvertFunc) (const SwBitmap *bitmap, SwSffVersion version,
                                       GError **error);

/* Reports progress, then reads or encodes the sprite. Sprites are fetched in their order. */
gboolean sw_sff_writer_fetch (SwSffWriter *writer, guint index, SwSffConvertFunc convert,
                              SwSffPicture *picture, GError **error);

/* Appends its data, if it has any. */
gboolean sw_sff_writer_put (SwSffWriter *writer, const SwSffPicture *picture, GError **error);

void sw_sff_put_number (guint8 *at, SwSpriteNumber number);
void sw_sff_put_axis (guint8 *at, const SwSprite *sprite);

gboolean sw_sff_write_version_1 (SwSffWriter *writer, GError **error);
gboolean sw_sff_write_version_2 (SwSffWriter *writer, GError **error);
