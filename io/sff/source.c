#include "io/sff/source.h"

#include <glib/gi18n.h>
#include <libdeflate.h>

#include "model/sprites/error.h"

typedef struct
{
  gint64 offset; /* first, as the key for g_int64_hash() */
  gsize size;
  guint32 checksum;
} Part;

struct _SwSffSource
{
  SwRangeSource parent_instance;

  char *path;
  GArray *tables;

  GMutex lock;
  GHashTable *sprites;
  SwFileStamp stamp;
  SwFileStamp other; /* the last that proved to be another version */
};

G_DEFINE_FINAL_TYPE (SwSffSource, sw_sff_source, SW_TYPE_RANGE_SOURCE)

guint32
sw_sff_checksum (gconstpointer data, gsize size)
{
  return libdeflate_crc32 (0, data, size);
}

gboolean
sw_sff_fail_changed (GError **error)
{
  return sw_sprite_fail (error, SW_SPRITE_ERROR_CHANGED,
                         _("The file has been changed or removed by another program"));
}

gboolean
sw_sff_read_at (GInputStream *stream, goffset offset, gpointer buffer, gsize size, GError **error)
{
  gsize count = 0;

  return g_seekable_seek (G_SEEKABLE (stream), offset, G_SEEK_SET, NULL, error)
         && g_input_stream_read_all (stream, buffer, size, &count, NULL, error)
         && (count == size || sw_sff_fail_changed (error));
}

static GInputStream *
open_file (SwSffSource *self, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  return G_INPUT_STREAM (g_file_read (file, NULL, error));
}

static gboolean
compare_tables (SwSffSource *self, SwFileStamp stamp, GError **error)
{
  g_autoptr (GInputStream) stream = open_file (self, error);

  for (guint i = 0; stream && i < self->tables->len; i++)
    {
      const Part *table = &g_array_index (self->tables, Part, i);
      g_autofree guint8 *data = g_malloc (table->size);

      if (!sw_sff_read_at (stream, table->offset, data, table->size, error))
        return FALSE;
      if (sw_sff_checksum (data, table->size) != table->checksum)
        {
          self->other = stamp;
          return sw_sff_fail_changed (error);
        }
    }
  return stream != NULL;
}

static gboolean
check_stamp (SwSffSource *self, SwFileStamp stamp, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (stamp.size != self->stamp.size || sw_file_stamp_equal (stamp, self->other))
    return sw_sff_fail_changed (error);
  if (!sw_file_stamp_equal (stamp, self->stamp) && !compare_tables (self, stamp, error))
    return FALSE;
  self->stamp = stamp;
  return TRUE;
}

gboolean
sw_sff_source_check (SwSffSource *self, GError **error)
{
  if (check_stamp (self, sw_file_get_stamp (self->path), error))
    return TRUE;
  sw_file_prefix_error (error, self->path);
  return FALSE;
}

/* The first reading of a sprite is the one that later ones must agree with. */
static gboolean
check_sprite (SwSffSource *self, SwFileStamp stamp, Part read, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Part *known = g_hash_table_lookup (self->sprites, &read);

  if (!known)
    g_hash_table_add (self->sprites, g_memdup2 (&read, sizeof read));
  if (!known || known->size != read.size || known->checksum == read.checksum)
    return TRUE;
  self->other = stamp;
  return sw_sff_fail_changed (error);
}

static gboolean
read_range (SwRangeSource *source, goffset offset, gpointer buffer, gsize size, GError **error)
{
  SwSffSource *self = SW_SFF_SOURCE (source);
  SwFileStamp stamp = sw_file_get_stamp (self->path);
  g_autoptr (GInputStream) stream
      = check_stamp (self, stamp, error) ? open_file (self, error) : NULL;

  if (stream && sw_sff_read_at (stream, offset, buffer, size, error)
      && (sw_file_stamp_equal (stamp, sw_file_get_stamp (self->path))
          || sw_sff_fail_changed (error))
      && check_sprite (self, stamp, (Part){ offset, size, sw_sff_checksum (buffer, size) }, error))
    return TRUE;
  sw_file_prefix_error (error, self->path);
  return FALSE;
}

static void
sw_sff_source_finalize (GObject *object)
{
  SwSffSource *self = SW_SFF_SOURCE (object);

  g_free (self->path);
  g_array_unref (self->tables);
  g_hash_table_unref (self->sprites);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (sw_sff_source_parent_class)->finalize (object);
}

static void
sw_sff_source_class_init (SwSffSourceClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_sff_source_finalize;
  SW_RANGE_SOURCE_CLASS (class)->read = read_range;
}

static void
sw_sff_source_init (SwSffSource *self)
{
  self->tables = g_array_new (FALSE, FALSE, sizeof (Part));
  self->sprites = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_mutex_init (&self->lock);
}

SwSffSource *
sw_sff_source_new (const char *path)
{
  SwSffSource *self = g_object_new (SW_TYPE_SFF_SOURCE, NULL);

  self->path = g_canonicalize_filename (path, NULL);
  return self;
}

const char *
sw_sff_source_get_path (SwSffSource *self)
{
  return self->path;
}

void
sw_sff_source_set_stamp (SwSffSource *self, SwFileStamp stamp)
{
  self->stamp = stamp;
}

void
sw_sff_source_note_table (SwSffSource *self, goffset offset, gconstpointer data, gsize size)
{
  Part table = { offset, size, sw_sff_checksum (data, size) };

  if (size > 0)
    g_array_append_val (self->tables, table);
}

void
sw_sff_source_note_sprite (SwSffSource *self, goffset offset, gsize size, guint32 checksum)
{
  g_hash_table_add (self->sprites, g_memdup2 (&(Part){ offset, size, checksum }, sizeof (Part)));
}

void
sw_sff_source_note_copy (SwSffSource *self, SwSffSource *original)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&original->lock);
  GHashTableIter iter;
  gpointer sprite;

  g_array_append_vals (self->tables, original->tables->data, original->tables->len);
  g_hash_table_iter_init (&iter, original->sprites);
  while (g_hash_table_iter_next (&iter, &sprite, NULL))
    g_hash_table_add (self->sprites, g_memdup2 (sprite, sizeof (Part)));
}
