#include <glib/gi18n.h>

#include "model/stage-editor/outline.h"
#include "model/stage-editor/picking.h"
#include "widgets/common/paint.h"
#include "widgets/stage/stage-panes.h"

/* With no SFF every layer has one, and more than this are no longer legible. */
#define MAX_SHOWN 60

static void
draw_placeholder (SwCanvas *canvas, cairo_t *cr, const SwPlaceholder *placeholder)
{
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwSectionId id = stage->layers[placeholder->layer].section->id;
  SwBox box = sw_canvas_box_to_widget (canvas, placeholder->box);
  SwOverlayColour colour = sw_selection_contains (sw_stage_editor_get_selection (editor), id)
                               ? SW_OVERLAY_SELECTION
                               : SW_OVERLAY_WARNING;
  g_autofree char *title = sw_outline_dup_title (stage, SW_SECTION_LAYER, id);
  g_autofree char *detail = sw_outline_dup_detail (stage, SW_SECTION_LAYER, id);
  /* Translators: on the canvas; a layer's name, then its type and sprite number. */
  g_autofree char *text = g_strdup_printf (_("%s has no art\n%s"), title, detail);

  sw_paint_box_path (cr, box);
  cairo_set_source_rgba (cr, 0.1, 0.1, 0.1, 0.9);
  cairo_fill_preserve (cr);
  sw_paint_stroke (cr, colour);
  sw_paint_tag (GTK_WIDGET (canvas), cr,
                (SwPoint){ (box.left + box.right) / 2, (box.top + box.bottom) / 2 },
                (SwPoint){ 0.5, 0.5 }, text, colour);
}

static void
draw (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  g_autoptr (GArray) placeholders = sw_list_placeholders (sw_stage_canvas_get_editor (canvas));
  SwBox visible = sw_canvas_get_visible (canvas);
  guint n_shown = 0;

  for (guint i = 0; i < placeholders->len && n_shown < MAX_SHOWN; i++)
    {
      const SwPlaceholder *placeholder = &g_array_index (placeholders, SwPlaceholder, i);

      if (!sw_box_overlaps (placeholder->box, visible))
        continue;
      draw_placeholder (canvas, cr, placeholder);
      n_shown++;
    }
}

void
sw_placeholders_attach (const SwStagePanes *panes)
{
  static const SwTool overlay = { .draw = draw };

  sw_canvas_add_tool (panes->canvas, &overlay);
}
