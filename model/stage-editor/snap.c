#include "model/stage-editor/snap.h"

#include "model/stage-editor/guides.h"
#include "model/stage-editor/layer-probe.h"
#include "model/stage/links.h"

/* Layers further apart than this many reaches do not attract, or a full stage would be all glue. */
#define NEIGHBOURHOOD 12

struct SwMagnets
{
  SwBox screen;
  double floor;
  GArray *boxes;
  GArray *guides; /* in pixels too */
};

typedef struct
{
  double sources[4];
  double correction, line;
  double reach;
} Search;

SwMagnets *
sw_magnets_new (SwStageEditor *editor)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwSelection *selection = sw_stage_editor_get_selection (editor);
  SwView view = sw_stage_editor_get_view (editor);
  SwMagnets *magnets = g_new (SwMagnets, 1);

  *magnets = (SwMagnets){ { 0, 0, view.width, view.height },
                          sw_layer_probe_get_floor (editor, &view),
                          g_array_new (FALSE, FALSE, sizeof (SwBox)),
                          sw_stage_list_guides (stage) };
  for (guint i = 0; i < magnets->guides->len; i++)
    {
      SwGuide *guide = &g_array_index (magnets->guides, SwGuide, i);

      guide->at = sw_guide_locate (editor, *guide);
    }

  g_autoptr (SwDrawList) list = sw_stage_editor_place (editor, NULL, NULL);
  for (guint i = 0; i < list->n_items; i++)
    {
      const SwLayer *layer = &stage->layers[list->items[i].layer];
      SwLayerBounds bounds;

      if (sw_selection_contains (selection, layer->section->id)
          || sw_selection_contains (selection,
                                    sw_layer_get_delta_owner (stage, layer)->section->id))
        continue;
      sw_draw_item_get_outline (&list->items[i], bounds.corners);

      SwBox box = sw_layer_bounds_get_box (&bounds);
      g_array_append_val (magnets->boxes, box);
    }
  return magnets;
}

void
sw_magnets_free (SwMagnets *magnets)
{
  g_array_unref (magnets->boxes);
  g_array_unref (magnets->guides);
  g_free (magnets);
}

static void
try_line (Search *search, double line)
{
  for (guint i = 0; i < G_N_ELEMENTS (search->sources); i++)
    {
      if (fabs (line - search->sources[i]) >= search->reach)
        continue;
      search->correction = line - search->sources[i];
      search->reach = fabs (search->correction);
      search->line = line;
    }
}

static void
list_lines (SwBox box, SwAxis axis, double lines[3])
{
  lines[0] = axis == SW_X ? box.left : box.top;
  lines[1] = axis == SW_X ? box.right : box.bottom;
  lines[2] = (lines[0] + lines[1]) / 2;
}

static void
try_box (Search *search, SwBox box, SwAxis axis)
{
  double lines[3];

  list_lines (box, axis, lines);
  try_line (search, lines[0]);
  try_line (search, lines[1]);
  /* Scenes are often symmetrical from side to side, but seldom from top to bottom. */
  if (axis == SW_X)
    try_line (search, lines[2]);
}

static Search
search_axis (const SwMagnets *magnets, SwDragFlags flags, SwBox box, double own_axis, SwAxis axis,
             double reach)
{
  double margin = reach * NEIGHBOURHOOD;
  SwBox around = { box.left - margin, box.top - margin, box.right + margin, box.bottom + margin };
  Search search = { .sources[3] = own_axis, .line = SW_ABSENT, .reach = reach };

  list_lines (box, axis, search.sources);
  if (axis == SW_Y)
    search.sources[2] = search.sources[0];
  for (guint i = 0; (flags & SW_DRAG_GUIDES) && i < magnets->guides->len; i++)
    if (g_array_index (magnets->guides, SwGuide, i).axis == axis)
      try_line (&search, g_array_index (magnets->guides, SwGuide, i).at);
  if (flags & SW_DRAG_SCREEN)
    try_box (&search, magnets->screen, axis);
  if ((flags & SW_DRAG_SCREEN) && axis == SW_Y)
    try_line (&search, magnets->floor);
  for (guint i = 0; (flags & SW_DRAG_LAYERS) && i < magnets->boxes->len; i++)
    if (sw_box_overlaps (around, g_array_index (magnets->boxes, SwBox, i)))
      try_box (&search, g_array_index (magnets->boxes, SwBox, i), axis);
  return search;
}

SwPoint
sw_magnets_snap (const SwMagnets *magnets, const SwGesture *gesture, SwDragFlags flags, SwBox box,
                 SwPoint axis, SwPoint travel, SwPoint *lines)
{
  SwBox moved
      = { box.left + travel.x, box.top + travel.y, box.right + travel.x, box.bottom + travel.y };
  Search found[SW_N_AXES];

  for (SwAxis along = 0; along < SW_N_AXES; along++)
    {
      double distance = sw_point_along (travel, along);

      found[along]
          = search_axis (magnets, gesture->stirs[along] && distance != 0 ? flags : 0, moved,
                         sw_point_along (axis, along) + distance, along, gesture->reach);
    }
  *lines = (SwPoint){ found[SW_X].line, found[SW_Y].line };
  return (SwPoint){ travel.x + found[SW_X].correction, travel.y + found[SW_Y].correction };
}
