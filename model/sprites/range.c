#include "model/sprites/range.h"

#include "model/sprites/error.h"

struct SwRange
{
  gsize size;
  guint n_references;
  GBytes *bytes;         /* either these, */
  SwRangeSource *source; /* or this */
  goffset offset;
  GList link;
};

static GMutex lock; /* for the list and the members of every range */
static GQueue in_files;
static GRWLock reading;

G_DEFINE_ABSTRACT_TYPE (SwRangeSource, sw_range_source, G_TYPE_OBJECT)

static void
sw_range_source_class_init (SwRangeSourceClass *class)
{
}

static void
sw_range_source_init (SwRangeSource *self)
{
}

static void
set_place (SwRange *range, GBytes *bytes, SwRangeSource *source, goffset offset)
{
  if (range->source)
    g_queue_unlink (&in_files, &range->link);
  if (source)
    g_queue_push_tail_link (&in_files, &range->link);
  g_bytes_unref (range->bytes);
  range->bytes = bytes ? g_bytes_ref (bytes) : NULL;
  g_set_object (&range->source, source);
  range->offset = offset;
}

void
sw_range_move (SwRange *range, SwRangeSource *source, goffset offset)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  set_place (range, NULL, source, offset);
}

void
sw_range_move_to_memory (SwRange *range, GBytes *bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  set_place (range, bytes, NULL, 0);
}

static SwRange *
range_new (gsize size)
{
  SwRange *range = g_new (SwRange, 1);

  *range = (SwRange){ size, 1, .link = { range } };
  return range;
}

SwRange *
sw_range_new (SwRangeSource *source, goffset offset, gsize size)
{
  SwRange *range = range_new (size);

  sw_range_move (range, source, offset);
  return range;
}

SwRange *
sw_range_new_in_memory (GBytes *bytes)
{
  SwRange *range = range_new (g_bytes_get_size (bytes));

  range->bytes = g_bytes_ref (bytes);
  return range;
}

SwRange *
sw_range_ref (SwRange *range)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  range->n_references++;
  return range;
}

void
sw_range_unref (SwRange *range)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (--range->n_references > 0)
    return;
  set_place (range, NULL, NULL, 0);
  g_free (range);
}

gsize
sw_range_get_size (SwRange *range)
{
  return range->size;
}

/* Gives either the bytes or the source. */
static GBytes *
get_place (SwRange *range, SwRangeSource **source, goffset *offset)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  g_set_object (source, range->source);
  *offset = range->offset;
  return range->bytes ? g_bytes_ref (range->bytes) : NULL;
}

SwRangeSource *
sw_range_dup_source (SwRange *range, goffset *offset)
{
  SwRangeSource *source = NULL;

  g_bytes_unref (get_place (range, &source, offset ? offset : &(goffset){ 0 }));
  return source;
}

GBytes *
sw_range_read (SwRange *range, GError **error)
{
  g_autoptr (SwRangeSource) source = NULL;
  goffset offset;
  GBytes *bytes = get_place (range, &source, &offset);

  if (bytes)
    return bytes;

  /* It may have moved while this thread waited. */
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&reading);
  if ((bytes = get_place (range, &source, &offset)))
    return bytes;

  g_autofree guint8 *buffer = g_try_malloc (MAX (range->size, 1));
  if (!buffer)
    sw_sprite_fail_no_memory (error);
  else if (SW_RANGE_SOURCE_GET_CLASS (source)->read (source, offset, buffer, range->size, error))
    return g_bytes_new_take (g_steal_pointer (&buffer), range->size);
  return NULL;
}

GPtrArray *
sw_ranges_list (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GPtrArray *ranges = g_ptr_array_new_full (in_files.length, (GDestroyNotify)sw_range_unref);

  for (GList *link = in_files.head; link; link = link->next)
    {
      ((SwRange *)link->data)->n_references++;
      g_ptr_array_add (ranges, link->data);
    }
  return ranges;
}

void
sw_ranges_lock (void)
{
  g_rw_lock_writer_lock (&reading);
}

void
sw_ranges_unlock (void)
{
  g_rw_lock_writer_unlock (&reading);
}
