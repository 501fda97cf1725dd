#include <glib/gi18n.h>

#include "model/calibration/calibrator-private.h"
#include "model/calibration/check.h"
#include "model/calibration/edit-frames.h"
#include "model/common/problem-list.h"
#include "model/signals.h"

G_DEFINE_FINAL_TYPE (SwCalibrator, sw_calibrator, G_TYPE_OBJECT)

static guint chosen_signal, changed_signal;

static gboolean
is_edited (SwCalibrator *self, SwCell cell)
{
  return memcmp (&self->calibration->frames[cell], &self->settled->frames[cell],
                 sizeof (SwCellFrame))
         != 0;
}

/* With no art to go by, the hitbox starts where the standing frame has it, or in the middle. */
static SwCellFrame
guess_blindly (SwCalibrator *self, SwCell cell)
{
  const SwCellFrame *standing = &self->settled->frames[SW_CELL_STANDING];
  const SwCommon *common = &self->settled->common;
  SwCellFrame frame = self->settled->frames[cell];

  frame.offset[SW_X] = sw_sheet_get_cell_width (self->sheet) / 2 - common->width / 2;
  frame.offset[SW_Y] = sw_sheet_get_cell_height (self->sheet) / 2 - common->height / 2;
  if (standing->has_offsets)
    memcpy (frame.offset, standing->offset, sizeof frame.offset);
  frame.has_offsets = TRUE;
  return frame;
}

static void
suggest (SwCalibrator *self)
{
  SwCells wanted = self->reviewed;
  SwCells lacking = sw_suggest_find_lacking (self->settled, self->sheet);

  for (guint i = 0; i < self->n_chosen; i++)
    wanted.has[self->chosen[i]] |= lacking.has[self->chosen[i]];
  sw_suggest (self->settled, self->sheet, &wanted, &self->suggestions);

  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    {
      if (!wanted.has[cell] || self->suggestions.cells.has[cell])
        continue;
      self->suggestions.frames[cell] = guess_blindly (self, cell);
      self->suggestions.cells.has[cell] = TRUE;
    }
}

void
sw_calibrator_refresh (SwCalibrator *self, gboolean is_new_choice)
{
  if (!sw_document_is_in_transaction (self->document))
    suggest (self);
  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    {
      self->suggested.has[cell] = self->suggestions.cells.has[cell] && !is_edited (self, cell);
      self->shown[cell] = self->suggested.has[cell] ? self->suggestions.frames[cell]
                                                    : self->calibration->frames[cell];
    }
  if (is_new_choice)
    g_signal_emit (self, chosen_signal, 0);
  g_signal_emit (self, changed_signal, 0);
}

static void
read_text (SwCalibrator *self, GPtrArray *sources, SwCalibrationEngine engine)
{
  SwCalibration *read
      = sw_calibration_read (sw_document_get_text (self->document), sources, engine);

  g_clear_pointer (&self->calibration, sw_calibration_unref);
  self->calibration = read;
  sw_calibrator_keep_animation (self);
  if (self->settled && sw_document_is_in_transaction (self->document))
    return;

  for (SwCell cell = 0; self->settled && cell < SW_N_CELLS; cell++)
    self->reviewed.has[cell] &= !is_edited (self, cell);
  g_clear_pointer (&self->settled, sw_calibration_unref);
  self->settled = sw_calibration_ref (read);
}

static void
update (SwCalibrator *self, GPtrArray *sources, SwCalibrationEngine engine, gboolean is_new_choice)
{
  read_text (self, sources, engine);
  sw_calibrator_refresh (self, is_new_choice);
  if (self->settled != self->calibration)
    return;

  g_autoptr (GPtrArray) problems
      = sw_calibration_check (self->settled, self->sheet, self->sheet_error);
  sw_problem_list_set (sw_problem_list_for_document (self->document), problems);
}

static void
document_changed_cb (SwCalibrator *self)
{
  update (self, self->calibration->sources, self->calibration->engine, FALSE);
}

void
sw_calibrator_load (SwCalibrator *self, SwCalibrationEngine engine, GPtrArray *sources,
                    const SwSheet *sheet, const GError *sheet_error)
{
  g_autoptr (SwSheet) old_sheet = self->sheet;

  self->sheet = sheet ? sw_sheet_ref (sheet) : NULL;
  g_clear_error (&self->sheet_error);
  self->sheet_error = sheet_error ? g_error_copy (sheet_error) : NULL;
  update (self, sources, engine, TRUE);
}

static void
sw_calibrator_finalize (GObject *object)
{
  SwCalibrator *self = SW_CALIBRATOR (object);

  g_clear_object (&self->document);
  g_clear_object (&self->selection);
  g_clear_object (&self->clock);
  g_clear_pointer (&self->calibration, sw_calibration_unref);
  g_clear_pointer (&self->settled, sw_calibration_unref);
  g_clear_pointer (&self->sheet, sw_sheet_unref);
  g_clear_error (&self->sheet_error);
  g_free (self->animation_name);
  G_OBJECT_CLASS (sw_calibrator_parent_class)->finalize (object);
}

static void
sw_calibrator_class_init (SwCalibratorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_calibrator_finalize;
  chosen_signal = sw_signal_new (SW_TYPE_CALIBRATOR, "chosen");
  changed_signal = sw_signal_new (SW_TYPE_CALIBRATOR, "changed");
}

static void
sw_calibrator_init (SwCalibrator *self)
{
  self->selection = sw_selection_new ();
  self->clock = sw_clock_new ();
  self->chosen[self->n_chosen++] = SW_CELL_STANDING;
  self->side = SW_SIDE_RIGHT;
  self->aids.pinned = SW_CELL_NONE;
  self->aids.shows[SW_AID_GRID] = TRUE;
  self->aids.shows[SW_AID_FLOOR] = TRUE;
  self->aids.shows[SW_AID_HITBOX] = TRUE;
  sw_calibrator_set_delay_ms (self, SW_USUAL_DELAY_MS);
  sw_signal_follow (self->selection, "changed", sw_calibrator_follow_selection, self);
}

SwCalibrator *
sw_calibrator_new (SwDocument *document)
{
  SwCalibrator *self = g_object_new (SW_TYPE_CALIBRATOR, NULL);

  self->document = g_object_ref (document);
  read_text (self, NULL, sw_text_get_calibration_engine (sw_document_get_text (document)));
  sw_calibrator_refresh (self, FALSE);
  sw_signal_follow (document, "changed", document_changed_cb, self);
  return self;
}

SwDocument *
sw_calibrator_get_document (SwCalibrator *self)
{
  return self->document;
}

const SwCalibration *
sw_calibrator_get_calibration (SwCalibrator *self)
{
  return self->calibration;
}

const SwSheet *
sw_calibrator_get_sheet (SwCalibrator *self)
{
  return self->sheet;
}

const SwProblem *
sw_calibrator_find_problem (SwCalibrator *self, SwCell cell)
{
  GPtrArray *problems = sw_problem_list_get (sw_problem_list_for_document (self->document));
  const SwProblem *gravest = NULL;

  for (guint i = 0; i < problems->len; i++)
    {
      const SwProblem *problem = problems->pdata[i];

      if (sw_problem_get_cell (problem) == cell
          && (!gravest || problem->severity > gravest->severity))
        gravest = problem;
    }
  return gravest;
}

const SwCellFrame *
sw_calibrator_get_frames (SwCalibrator *self)
{
  return self->shown;
}

const SwCells *
sw_calibrator_get_suggested (SwCalibrator *self)
{
  return &self->suggested;
}

const SwCells *
sw_calibrator_get_reviewed (SwCalibrator *self)
{
  return &self->reviewed;
}

static void
choose_next_reviewed (SwCalibrator *self)
{
  if (self->reviewed.has[sw_calibrator_get_cell (self)])
    return;
  for (int i = 0; i < SW_N_CELLS; i++)
    {
      SwCell cell = sw_cell_in_working_order (i);

      if (self->reviewed.has[cell])
        {
          sw_calibrator_choose_cell (self, cell);
          return;
        }
    }
}

void
sw_calibrator_review (SwCalibrator *self, const SwCells *cells)
{
  self->reviewed = *cells;
  sw_calibrator_refresh (self, TRUE);
  choose_next_reviewed (self);
}

void
sw_calibrator_accept (SwCalibrator *self, const SwCells *cells)
{
  SwCells accepted;

  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    {
      accepted.has[cell] = cells->has[cell] && self->suggested.has[cell];
      self->reviewed.has[cell] &= !accepted.has[cell];
    }
  sw_document_begin (self->document, _("Accept Suggestions"));
  sw_edit_move_frames (self->document, self->calibration, self->shown, &accepted, 0, 0);
  sw_document_commit (self->document);
  sw_calibrator_review (self, &self->reviewed);
}

SwAids
sw_calibrator_get_aids (SwCalibrator *self)
{
  return self->aids;
}

void
sw_calibrator_set_aids (SwCalibrator *self, SwAids aids)
{
  self->aids = aids;
  g_signal_emit (self, changed_signal, 0);
}
