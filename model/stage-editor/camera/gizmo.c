#include "model/stage-editor/camera/gizmo.h"

#include <glib/gi18n.h>

#include "model/stage/coverage.h"

/* Handles sit at different shares of their lines, so that gizmos which coincide can be told apart.
 */
#define BOUND_SHARE 0.5
#define ZOOM_SHARE 0.08
#define TENSION_SHARE 0.28
#define LEVEL_SHARE 0.64
#define MARGIN_SHARE 0.14
#define LIMIT_SHARE 0.3

#define BOUND SW_FAMILY_BOUND, SW_SECTION_CAMERA
#define ZOOM SW_FAMILY_ZOOM, SW_SECTION_CAMERA
#define TENSION SW_FAMILY_TENSION, SW_SECTION_CAMERA
#define PLAYER SW_FAMILY_PLAYER, SW_SECTION_PLAYER_INFO
#define MARGIN SW_FAMILY_MARGIN, SW_SECTION_BOUND
#define LIMIT SW_FAMILY_LIMIT, SW_SECTION_PLAYER_INFO

/* In the order of SwGizmoId. */
// clang-format off
static const SwGizmo gizmos[SW_N_GIZMOS] = {
  { N_("Left bound"), BOUND, { "boundleft" }, { -1, 0 }, "boundright" },
  { N_("Right bound"), BOUND, { "boundright" }, { 1, 0 }, "boundleft" },
  { N_("Top bound"), BOUND, { NULL, "boundhigh" }, { 0, -1 } },
  { N_("Bottom bound"), BOUND, { NULL, "boundlow" }, { 0, 1 } },
  { N_("Top Left Corner"), BOUND, { "boundleft", "boundhigh" }, { -1, -1 }, "boundright" },
  { N_("Top Right Corner"), BOUND, { "boundright", "boundhigh" }, { 1, -1 }, "boundleft" },
  { N_("Bottom Left Corner"), BOUND, { "boundleft", "boundlow" }, { -1, 1 }, "boundright" },
  { N_("Bottom Right Corner"), BOUND, { "boundright", "boundlow" }, { 1, 1 }, "boundleft" },
  { N_("Start Camera"), SW_FAMILY_START, SW_SECTION_CAMERA, { "startx", "starty" } },
  { N_("Widest"), ZOOM, { "zoomout" }, { -1, 0 } },
  { N_("Closest"), ZOOM, { "zoomin" }, { 1, 0 } },
  { N_("Tension"), TENSION, { "tension" }, { -1, 0 } },
  { N_("Tension"), TENSION, { "tension" }, { 1, 0 } },
  { N_("Floor tension"), TENSION, { NULL, "floortension" }, { 0, 1 } },
  { N_("Top tension"), TENSION, { NULL, "tensionhigh" }, { 0, -1 } },
  { N_("Bottom tension"), TENSION, { NULL, "tensionlow" }, { 0, 1 } },

  { N_("Floor"), SW_FAMILY_FLOOR, SW_SECTION_STAGE_INFO, { NULL, "zoffset" } },
  { N_("Player 1"), PLAYER, { "p1startx", "p1starty" }, .opposite = "p2startx" },
  { N_("Player 2"), PLAYER, { "p2startx", "p2starty" }, .opposite = "p1startx" },
  { N_("Screen margin"), MARGIN, { "screenleft" }, { -1, 0 }, "screenright" },
  { N_("Screen margin"), MARGIN, { "screenright" }, { 1, 0 }, "screenleft" },
  { N_("Walking limit"), LIMIT, { "leftbound" }, { -1, 0 }, "rightbound" },
  { N_("Walking limit"), LIMIT, { "rightbound" }, { 1, 0 }, "leftbound" },
};
// clang-format on

const SwGizmo *
sw_gizmo_get (SwGizmoId id)
{
  return &gizmos[id];
}

double
sw_gizmo_read (const SwStage *stage, SwGizmoId id, SwAxis axis)
{
  const SwGizmo *gizmo = &gizmos[id];
  SwValue value = sw_stage_read_key (stage, sw_stage_key (gizmo->section, gizmo->keys[axis]),
                                     stage->sections[gizmo->section]);

  return sw_is_given (value.items[0]) ? sw_number_tidy (value.items[0]) : 0;
}

char *
sw_gizmo_describe (const SwStage *stage, SwGizmoId id)
{
  GString *description = g_string_new (_(gizmos[id].label));
  const char *separator = ": ";

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (gizmos[id].keys[axis])
      {
        g_autofree char *number = sw_number_format (sw_gizmo_read (stage, id, axis));

        g_string_append_printf (description, "%s%s", separator, number);
        separator = ", ";
      }
  return g_string_free (description, FALSE);
}

gboolean
sw_gizmo_get_camera (const SwStage *stage, const SwView *view, SwGizmoId id, SwCamera *camera)
{
  const SwGizmo *gizmo = &gizmos[id];
  double widest;

  switch (gizmo->family)
    {
    case SW_FAMILY_BOUND:
      *camera = sw_view_get_extreme (stage, view, gizmo->side[SW_X], gizmo->side[SW_Y]);
      return TRUE;
    case SW_FAMILY_START:
      *camera = sw_stage_get_start_view_at (stage, view->width, view->height).camera;
      return TRUE;
    case SW_FAMILY_ZOOM:
      *camera = sw_view_get_extreme (stage, view, 0, 0);
      if (id == SW_GIZMO_ZOOM_IN)
        sw_stage_get_zoom_range (stage, &widest, &camera->zoom);
      return TRUE;
    default:
      return FALSE;
    }
}

void
sw_gizmo_look_from (SwStageEditor *editor, SwGizmoId id)
{
  SwView view = sw_stage_editor_get_view (editor);
  SwCamera camera;

  if (sw_gizmo_get_camera (sw_stage_editor_get_stage (editor), &view, id, &camera))
    sw_stage_editor_set_camera (editor, id == SW_GIZMO_START ? NULL : &camera);
}

void
sw_gizmo_select (SwStageEditor *editor, SwGizmoId id)
{
  SwSectionKind kind = gizmos[id].section;
  const SwSection *section = sw_stage_editor_get_stage (editor)->sections[kind];

  sw_selection_set_one (sw_stage_editor_get_selection (editor),
                        section ? section->id : SW_ABSENT_SETTINGS (kind));
}

/* Where the floor is on the map, at the editor's tick and camera. */
static double
find_floor (SwStageEditor *editor)
{
  SwView view = sw_stage_editor_get_view (editor);
  SwPoint feet
      = sw_scene_locate_player (sw_stage_editor_get_scene (editor),
                                sw_stage_editor_get_tick (editor), &view, (SwPoint){ 0 }, NULL);

  return sw_view_to_map (sw_stage_editor_get_stage (editor), &view, feet).y;
}

static SwGizmoShape
upright (SwBox across, double x, double share)
{
  return (SwGizmoShape){ { x, across.top, x, across.bottom },
                         { x, across.top + (across.bottom - across.top) * share } };
}

static SwGizmoShape
level (SwBox across, double y, double share)
{
  return (SwGizmoShape){ { across.left, y, across.right, y },
                         { across.left + (across.right - across.left) * share, y } };
}

static SwGizmoShape
spot (double x, double y)
{
  return (SwGizmoShape){ { x, y, x, y }, { x, y } };
}

/* Along one side of `box`, or at a corner, and `inset` inside it. */
static SwGizmoShape
on_side (SwBox box, const int side[SW_N_AXES], double inset, double share)
{
  double x = side[SW_X] < 0 ? box.left + inset : box.right - inset;
  double y = side[SW_Y] < 0 ? box.top + inset : box.bottom - inset;

  if (side[SW_X] && side[SW_Y])
    return spot (x, y);
  return side[SW_X] ? upright (box, x, share) : level (box, y, share);
}

/* Ikemen GO keeps the camera level on a stage that does not follow jumps. */
static gboolean
obeys_vertical_bounds (const SwStage *stage, const SwView *view)
{
  SwStage taller = *stage;

  taller.camera.bound_high = G_MININT / 2;
  taller.camera.bound_low = 0;
  return sw_stage_get_reach (&taller, view).top < 0;
}

static gboolean
has_effect (const SwStage *stage, const SwView *view, SwGizmoId id)
{
  if (id == SW_GIZMO_BOUND_TOP || id == SW_GIZMO_BOUND_BOTTOM)
    return obeys_vertical_bounds (stage, view);
  if (gizmos[id].family == SW_FAMILY_TENSION && gizmos[id].keys[SW_Y])
    return sw_is_given (stage->camera.tension_low) == (id != SW_GIZMO_FLOOR_TENSION);
  return TRUE;
}

static SwGizmoShape
find_place (SwStageEditor *editor, const SwStage *stage, SwView view, SwGizmoId id)
{
  const SwGizmo *gizmo = &gizmos[id];
  SwBox screen = sw_view_get_coverage (stage, &view);
  SwBox edges = sw_view_get_widest_coverage (stage, &view);
  double value = sw_gizmo_read (stage, id, gizmo->keys[SW_X] ? SW_X : SW_Y);
  SwBox shown = sw_gizmo_get_camera (stage, &view, id, &view.camera)
                    ? sw_view_get_coverage (stage, &view)
                    : screen;

  switch (gizmo->family)
    {
    case SW_FAMILY_BOUND:
      return on_side (edges, gizmo->side, 0, BOUND_SHARE);
    case SW_FAMILY_START:
      return spot ((shown.left + shown.right) / 2, (shown.top + shown.bottom) / 2);
    case SW_FAMILY_ZOOM:
      return (SwGizmoShape){ shown, on_side (shown, gizmo->side, 0, ZOOM_SHARE).handle };
    case SW_FAMILY_TENSION:
      if (id == SW_GIZMO_FLOOR_TENSION)
        return level (screen, find_floor (editor) - value, LEVEL_SHARE);
      return on_side (screen, gizmo->side, value, gizmo->keys[SW_X] ? TENSION_SHARE : LEVEL_SHARE);
    case SW_FAMILY_FLOOR:
      edges.left = fmin (edges.left, screen.left);
      edges.right = fmax (edges.right, screen.right);
      return (SwGizmoShape){ level (edges, find_floor (editor), 0).outline,
                             level (screen, find_floor (editor), 0.5).handle };
    case SW_FAMILY_PLAYER:
      return spot (value, find_floor (editor) + sw_gizmo_read (stage, id, SW_Y));
    case SW_FAMILY_MARGIN:
      return on_side (screen, gizmo->side, value, MARGIN_SHARE);
    default:
      return upright (screen, value, LIMIT_SHARE);
    }
}

gboolean
sw_gizmo_locate (SwStageEditor *editor, SwGizmoId id, SwGizmoShape *shape)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwView view = sw_stage_editor_get_view (editor);

  *shape = find_place (editor, stage, view, id);
  return has_effect (stage, &view, id);
}
