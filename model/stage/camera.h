#pragma once

#include "model/common/geometry.h"
#include "model/stage/stage.h"

/* The longest side of a picture, in pixels. */
#define SW_MAX_VIEW_SIZE 8192

/* In the units of `boundleft` and `boundhigh`. */
typedef struct
{
  double x, y, zoom;
} SwCamera;

/* A camera, and the game's screen in pixels. */
typedef struct
{
  SwCamera camera;
  int width, height;
} SwView;

/* How the engine fits a stage to a screen, whatever the camera. */
typedef struct
{
  int size[SW_N_AXES];     /* `localcoord`, made usable */
  double unit[SW_N_AXES];  /* pixels per stage unit */
  double scale[SW_N_AXES]; /* StageInfo's, as the engine takes it */
  double half;             /* 0.5 under `hires`, else 1 */
  double drop;             /* how far the picture is moved down, in stage units */
  double floor, pivot;     /* stage units from the top; zoom leaves the pivot in place */
  int bar_height;          /* rows of pixels that are painted black */
  float aspect;
} SwFraming;

/* The start camera at `localcoord` size; absurd values in the file give a usable view. */
SwView sw_stage_get_start_view (const SwStage *stage);

/* The same on a screen of another size, which in M.U.G.E.N changes where the camera starts. */
SwView sw_stage_get_start_view_at (const SwStage *stage, int width, int height);

SwFraming sw_stage_get_framing (const SwStage *stage, int width, int height);

/* Where play can take the camera, by the stage's engine. */
void sw_stage_get_zoom_range (const SwStage *stage, double *widest, double *closest);
SwBox sw_stage_get_reach (const SwStage *stage, const SwView *view);

/* The first layer whose id `zoffsetlink` names, or NULL. */
const SwLayer *sw_stage_find_floor_layer (const SwStage *stage);
