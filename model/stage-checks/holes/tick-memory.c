#include "model/stage-checks/holes/tick-memory.h"

GHashTable *
sw_digest_set_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

void
sw_digest_set_add (GHashTable *set, guint64 digest)
{
  g_hash_table_add (set, g_memdup2 (&digest, sizeof digest));
}

SwTickMemory
sw_tick_memory_new (const SwHistory *history, guint n_layers)
{
  return (SwTickMemory){
    g_new0 (gboolean, n_layers),
    g_array_new (FALSE, FALSE, sizeof (guint)),
    history,
    n_layers,
    g_array_new (FALSE, FALSE, sizeof (int)),
    sw_digest_set_new (),
  };
}

void
sw_tick_memory_clear (SwTickMemory *memory)
{
  g_free (memory->relied_on);
  g_array_unref (memory->layers);
  g_array_unref (memory->ticks);
  g_hash_table_unref (memory->proved);
}

static guint64
digest_tick (const SwTickMemory *memory, int tick, guint64 *indices)
{
  guint64 looks;

  sw_history_digest (memory->history, memory->layers, tick, &looks, indices);
  return looks ^ *indices * 3;
}

gboolean
sw_tick_memory_knows (const SwTickMemory *memory, int tick, guint64 *indices)
{
  guint64 digest = digest_tick (memory, tick, indices);

  return g_hash_table_contains (memory->proved, &digest);
}

void
sw_tick_memory_add (SwTickMemory *memory, int tick)
{
  guint n_before = memory->layers->len;
  guint64 indices;

  g_array_append_val (memory->ticks, tick);
  g_array_set_size (memory->layers, 0);
  for (guint i = 0; i < memory->n_layers; i++)
    if (memory->relied_on[i] && !sw_history_is_constant (memory->history, i))
      g_array_append_val (memory->layers, i);

  gboolean has_grown = memory->layers->len > n_before;
  if (has_grown)
    g_hash_table_remove_all (memory->proved);
  for (guint i = has_grown ? 0 : memory->ticks->len - 1; i < memory->ticks->len; i++)
    sw_digest_set_add (memory->proved,
                       digest_tick (memory, g_array_index (memory->ticks, int, i), &indices));
}
