#include "model/stage/links.h"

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
