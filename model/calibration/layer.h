#pragma once

#include "model/calibration/cell.h"
#include "model/text/text.h"

#define SW_STEP_COUNT_KEY "frames"

/* Far beyond any real animation; a count above it is cut short. */
#define SW_MAX_STEPS 1000

typedef struct
{
  SwGridPlace place;
  SwSection *section;
} SwFrameSection;

typedef struct
{
  char *name;
  SwSection *sections[SW_N_SIDES]; /* NULL for a side that is left out */
  GArray *steps[SW_N_SIDES];       /* of SwGridPlace */
} SwAnimation;

/* What one calibration file says by itself. The games merge sections of one title, and so does
 * this: each section here holds the lines of them all, under the id of the first. Immutable. */
typedef struct
{
  SwText *text;
  SwSection *common;                  /* or NULL */
  const SwSection *cells[SW_N_CELLS]; /* or NULL */
  GArray *frames;                     /* of SwFrameSection in file order, off the grid or on it */
  GPtrArray *animations;              /* in file order */
  GHashTable *animations_by_name;
} SwCalibrationLayer;

SwCalibrationLayer *sw_calibration_layer_new (const SwText *text);
void sw_calibration_layer_free (SwCalibrationLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCalibrationLayer, sw_calibration_layer_free)

/* An empty array that owns its layers. */
GPtrArray *sw_calibration_layers_new (void);

/* Whether it has [common], a frame or an animation, however spelt, or else no section at all. */
gboolean sw_text_is_calibration (const SwText *text);

/* One such line makes the games reject the whole file. */
gboolean sw_line_voids_calibration (const SwLine *line);
