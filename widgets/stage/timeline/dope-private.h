#pragma once

#include <gtk/gtk.h>

#include "model/common/problem-list.h"
#include "model/stage-editor/timeline/time-scale.h"
#include "model/stage-editor/timeline/timeline.h"
#include "widgets/common/drag.h"
#include "widgets/stage/timeline/look.h"

/* Shared by the dope-*.c files: the widget, and its geometry, drawing and input. */

#define ROW_HEIGHT 18
#define KEY_RADIUS 5
#define INDENT 14

typedef enum
{
  SW_PART_NONE,
  SW_PART_RULER,
  SW_PART_RANGE_START,
  SW_PART_RANGE_END,
  SW_PART_LABEL,
  SW_PART_FOLD,
  SW_PART_BACKGROUND,
  SW_PART_BODY,
  SW_PART_START,
  SW_PART_END,
  SW_PART_LOOP,
  SW_PART_STRETCH_START,
  SW_PART_STRETCH_END,
  SW_PART_VIEW, /* panning takes hold of this, wherever the pointer is */
} SwDopePart;

typedef struct
{
  SwDopePart part;
  int row;        /* or -1 */
  SwSectionId id; /* that row's */
  int tick;       /* of the key, edge or handle */
} SwDopeHit;

typedef struct
{
  SwDopeHit hit; /* SW_PART_NONE between gestures */
  double from_tick;
  GdkModifierType modifiers; /* at the press */
  SwPoint panned_to;
  int tick; /* where the thing held is now */

  SwStage *origin; /* while a transaction is open */
  GArray *ids;     /* what was selected */
} SwDopeGesture;

typedef struct _SwDopeSheet SwDopeSheet;

struct _SwDopeSheet
{
  GtkDrawingArea parent_instance;

  SwTimeline *timeline;
  SwStageEditor *editor;
  SwSelection *selection;
  SwClock *clock;
  SwProblemList *problems;

  SwTimeScale scale;
  gboolean is_fitted;
  GtkAdjustment *scroll;
  cairo_surface_t *still; /* all that does not change with the playhead; NULL when out of date */
  guint catch_up;

  SwDrag drag;
  SwDopeGesture gesture;
  gboolean space_is_down;
};

static inline const SwStage *
sw_dope_get_stage (SwDopeSheet *self)
{
  return sw_stage_editor_get_stage (self->editor);
}

/* Geometry */

/* A controller as it is shown: a key where `first` is `last`, else a bar. */
typedef struct
{
  double first, last;
  double period; /* 0 if it does not come again */
  gboolean runs;
} SwDopeMark;

SwDopeMark sw_dope_get_mark (SwDopeSheet *self, const SwController *controller);

/* The pass of the mark that is nearest to `tick`. */
SwDopeMark sw_dope_mark_near (SwDopeMark mark, double tick);

/* Kept near the widget, as cairo's coordinates are small. */
double sw_dope_to_x (SwDopeSheet *self, double tick);

/* Rows may be any number; sw_dope_get_row() is NULL for those that do not exist. */
const SwTimelineRow *sw_dope_get_row (SwDopeSheet *self, int row);
double sw_dope_get_row_top (SwDopeSheet *self, int row);
int sw_dope_get_row_at (SwDopeSheet *self, double y);
void sw_dope_get_visible_rows (SwDopeSheet *self, int *first, int *end);

/* The controllers that a row stands for: itself, or a group's. */
GPtrArray *sw_dope_list_members (SwDopeSheet *self, SwSectionId id);

/* The length of the loop that ends on this row, or 0. */
int sw_dope_get_loop (SwDopeSheet *self, SwSectionId id);

/* A group without a loop has its handle at the right edge. */
double sw_dope_get_loop_x (SwDopeSheet *self, SwSectionId id);

/* FALSE unless the selection is several controllers that take some time. */
gboolean sw_dope_get_stretch (SwDopeSheet *self, int ticks[2], double x[2]);

/* The distance between the ruler's labels, in ticks. */
int sw_dope_get_label_step (SwDopeSheet *self);

SwDopeHit sw_dope_hit (SwDopeSheet *self, SwPoint point);

/* Draws a tick to round times, problems and the keys in view, other than those held. */
int sw_dope_snap (SwDopeSheet *self, double tick);

/* The problem whose flag is there on the ruler, or NULL. */
const SwProblem *sw_dope_find_problem (SwDopeSheet *self, double x);

/* Has everything drawn again, not only the playhead. */
void sw_dope_invalidate (SwDopeSheet *self);
void sw_dope_pan (SwDopeSheet *self, SwPoint pixels);
void sw_dope_zoom_at (SwDopeSheet *self, double factor, double x);

/* Drawing */

void sw_dope_draw_lane (SwDopeSheet *self, cairo_t *cr, const SwTimelineRow *row, double top);
void sw_dope_light_lane (SwDopeSheet *self, cairo_t *cr, const SwController *controller,
                         double top);
gboolean sw_dope_draw (GtkWidget *widget, cairo_t *cr);

/* Input */

void sw_dope_install_input (GtkWidgetClass *class);
void sw_dope_begin_gesture (SwDopeSheet *self, SwDopeHit hit, const GdkEventButton *press);
