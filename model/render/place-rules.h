#pragma once

#include "model/render/draw-item.h"
#include "model/stage/camera.h"

/* What all layers of one picture share. */
typedef struct
{
  const SwStage *stage;
  SwSpriteBank *sprites;
  const SwLayerState *states;
  SwView view;
  SwFraming framing;
  double camera[SW_N_AXES]; /* as the engine holds it, after its rounding */
} SwShot;

/* All that differs between the engines' ways of placing layers. */
typedef struct
{
  SwRaster raster;

  /* Sets `camera`, and may move the floor. */
  void (*aim) (SwShot *shot);

  int (*get_lowest_plane) (const SwStage *stage);
  SwPoint (*locate) (const SwShot *shot, const SwLayer *layer, const SwLayerState *state);
  SwPoint (*locate_player) (const SwShot *shot, SwPoint position);

  /* Sets the shape and copies of an item that has its sprite. FALSE if the engine draws nothing. */
  gboolean (*shape) (const SwShot *shot, const SwLayer *layer, const SwLayerState *state,
                     SwDrawItem *item);

  /* The pixels that its window lets through. FALSE if it has none. */
  gboolean (*get_window) (const SwShot *shot, const SwLayer *layer, const SwLayerState *state,
                          SwBox *window);

  /* Sets the mask and passes of an item that has its shape. */
  void (*set_blend) (const SwShot *shot, const SwLayer *layer, const SwLayerState *state,
                     SwDrawItem *item);
} SwPlaceRules;

extern const SwPlaceRules sw_mugen_place_rules;
extern const SwPlaceRules sw_ikemen_place_rules;

/* The copies that `tile` asks for on one axis, wherever the screen is. */
static inline SwCopies
sw_copies_from_tile (int tile)
{
  return (SwCopies){ tile == 1 ? -SW_ENDLESS : 0,
                     tile == 1 || tile < 0 ? SW_ENDLESS : MAX (tile - 1, 0) };
}

static inline double
sw_given_or (double number, double fallback)
{
  return sw_is_given (number) ? number : fallback;
}

/* A layer's own blend, where `full` is the engine's whole strength. */
static inline SwBlend
sw_layer_get_blend (const SwLayer *layer, double full)
{
  static const SwBlend shares[] = {
    [SW_TRANS_DEFAULT] = { SW_BLEND_NONE, 1, 0 },    [SW_TRANS_NONE] = { SW_BLEND_NONE, 1, 0 },
    [SW_TRANS_ADD] = { SW_BLEND_ADD, 1, 1 },         [SW_TRANS_ADD1] = { SW_BLEND_ADD, 1, 0.5 },
    [SW_TRANS_ADD_ALPHA] = { SW_BLEND_ADD, 1, 0 },   [SW_TRANS_SUB] = { SW_BLEND_SUB, 1, 1 },
    [SW_TRANS_SUB_ADD] = { SW_BLEND_SUB_ADD, 1, 1 },
  };
  SwBlend blend
      = { shares[layer->trans].mode, full, ceil (shares[layer->trans].destination * full) };

  if (blend.mode == SW_BLEND_ADD || blend.mode == SW_BLEND_SUB)
    {
      blend.source = sw_given_or (layer->alpha[0], blend.source);
      blend.destination = sw_given_or (layer->alpha[1], blend.destination);
    }
  return blend;
}
