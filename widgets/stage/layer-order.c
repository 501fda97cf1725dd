#include <glib/gi18n.h>

#include "model/stage-editor/arrange.h"
#include "model/stage-edits/folders.h"
#include "widgets/common/controls.h"
#include "widgets/stage/layer-tools.h"
#include "widgets/stage/row-drag.h"

enum
{
  FORWARD = 1 << 0,
  ALL_THE_WAY = 1 << 1,
};

#define FEWEST_TO_DISTRIBUTE 3

static void
reorder (const SwStagePanes *panes, SwLayerSlot slot, const SwLayer *member)
{
  SwDocument *document = sw_stage_editor_get_document (panes->editor);
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (panes->editor, SW_SECTION_LAYER);

  if (ids->len == 0)
    return;
  sw_document_begin (document, _("Reorder Layers"));
  sw_layer_tools_report_links (
      panes, sw_folders_reorder (document, sw_stage_editor_get_stage (panes->editor), ids, slot,
                                 member, !sw_layer_tools_is_on_one_layer (panes)));
  sw_document_commit (document);
  sw_layer_list_reveal_selection (panes->layer_list);
}

static void
step (gpointer data, int how)
{
  const SwStagePanes *panes = data;
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (panes->editor, SW_SECTION_LAYER);
  const SwStage *stage = sw_stage_editor_get_stage (panes->editor);
  SwLayerSlot slot = sw_slot_beyond (stage, ids, how & FORWARD, how & ALL_THE_WAY);

  reorder (panes, slot, sw_folder_find_at (stage, ids, slot));
}

static void
rows_dropped (const SwRowDrop *drop, gpointer data)
{
  const SwStagePanes *panes = data;
  const SwStage *stage = sw_stage_editor_get_stage (panes->editor);
  g_autoptr (GArray) ids = sw_outline_row_list_layers (stage, &drop->row);
  const SwLayer *layer
      = ids->len > 0 ? sw_stage_get_listed_layer (stage, ids, drop->is_above ? ids->len - 1 : 0)
                     : NULL;

  reorder (panes,
           layer ? sw_slot_beside_layer (stage, layer, drop->is_above)
                 : sw_slot_beside_players (stage, drop->is_above),
           drop->is_inside ? layer : NULL);
}

static void
align (gpointer panes, int alignment)
{
  sw_align_layers (((const SwStagePanes *)panes)->editor, alignment);
}

static void
distribute (gpointer panes, int axis)
{
  sw_distribute_layers (((const SwStagePanes *)panes)->editor, axis);
}

static gboolean
can_distribute (gpointer panes)
{
  SwStageEditor *editor = ((const SwStagePanes *)panes)->editor;

  return sw_selection_count (sw_stage_editor_get_selection (editor)) >= FEWEST_TO_DISTRIBUTE
         && sw_has_editable_layers (editor);
}

// clang-format off
#define STEP(how) step, sw_layer_tools_has_selected, .variant = (how)
#define ALIGN(alignment) NULL, align, sw_layer_tools_has_editable, .variant = (alignment)

static const SwActionEntry actions[] = {
  { "layers-to-front", N_("Bring to Front"), "<Primary><Shift>Page_Up", STEP (FORWARD | ALL_THE_WAY) },
  { "raise-layers", N_("Bring Forward"), "<Primary>Page_Up", STEP (FORWARD) },
  { "lower-layers", N_("Send Backward"), "<Primary>Page_Down", STEP (0) },
  { "layers-to-back", N_("Send to Back"), "<Primary><Shift>Page_Down", STEP (ALL_THE_WAY) },

  { "align-left", N_("Align Left"), ALIGN (SW_ALIGN_LEFT), .starts_section = TRUE },
  { "align-centre", N_("Centre Across"), ALIGN (SW_ALIGN_CENTRE) },
  { "align-right", N_("Align Right"), ALIGN (SW_ALIGN_RIGHT) },
  { "align-top", N_("Align Top"), ALIGN (SW_ALIGN_TOP) },
  { "align-middle", N_("Centre Down"), ALIGN (SW_ALIGN_MIDDLE) },
  { "align-bottom", N_("Align Bottom"), ALIGN (SW_ALIGN_BOTTOM) },
  { "align-floor", N_("Stand on the Floor"), ALIGN (SW_ALIGN_FLOOR) },

  { "distribute-across", N_("Distribute Across"), NULL, distribute, can_distribute, .variant = SW_X,
    .starts_section = TRUE },
  { "distribute-down", N_("Distribute Down"), NULL, distribute, can_distribute, .variant = SW_Y },
};
// clang-format on

void
sw_layer_order_attach (const SwStagePanes *panes)
{
  sw_action_set_add (panes->actions, _("Arrange"), actions, G_N_ELEMENTS (actions),
                     (gpointer)panes);
  sw_row_drag_attach (panes, rows_dropped, (gpointer)panes);
}
