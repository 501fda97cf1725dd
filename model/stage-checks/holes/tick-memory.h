#pragma once

#include "model/stage-checks/holes/history.h"

/* The ticks at which one range of cameras has been proved covered. Any other tick at which the
 * layers that those proofs relied on are just the same needs no proof. */
typedef struct
{
  gboolean *relied_on; /* by layer, for the proofs to mark */
  GArray *layers;      /* those of them that change */

  /*< private >*/
  const SwHistory *history;
  guint n_layers;
  GArray *ticks;
  GHashTable *proved;
} SwTickMemory;

SwTickMemory sw_tick_memory_new (const SwHistory *history, guint n_layers);
void sw_tick_memory_clear (SwTickMemory *memory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwTickMemory, sw_tick_memory_clear)

/* `indices` is a digest of where those layers are. */
gboolean sw_tick_memory_knows (const SwTickMemory *memory, int tick, guint64 *indices);
void sw_tick_memory_add (SwTickMemory *memory, int tick);

GHashTable *sw_digest_set_new (void);
void sw_digest_set_add (GHashTable *set, guint64 digest);
