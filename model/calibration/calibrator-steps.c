#include "model/calibration/calibrator-steps.h"

#include <glib/gi18n.h>

#include "model/calibration/calibrator-private.h"
#include "model/calibration/edit-animations.h"

void
sw_calibrator_add_animation (SwCalibrator *self, const char *name)
{
  sw_document_begin (self->document, _("Add Animation"));
  sw_edit_own_animation (self->document, self->calibration, name);
  sw_document_commit (self->document);
  sw_calibrator_choose_animation (self, name);
}

void
sw_calibrator_rename_animation (SwCalibrator *self, const char *name)
{
  sw_document_begin (self->document, _("Rename Animation"));
  sw_edit_rename_animation (self->document, self->animation_name, name);
  sw_document_commit (self->document);
  sw_calibrator_choose_animation (self, name);
}

void
sw_calibrator_remove_animation (SwCalibrator *self)
{
  sw_document_begin (self->document, _("Remove Animation"));
  sw_edit_remove_animation (self->document, self->animation_name);
  sw_document_commit (self->document);
}

/* The chosen cells stay as they are, and so does playing. */
static void
commit_at (SwCalibrator *self, SwSide side, int step)
{
  self->side = side;
  sw_document_commit (self->document);
  sw_clock_seek (self->clock, CLAMP (step, 0, MAX (0, sw_calibrator_count_steps (self, side) - 1)));
}

void
sw_calibrator_insert_steps (SwCalibrator *self, SwSide side, guint position)
{
  if (!sw_calibrator_get_animation (self))
    return;
  position = MIN (position, (guint)sw_calibrator_count_steps (self, side));
  sw_document_begin (self->document, _("Add Steps"));
  sw_edit_insert_steps (self->document, self->calibration, self->animation_name, side, position,
                        self->chosen, self->n_chosen);
  commit_at (self, side, (int)(position + self->n_chosen - 1));
}

void
sw_calibrator_move_step (SwCalibrator *self, SwSide side, int step, guint position)
{
  int count = sw_calibrator_count_steps (self, side);

  if (step < 0 || step >= count)
    return;
  position = MIN (position, (guint)count);
  sw_document_begin (self->document, _("Move Step"));
  sw_edit_move_step (self->document, self->calibration, self->animation_name, side, step, position);
  commit_at (self, side, (int)position - ((int)position > step));
}

void
sw_calibrator_remove_step (SwCalibrator *self, SwSide side, int step)
{
  if (step < 0 || step >= sw_calibrator_count_steps (self, side))
    return;
  sw_document_begin (self->document, _("Remove Step"));
  sw_edit_remove_step (self->document, self->calibration, self->animation_name, side, step);
  commit_at (self, side, step);
}

void
sw_calibrator_mirror_side (SwCalibrator *self, SwSide side)
{
  sw_document_begin (self->document, _("Make It From the Other Side"));
  sw_edit_mirror_animation (self->document, self->calibration, self->animation_name, side);
  sw_document_commit (self->document);
}
