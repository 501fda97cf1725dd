/* Shows the frames before and after the one that a paused layer shows. */

#include <glib/gi18n.h>

#include "widgets/common/paint.h"
#include "widgets/common/thumbnails.h"
#include "widgets/stage/timeline/parts.h"

#define LARGEST_GHOST 1024

typedef struct
{
  SwTimelineParts *parts;
  SwThumbnails *pictures;
  SwSectionId anim; /* whose pictures they are */
} State;

static void
clear (gpointer data)
{
  g_clear_object (&((State *)data)->pictures);
}

/* `side` is -1 for the frame before and 1 for the next. 0 rubs the frame's own shape out of them.
 */
static void
draw_ghost (SwCanvas *canvas, cairo_t *cr, const SwDrawItem *item, cairo_surface_t *picture,
            int side)
{
  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (canvas));
  double width = cairo_image_surface_get_width (picture) / scale;
  double height = cairo_image_surface_get_height (picture) / scale;
  SwPoint corners[4];

  sw_draw_item_get_outline (item, corners);

  cairo_matrix_t place = {
    (corners[1].x - corners[0].x) / width,
    (corners[1].y - corners[0].y) / width,
    (corners[3].x - corners[0].x) / height,
    (corners[3].y - corners[0].y) / height,
    corners[0].x,
    corners[0].y,
  };
  cairo_matrix_t inverse = place;

  if (cairo_matrix_invert (&inverse) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (picture);

  cairo_pattern_set_filter (pattern, CAIRO_FILTER_NEAREST);
  cairo_save (cr);
  sw_canvas_transform (canvas, cr);
  cairo_transform (cr, &place);
  cairo_set_source (cr, pattern);
  cairo_set_operator (cr, side == 0 ? CAIRO_OPERATOR_DEST_OUT : CAIRO_OPERATOR_OVER);
  cairo_paint_with_alpha (cr, side == 0 ? 0.8 : 0.3);
  sw_paint_set_colour (cr, side < 0 ? SW_OVERLAY_ERROR : SW_OVERLAY_SELECTION, 0.4);
  cairo_mask (cr, pattern);
  cairo_restore (cr);
  cairo_pattern_destroy (pattern);
}

static void
draw_frame (SwCanvas *canvas, cairo_t *cr, State *state, int side)
{
  SwTimelineParts *parts = state->parts;
  int tick = side == 0 ? sw_clock_get_tick (parts->clock)
                       : sw_frame_selection_find_neighbour (parts->frame_selection, side);

  if (tick < 0)
    return;

  int layer = sw_frame_selection_find_layer (parts->frame_selection);
  SwView view = sw_stage_editor_get_view (parts->editor);
  g_autoptr (SwDrawList) list
      = sw_scene_place (sw_stage_editor_get_scene (parts->editor), tick, &view, NULL);

  for (guint i = 0; i < list->n_items; i++)
    {
      const SwDrawItem *item = &list->items[i];
      cairo_surface_t *picture
          = (int)item->layer == layer ? sw_thumbnails_get (state->pictures, item->sprite) : NULL;

      if (picture)
        draw_ghost (canvas, cr, item, picture, side);
    }
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  State *state = data;
  const SwAnim *anim = sw_frame_selection_get_anim (state->parts->frame_selection);

  if (!anim || !g_settings_get_boolean (state->parts->settings, "show-onion-skin")
      || sw_clock_is_playing (state->parts->clock))
    return;
  if (anim->section->id != state->anim)
    sw_thumbnails_clear (state->pictures);
  state->anim = anim->section->id;
  cairo_push_group (cr);
  draw_frame (canvas, cr, state, -1);
  draw_frame (canvas, cr, state, 1);
  draw_frame (canvas, cr, state, 0);
  cairo_pop_group_to_source (cr);
  cairo_paint (cr);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "show-onion-skin", N_("Onion Skin") },
};
// clang-format on

void
sw_onion_skin_attach (SwTimelineParts *parts)
{
  static const SwTool overlay = { .state_size = sizeof (State), .clear = clear, .draw = draw };
  State *state = sw_canvas_add_tool (parts->panes->canvas, &overlay);

  state->parts = parts;
  state->pictures
      = sw_thumbnails_new (GTK_WIDGET (parts->panes->canvas), LARGEST_GHOST, LARGEST_GHOST);
  sw_action_set_add (parts->panes->actions, _("Overlays"), actions, G_N_ELEMENTS (actions),
                     parts->settings);
}
