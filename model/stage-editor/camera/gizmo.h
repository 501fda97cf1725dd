#pragma once

#include "model/stage-editor/stage-editor.h"

/* The camera's and the players' settings as lines and handles on the map of coverage.h. */

typedef enum
{
  SW_GIZMO_BOUND_LEFT,
  SW_GIZMO_BOUND_RIGHT,
  SW_GIZMO_BOUND_TOP,
  SW_GIZMO_BOUND_BOTTOM,
  SW_GIZMO_TOP_LEFT,
  SW_GIZMO_TOP_RIGHT,
  SW_GIZMO_BOTTOM_LEFT,
  SW_GIZMO_BOTTOM_RIGHT,
  SW_GIZMO_START,
  SW_GIZMO_ZOOM_OUT,
  SW_GIZMO_ZOOM_IN,
  SW_GIZMO_TENSION_LEFT,
  SW_GIZMO_TENSION_RIGHT,
  SW_GIZMO_FLOOR_TENSION,
  SW_GIZMO_TENSION_HIGH,
  SW_GIZMO_TENSION_LOW,

  SW_GIZMO_FLOOR,
  SW_GIZMO_PLAYER_1,
  SW_GIZMO_PLAYER_2,
  SW_GIZMO_MARGIN_LEFT,
  SW_GIZMO_MARGIN_RIGHT,
  SW_GIZMO_LIMIT_LEFT,
  SW_GIZMO_LIMIT_RIGHT,
  SW_N_GIZMOS,
  SW_NO_GIZMO = SW_N_GIZMOS,
} SwGizmoId;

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
} SwGizmoFamily;

typedef struct
{
  const char *label; /* marked with N_() */
  SwGizmoFamily family;
  SwSectionKind section;
  const char *keys[SW_N_AXES]; /* what a drag along each axis sets, or NULL */
  int side[SW_N_AXES];         /* -1 or 1 for one of a pair: left or right, top or bottom */
  const char *opposite;        /* the key of its mirror image, or NULL */
} SwGizmo;

const SwGizmo *sw_gizmo_get (SwGizmoId id);

typedef struct
{
  SwBox outline; /* flat for a line, and a point for a handle alone */
  SwPoint handle;
} SwGizmoShape;

/* FALSE for a gizmo that has no effect on this stage. */
gboolean sw_gizmo_locate (SwStageEditor *editor, SwGizmoId id, SwGizmoShape *shape);

/* The value that the engine reads for its key on this axis. */
double sw_gizmo_read (const SwStage *stage, SwGizmoId id, SwAxis axis);

/* Its label and values: “Floor: 200”. */
char *sw_gizmo_describe (const SwStage *stage, SwGizmoId id);

/* The camera that shows what a bound, a zoom limit or the start means. FALSE for other gizmos. */
gboolean sw_gizmo_get_camera (const SwStage *stage, const SwView *view, SwGizmoId id,
                              SwCamera *camera);

/* Moves the editor's camera there, if the gizmo has one. */
void sw_gizmo_look_from (SwStageEditor *editor, SwGizmoId id);

/* Selects its section, so that the inspector and the source show it. */
void sw_gizmo_select (SwStageEditor *editor, SwGizmoId id);
