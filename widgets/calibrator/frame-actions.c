#include <glib/gi18n.h>

#include "model/calibration/edit-frames.h"
#include "widgets/calibrator/calibrator-panes.h"
#include "widgets/common/notices.h"

#define LARGE 4 /* in a nudge's variant, beside its direction */
#define LARGE_NUDGE 10

static gboolean
has_chosen_frame (const SwCalibratorPanes *panes, gboolean own_only)
{
  const SwCellFrame *frames = sw_calibrator_get_frames (panes->calibrator);
  guint count;
  const SwCell *cells = sw_calibrator_list_cells (panes->calibrator, &count);

  for (guint i = 0; i < count; i++)
    if (own_only ? frames[cells[i]].is_own : frames[cells[i]].has_offsets)
      return TRUE;
  return FALSE;
}

static gboolean
has_hitbox (gpointer panes)
{
  return has_chosen_frame (panes, FALSE);
}

static gboolean
has_own_frame (gpointer panes)
{
  return has_chosen_frame (panes, TRUE);
}

static void
nudge (gpointer data, int variant)
{
  static const int directions[][SW_N_AXES] = {
    [GTK_POS_LEFT] = { -1, 0 },
    [GTK_POS_RIGHT] = { 1, 0 },
    [GTK_POS_TOP] = { 0, -1 },
    [GTK_POS_BOTTOM] = { 0, 1 },
  };
  SwCalibrator *calibrator = ((const SwCalibratorPanes *)data)->calibrator;
  SwDocument *document = sw_calibrator_get_document (calibrator);
  SwCells cells = sw_calibrator_get_cells (calibrator);
  const int *direction = directions[variant % LARGE];
  int distance = variant >= LARGE ? LARGE_NUDGE : 1;

  sw_document_begin_merging (document, _("Move Hitbox"), "nudge");
  sw_edit_move_frames (document, sw_calibrator_get_calibration (calibrator),
                       sw_calibrator_get_frames (calibrator), &cells, direction[SW_X] * distance,
                       direction[SW_Y] * distance);
  sw_document_commit (document);
}

static void
step_cell (gpointer data, int direction)
{
  sw_calibrator_choose_next_cell (((const SwCalibratorPanes *)data)->calibrator, direction);
}

static void
go_to_twin (gpointer data, int unused)
{
  SwCalibrator *calibrator = ((const SwCalibratorPanes *)data)->calibrator;

  sw_calibrator_choose_cell (calibrator, sw_cell_get_twin (sw_calibrator_get_cell (calibrator)));
}

static void
choose_all (gpointer data, int unused)
{
  SwCalibrator *calibrator = ((const SwCalibratorPanes *)data)->calibrator;
  SwCell cells[SW_N_CELLS], current = sw_calibrator_get_cell (calibrator);
  guint count = 0;

  for (SwCell i = 1; i <= SW_N_CELLS; i++)
    {
      SwCell cell = (current + i) % SW_N_CELLS;

      if (sw_calibrator_get_frames (calibrator)[cell].has_offsets
          || sw_sheet_has_art (sw_calibrator_get_sheet (calibrator), cell))
        cells[count++] = cell;
    }
  if (count > 0)
    sw_calibrator_choose_cells (calibrator, cells, count);
}

static GtkClipboard *
get_clipboard (const SwCalibratorPanes *panes)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (panes->canvas), GDK_SELECTION_CLIPBOARD);
}

static void
copy (gpointer data, int unused)
{
  const SwCalibratorPanes *panes = data;
  SwCells cells = sw_calibrator_get_cells (panes->calibrator);
  g_autofree char *copied
      = sw_calibration_copy_offsets (sw_calibrator_get_frames (panes->calibrator), &cells);

  gtk_clipboard_set_text (get_clipboard (panes), copied, -1);
}

static void
received_cb (GtkClipboard *clipboard, const char *copied, gpointer data)
{
  g_autoptr (SwCalibrator) calibrator = data;
  SwDocument *document = sw_calibrator_get_document (calibrator);
  SwCells cells = sw_calibrator_get_cells (calibrator);

  if (!copied || sw_document_is_in_transaction (document))
    return;
  sw_document_begin (document, _("Paste Offsets"));
  sw_edit_paste_offsets (document, sw_calibrator_get_calibration (calibrator), &cells, copied);
  sw_document_commit (document);
}

static void
paste (gpointer data, int unused)
{
  const SwCalibratorPanes *panes = data;

  gtk_clipboard_request_text (get_clipboard (panes), received_cb, g_object_ref (panes->calibrator));
}

static void
clear (gpointer data, int unused)
{
  SwCalibrator *calibrator = ((const SwCalibratorPanes *)data)->calibrator;
  SwDocument *document = sw_calibrator_get_document (calibrator);
  SwCells cells = sw_calibrator_get_cells (calibrator);

  sw_document_begin (document, _("Clear"));
  sw_edit_clear_frames (document, &cells);
  sw_document_commit (document);
}

static void
mirror (gpointer data, int takes_all)
{
  const SwCalibratorPanes *panes = data;
  const SwCalibration *calibration = sw_calibrator_get_calibration (panes->calibrator);
  SwDocument *document = sw_calibrator_get_document (panes->calibrator);
  SwCells cells = sw_calibrator_get_cells (panes->calibrator);

  for (SwCell cell = 0; takes_all && cell < SW_N_CELLS; cell++)
    cells.has[cell] = sw_cell_get_side (cell) == SW_SIDE_RIGHT && calibration->frames[cell].is_own;
  sw_document_begin (document, _("Mirror to Twins"));

  guint count = sw_edit_mirror_frames (document, calibration,
                                       sw_calibrator_get_sheet (panes->calibrator), &cells);
  sw_document_commit (document);
  if (count == 0)
    sw_toast_show (GTK_WIDGET (panes->canvas),
                   _("Mirroring needs a calibrated cell whose twin has art."));
}

// clang-format off
#define NUDGE(name, label, key, direction)                                                         \
  { "nudge-" name, label, key, nudge, has_hitbox, .variant = (direction), .on_canvas = TRUE,       \
    .starts_section = (direction) == GTK_POS_LEFT },                                               \
  { "shove-" name, NULL, "<Shift>" key, nudge, has_hitbox, .variant = LARGE + (direction),         \
    .on_canvas = TRUE }

static const SwActionEntry actions[] = {
  { "mirror", N_("Mirror to Twins"), "m", mirror, has_hitbox, .on_canvas = TRUE },
  { "mirror-all", N_("Mirror All to the Left"), "<Shift>m", mirror, .variant = TRUE,
    .on_canvas = TRUE },
  { "copy", N_("Copy Offsets"), "<Primary>c", copy, has_hitbox, .on_canvas = TRUE,
    .starts_section = TRUE },
  { "paste", N_("Paste Offsets"), "<Primary>v", paste, .on_canvas = TRUE },
  { "clear", N_("Clear"), "Delete", clear, has_own_frame, .on_canvas = TRUE },
  { "select-all", N_("Select All"), "<Primary>a", choose_all, .on_canvas = TRUE,
    .starts_section = TRUE },
  { "next-cell", N_("Next Cell"), "Page_Down", step_cell, .variant = 1, .on_canvas = TRUE },
  { "previous-cell", N_("Previous Cell"), "Page_Up", step_cell, .variant = -1, .on_canvas = TRUE },
  { "twin", N_("Go to Twin"), "t", go_to_twin, .on_canvas = TRUE },
  NUDGE ("left", N_("Move Left"), "Left", GTK_POS_LEFT),
  NUDGE ("right", N_("Move Right"), "Right", GTK_POS_RIGHT),
  NUDGE ("up", N_("Move Up"), "Up", GTK_POS_TOP),
  NUDGE ("down", N_("Move Down"), "Down", GTK_POS_BOTTOM),
};
// clang-format on

void
sw_frame_actions_attach (const SwCalibratorPanes *panes)
{
  sw_action_set_add (panes->actions, _("Cells"), actions, G_N_ELEMENTS (actions), (gpointer)panes);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_START,
                    sw_action_set_make_menu_button (panes->actions, _("Cells")));
}
