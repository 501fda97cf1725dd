#include "model/sprites/cache.h"

static GMutex lock;
static GQueue unused; /* the one that was used last comes first */
static gsize total, limit = SW_CACHE_BUDGET;

static gboolean
is_queued (const SwCached *item)
{
  return item->n_references == 0 && item->size > 0;
}

static void
drop (SwCached *item, GQueue *dropped)
{
  total -= item->size;
  g_queue_push_head_link (dropped, &item->link);
}

static void
empty (SwCacheSlot *slot, GQueue *dropped)
{
  SwCached *item = g_steal_pointer (&slot->item);

  item->slot = NULL;
  if (is_queued (item))
    g_queue_unlink (&unused, &item->link);
  if (item->n_references == 0)
    drop (item, dropped);
}

/* Giving memory back is slow, so other threads do not wait for it. */
static void
trim_and_unlock (GQueue *dropped)
{
  while (total > limit && unused.tail)
    empty (((SwCached *)unused.tail->data)->slot, dropped);
  g_mutex_unlock (&lock);
  while (dropped->head)
    {
      SwCached *item = g_queue_pop_head_link (dropped)->data;

      item->free (item);
    }
}

gpointer
sw_cached_init (gpointer item, gsize size, GDestroyNotify free)
{
  *(SwCached *)item = (SwCached){ size, free, 1, .link = { item } };
  g_mutex_lock (&lock);
  total += size;
  trim_and_unlock (&(GQueue)G_QUEUE_INIT);
  return item;
}

gpointer
sw_cached_ref (gconstpointer item)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  ((SwCached *)item)->n_references++;
  return (gpointer)item;
}

void
sw_cached_unref (gpointer data)
{
  SwCached *item = data;
  GQueue dropped = G_QUEUE_INIT;

  g_mutex_lock (&lock);
  if (--item->n_references == 0 && !item->slot)
    drop (item, &dropped);
  else if (is_queued (item))
    g_queue_push_head_link (&unused, &item->link);
  trim_and_unlock (&dropped);
}

gpointer
sw_cache_get (const SwCacheSlot *slot)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  SwCached *item = slot->item;

  if (item && is_queued (item))
    g_queue_unlink (&unused, &item->link);
  if (item)
    item->n_references++;
  return item;
}

void
sw_cache_set (SwCacheSlot *slot, gpointer item)
{
  GQueue dropped = G_QUEUE_INIT;

  g_mutex_lock (&lock);
  if (slot->item)
    empty (slot, &dropped);
  slot->item = item;
  if (item)
    slot->item->slot = slot;
  trim_and_unlock (&dropped);
}

gsize
sw_cache_get_size (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return total;
}

gsize
sw_cache_get_budget (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return limit;
}

void
sw_cache_set_budget (gsize budget)
{
  g_mutex_lock (&lock);
  limit = budget;
  trim_and_unlock (&(GQueue)G_QUEUE_INIT);
}
