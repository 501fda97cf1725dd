#include "model/stage/links.h"

#include "model/text/ids.h"

const SwLayer *
sw_layer_get_leader (const SwStage *stage, const SwLayer *layer)
{
  return layer->leader == SW_NO_LEADER ? NULL : &stage->layers[layer->leader];
}

const SwLayer *
sw_layer_get_delta_owner (const SwStage *stage, const SwLayer *layer)
{
  return layer->leader == SW_NO_LEADER ? layer : &stage->layers[layer->leader];
}

double
sw_stage_get_players_delta (const SwStage *stage)
{
  return stage->space.hires ? 2 : 1;
}

GArray *
sw_stage_list_movers (const SwStage *stage, const SwSectionId *ids, guint count)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GArray *movers = sw_ids_new ();

  for (guint i = 0; i < count; i++)
    g_hash_table_add (listed, GUINT_TO_POINTER (ids[i]));
  for (guint i = 0; i < count; i++)
    {
      const SwLayer *layer = sw_stage_lookup_layer (stage, ids[i]);
      const SwLayer *leader = layer ? sw_layer_get_leader (stage, layer) : NULL;

      if (layer
          && !(leader && g_hash_table_contains (listed, GUINT_TO_POINTER (leader->section->id))))
        g_array_append_val (movers, ids[i]);
    }
  return movers;
}
