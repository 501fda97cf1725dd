#include "io/sff/relocation.h"

#include <glib/gstdio.h>
#include <stdio.h>

#include "io/disk/path.h"
#include "io/disk/system.h"
#include "io/sff/sff.h"

/* On Windows, which cannot remove an open file, this has it removed when it is closed. */
#ifdef G_OS_WIN32
#define TEMPORARY_FLAGS (O_BINARY | O_TEMPORARY)
#else
#define TEMPORARY_FLAGS O_CLOEXEC
#endif

/* A file without a name, which goes when its last range or the program does. */
G_DECLARE_FINAL_TYPE (SwTemporarySource, sw_temporary_source, SW, TEMPORARY_SOURCE, SwRangeSource)

struct _SwTemporarySource
{
  SwRangeSource parent_instance;

  GMutex lock;
  FILE *file;
  goffset size;
};

G_DEFINE_FINAL_TYPE (SwTemporarySource, sw_temporary_source, SW_TYPE_RANGE_SOURCE)

static gboolean
read_range (SwRangeSource *source, goffset offset, gpointer buffer, gsize size, GError **error)
{
  SwTemporarySource *self = SW_TEMPORARY_SOURCE (source);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (fseeko (self->file, offset, SEEK_SET) == 0 && fread (buffer, 1, size, self->file) == size)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror (EIO));
  return FALSE;
}

static void
sw_temporary_source_finalize (GObject *object)
{
  SwTemporarySource *self = SW_TEMPORARY_SOURCE (object);

  if (self->file)
    (void)fclose (self->file);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (sw_temporary_source_parent_class)->finalize (object);
}

static void
sw_temporary_source_class_init (SwTemporarySourceClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_temporary_source_finalize;
  SW_RANGE_SOURCE_CLASS (class)->read = read_range;
  SW_RANGE_SOURCE_CLASS (class)->is_private = TRUE;
}

/* It is not in the system's temporary folder, because that is often kept in memory. */
static void
sw_temporary_source_init (SwTemporarySource *self)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "stagewright-XXXXXX", NULL);

  g_mutex_init (&self->lock);
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);

  int fd = g_mkstemp_full (path, O_RDWR | TEMPORARY_FLAGS, 0600);
  if (fd < 0)
    return;
  (void)g_unlink (path);
  if ((self->file = fdopen (fd, "r+b")))
    (void)setvbuf (self->file, NULL, _IONBF, 0);
  else
    g_close (fd, NULL);
}

static gboolean
move_to_temporary (SwTemporarySource *self, SwRange *range, GBytes *bytes)
{
  gsize size = 0;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  g_mutex_lock (&self->lock);
  gboolean is_written = self->file && fseeko (self->file, self->size, SEEK_SET) == 0
                        && fwrite (data, 1, size, self->file) == size;
  g_mutex_unlock (&self->lock);
  if (!is_written)
    return FALSE;
  sw_range_move (range, SW_RANGE_SOURCE (self), self->size);
  self->size += (goffset)size;
  return TRUE;
}

struct SwRelocation
{
  SwSffSource *target;
  GHashTable *offsets;   /* ranges → their offsets in the new file */
  GHashTable *old_files; /* the sources that the written sprites came from */
};

static void
relocation_free (gpointer data)
{
  SwRelocation *self = data;

  g_object_unref (self->target);
  g_hash_table_unref (self->offsets);
  g_hash_table_unref (self->old_files);
  g_free (self);
}

static void
before_commit (gpointer data)
{
  sw_ranges_lock ();
}

static void
after_commit (gpointer data, const SwFileStamp *stamp)
{
  SwRelocation *self = data;
  GHashTableIter iter;
  gpointer range, offset;

  if (stamp)
    sw_sff_source_set_stamp (self->target, *stamp);
  g_hash_table_iter_init (&iter, self->offsets);
  while (stamp && g_hash_table_iter_next (&iter, &range, &offset))
    sw_range_move (range, SW_RANGE_SOURCE (self->target), GPOINTER_TO_UINT (offset));
  sw_ranges_unlock ();
}

SwRelocation *
sw_relocation_new (SwReplacement *out)
{
  static const SwReplacementHooks hooks = { before_commit, after_commit, relocation_free };
  SwRelocation *self = g_new (SwRelocation, 1);

  *self = (SwRelocation){
    sw_sff_source_new (sw_replacement_get_path (out)),
    g_hash_table_new_full (NULL, NULL, (GDestroyNotify)sw_range_unref, NULL),
    g_hash_table_new_full (NULL, NULL, g_object_unref, NULL),
  };
  sw_replacement_set_hooks (out, &hooks, self);
  return self;
}

SwSffSource *
sw_relocation_get_target (SwRelocation *self)
{
  return self->target;
}

static void
set_offset (SwRelocation *self, SwRange *range, goffset offset)
{
  g_hash_table_insert (self->offsets, sw_range_ref (range), GUINT_TO_POINTER (offset));
}

void
sw_relocation_leave (SwRelocation *self, SwRange *range)
{
  g_autoptr (SwRangeSource) source = sw_range_dup_source (range, NULL);

  if (SW_IS_SFF_SOURCE (source))
    g_hash_table_add (self->old_files, g_steal_pointer (&source));
}

void
sw_relocation_add (SwRelocation *self, SwRange *range, goffset offset)
{
  sw_relocation_leave (self, range);
  set_offset (self, range, offset);
}

void
sw_relocation_add_copied (SwRelocation *self, const char *original)
{
  g_autoptr (GPtrArray) ranges = sw_ranges_list ();
  g_autoptr (GList) old_files = g_hash_table_get_keys (self->old_files);

  for (GList *link = old_files; link; link = link->next)
    {
      if (!sw_path_is_same (sw_sff_source_get_path (link->data), original)
          || !sw_sff_source_check (link->data, NULL))
        continue;
      sw_sff_source_note_copy (self->target, link->data);
      for (guint i = 0; i < ranges->len; i++)
        {
          goffset offset;
          g_autoptr (SwRangeSource) source = sw_range_dup_source (ranges->pdata[i], &offset);

          if (source == link->data)
            set_offset (self, ranges->pdata[i], offset);
        }
    }
}

static gboolean
is_left_behind (SwRelocation *self, SwSffSource *source)
{
  return (g_hash_table_contains (self->old_files, source)
          || sw_path_is_same (sw_sff_source_get_path (source),
                              sw_sff_source_get_path (self->target)))
         && sw_sff_source_check (source, NULL);
}

/* The ranges that can be read now, but in a file that is being replaced or given up. */
static GPtrArray *
list_affected (SwRelocation *self)
{
  GPtrArray *ranges = sw_ranges_list ();
  g_autoptr (GHashTable) verdicts = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);

  for (guint i = ranges->len; i-- > 0;)
    {
      g_autoptr (SwRangeSource) source = sw_range_dup_source (ranges->pdata[i], NULL);

      if (SW_IS_SFF_SOURCE (source) && !g_hash_table_contains (verdicts, source))
        g_hash_table_insert (verdicts, g_object_ref (source),
                             GINT_TO_POINTER (is_left_behind (self, SW_SFF_SOURCE (source))));
      if (!g_hash_table_lookup (verdicts, source))
        g_ptr_array_remove_index_fast (ranges, i);
    }
  return ranges;
}

static char *
describe_place (SwRange *range)
{
  goffset offset;
  g_autoptr (SwRangeSource) source = sw_range_dup_source (range, &offset);

  return g_strdup_printf (
      "%" G_GOFFSET_FORMAT " %" G_GSIZE_FORMAT " %s", offset, sw_range_get_size (range),
      SW_IS_SFF_SOURCE (source) ? sw_sff_source_get_path (SW_SFF_SOURCE (source)) : "");
}

/* A file that was loaded twice, as by two stages, has two ranges for each sprite. */
static void
follow_written (SwRelocation *self, GPtrArray *ranges)
{
  g_autoptr (GHashTable) by_place = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gpointer offset;

  for (guint i = 0; i < ranges->len; i++)
    if (g_hash_table_lookup_extended (self->offsets, ranges->pdata[i], NULL, &offset))
      g_hash_table_insert (by_place, describe_place (ranges->pdata[i]), offset);
  for (guint i = ranges->len; i-- > 0;)
    {
      g_autofree char *place = describe_place (ranges->pdata[i]);

      if (!g_hash_table_lookup_extended (by_place, place, NULL, &offset))
        continue;
      set_offset (self, ranges->pdata[i], GPOINTER_TO_UINT (offset));
      g_ptr_array_remove_index_fast (ranges, i);
    }
}

/* What the temporary file cannot take stays in memory. */
static gboolean
rescue (SwRange *range, SwTemporarySource *temporary, GError **error)
{
  g_autoptr (GBytes) bytes = sw_range_read (range, error);

  if (bytes && !(temporary && move_to_temporary (temporary, range, bytes)))
    sw_range_move_to_memory (range, bytes);
  return bytes != NULL;
}

/* Pictures that became links share their bytes, or a small file could cost as much as the old one.
 */
static gboolean
hold_written (SwRelocation *self, GError **error)
{
  g_autoptr (GHashTable) by_offset
      = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
  GHashTableIter iter;
  gpointer range, offset;

  g_hash_table_iter_init (&iter, self->offsets);
  while (g_hash_table_iter_next (&iter, &range, &offset))
    {
      GBytes *bytes = g_hash_table_lookup (by_offset, offset);

      if (!bytes || g_bytes_get_size (bytes) != sw_range_get_size (range))
        {
          if (!(bytes = sw_range_read (range, error)))
            return FALSE;
          g_hash_table_insert (by_offset, offset, bytes);
        }
      sw_range_move_to_memory (range, bytes);
      g_hash_table_iter_remove (&iter);
    }
  return TRUE;
}

gboolean
sw_relocation_finish (SwRelocation *self, goffset size, const SwProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) orphans = list_affected (self);
  g_autoptr (SwTemporarySource) temporary = NULL;
  goffset orphaned = 0;

  follow_written (self, orphans);
  for (guint i = 0; i < orphans->len; i++)
    orphaned += (goffset)sw_range_get_size (orphans->pdata[i]);
  if (orphaned > sw_sff_get_memory_limit ())
    temporary = g_object_new (sw_temporary_source_get_type (), NULL);
  for (guint i = 0; i < orphans->len; i++)
    if (!sw_progress_update (progress, 1, error) || !rescue (orphans->pdata[i], temporary, error))
      return FALSE;
  return size > sw_sff_get_memory_limit () || hold_written (self, error);
}
