#pragma once

#include "model/stage-editor/stage-editor.h"

/* The camera's and the players' settings as lines and handles on the map of coverage.h. */

typedef enum
{
  SW_GUIDE_BOUND_LEFT,
  SW_GUIDE_BOUND_RIGHT,
  SW_GUIDE_BOUND_TOP,
  SW_GUIDE_BOUND_BOTTOM,
  SW_GUIDE_TOP_LEFT,
  SW_GUIDE_TOP_RIGHT,
  SW_GUIDE_BOTTOM_LEFT,
  SW_GUIDE_BOTTOM_RIGHT,
  SW_GUIDE_START,
  SW_GUIDE_ZOOM_OUT,
  SW_GUIDE_ZOOM_IN,
  SW_GUIDE_TENSION_LEFT,
  SW_GUIDE_TENSION_RIGHT,
  SW_GUIDE_FLOOR_TENSION,
  SW_GUIDE_TENSION_HIGH,
  SW_GUIDE_TENSION_LOW,

  SW_GUIDE_FLOOR,
  SW_GUIDE_PLAYER_1,
  SW_GUIDE_PLAYER_2,
  SW_GUIDE_MARGIN_LEFT,
  SW_GUIDE_MARGIN_RIGHT,
  SW_GUIDE_LIMIT_LEFT,
  SW_GUIDE_LIMIT_RIGHT,
  SW_N_GUIDES,
  SW_NO_GUIDE = SW_N_GUIDES,
} SwGuideId;

typedef enum
{
  SW_FAMILY_BOUND,
  SW_FAMILY_START,
  SW_FAMILY_ZOOM,
  SW_FAMILY_TENSION,
  SW_FAMILY_FLOOR,
  SW_FAMILY_PLAYER,
  SW_FAMILY_MARGIN,
  SW_FAMILY_LIMIT,
  SW_N_FAMILIES,
} SwGuideFamily;

typedef struct
{
  const char *label; /* marked with N_() */
  SwGuideFamily family;
  SwSectionKind section;
  const char *keys[SW_N_AXES]; /* what a drag along each axis sets, or NULL */
  int side[SW_N_AXES];         /* -1 or 1 for one of a pair: left or right, top or bottom */
  const char *opposite;        /* the key of its mirror image, or NULL */
} SwGuide;

const SwGuide *sw_guide_get (SwGuideId id);

typedef struct
{
  SwBox outline; /* flat for a line, and a point for a handle alone */
  SwPoint handle;
} SwGuideShape;

/* FALSE for a guide that has no effect on this stage. */
gboolean sw_guide_locate (SwStageEditor *editor, SwGuideId id, SwGuideShape *shape);

/* The value that the engine reads for its key on this axis. */
double sw_guide_read (const SwStage *stage, SwGuideId id, SwAxis axis);

/* Its label and values: “Floor: 200”. */
char *sw_guide_describe (const SwStage *stage, SwGuideId id);

/* The camera that shows what a bound, a zoom limit or the start means. FALSE for other guides. */
gboolean sw_guide_get_camera (const SwStage *stage, const SwView *view, SwGuideId id,
                              SwCamera *camera);

/* Moves the editor's camera there, if the guide has one. */
void sw_guide_look_from (SwStageEditor *editor, SwGuideId id);

/* Selects its section, so that the inspector and the source show it. */
void sw_guide_select (SwStageEditor *editor, SwGuideId id);
