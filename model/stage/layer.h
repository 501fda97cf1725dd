#pragma once

#include "model/stage/anim.h"

/* These enums follow the order of the choices in schema-layer.c. */

typedef enum
{
  SW_LAYER_NORMAL,
  SW_LAYER_ANIM,
  SW_LAYER_PARALLAX,
  SW_LAYER_DUMMY,
  SW_LAYER_VIDEO,
} SwLayerType;

typedef enum
{
  SW_TRANS_DEFAULT,
  SW_TRANS_NONE,
  SW_TRANS_ADD,
  SW_TRANS_ADD1,
  SW_TRANS_ADD_ALPHA,
  SW_TRANS_SUB,
  SW_TRANS_SUB_ADD,
} SwTrans;

typedef enum
{
  SW_PROJECTION_ORTHOGRAPHIC,
  SW_PROJECTION_PERSPECTIVE,
  SW_PROJECTION_PERSPECTIVE2,
} SwProjection;

typedef enum
{
  SW_SHOWS_NOTHING,
  SW_SHOWS_SPRITE, /* a still layer */
  SW_SHOWS_ANIM,   /* an animated one */
} SwLayerContent;

#define SW_NO_LEADER (-1)

/* A layer's own keys, as the engine reads them. A double without a plain default is SW_ABSENT where
 * the file gives none. What a linked layer takes from its leader is playback's business. */
typedef struct
{
  const SwSection *section;
  int type; /* SwLayerType */
  double sprite_no[2];
  double action_no;
  int id;
  int layer_no;
  gboolean position_link;

  double start[SW_N_AXES];
  double delta[SW_N_AXES];
  double velocity[SW_N_AXES];
  double wave[SW_N_AXES][3]; /* amplitude, period, phase */
  double scale_start[SW_N_AXES];
  double scale_delta[SW_N_AXES];
  double zoom_delta[SW_N_AXES];
  int tile[SW_N_AXES];
  double tile_spacing[SW_N_AXES];

  double mask;
  int trans; /* SwTrans */
  double alpha[2];
  double window[4];
  double mask_window[4];
  double window_delta[SW_N_AXES];

  double width[2]; /* top, bottom */
  double x_scale[2];
  double y_scale_start, y_scale_delta;

  double round_pos;
  double zoom_scale_delta[SW_N_AXES];
  double auto_resize_parallax;
  double x_bottom_zoom_delta;
  double x_shear, angle, x_angle, y_angle;
  int projection; /* SwProjection */
  double focal_length;

  gboolean has_velocity[SW_N_AXES]; /* else a linked layer takes its leader's, in Ikemen GO */
  SwLayerContent shows;
  SwSpriteNumber sprite; /* on a still layer */
  const SwAnim *anim;    /* on an animated one; NULL if the file lacks it */
  int leader;            /* the index of the layer that `positionlink` ties it to */
} SwLayer;

/* Whether its own keys move it, without any controller. */
static inline gboolean
sw_layer_moves_by_itself (const SwLayer *layer)
{
  return layer->velocity[SW_X] != 0 || layer->velocity[SW_Y] != 0 || layer->wave[SW_X][0] != 0
         || layer->wave[SW_Y][0] != 0;
}
