#pragma once

#include "model/stage-editor/stage-editor.h"
#include "model/stage/controller-keys.h"

/* The rows of the dope sheet, and the view state that shapes them. It emits "changed" when they may
 * have, as after every edit. */
#define SW_TYPE_TIMELINE (sw_timeline_get_type ())
G_DECLARE_FINAL_TYPE (SwTimeline, sw_timeline, SW, TIMELINE, GObject)

typedef struct
{
  SwSectionKind kind; /* a group, a controller or a layer */
  SwSectionId id;
  gboolean is_child, has_children;
} SwTimelineRow;

typedef enum
{
  SW_TIMELINE_BY_LAYER,  /* controllers stand under each of their layers, not under their group */
  SW_TIMELINE_FILTERED,  /* only what touches the layers that were selected last */
  SW_TIMELINE_RECORDING, /* dragging a layer sets a key */
  SW_TIMELINE_PICKING, /* clicking a layer adds it to the selected controller's, or takes it out */
} SwTimelineOption;

SwTimeline *sw_timeline_new (SwStageEditor *editor);
SwStageEditor *sw_timeline_get_editor (SwTimeline *self);

/* For looking at other ticks without moving the picture's own. Lent until the stage changes. */
SwPlayback *sw_timeline_get_playback (SwTimeline *self);

gboolean sw_timeline_get_option (SwTimeline *self, SwTimelineOption option);
void sw_timeline_set_option (SwTimeline *self, SwTimelineOption option, gboolean on);

/* Of SwTimelineRow; lent until "changed". */
const GArray *sw_timeline_get_rows (SwTimeline *self);
int sw_timeline_find_row (SwTimeline *self, SwSectionId id);

gboolean sw_timeline_is_folded (SwTimeline *self, SwSectionId id);
void sw_timeline_set_folded (SwTimeline *self, SwSectionId id, gboolean folded);

/* Folds all rows, or unfolds them if all are folded. */
void sw_timeline_fold_all (SwTimeline *self);

/* The controllers that the filter lets through, folded away or not; lent until "changed". */
const GPtrArray *sw_timeline_get_controllers (SwTimeline *self);

/* How many ticks there are to see. */
int sw_timeline_get_length (SwTimeline *self);

/* All that is selected, of any kind, in the order of choosing. */
GArray *sw_timeline_list_selected (SwTimeline *self);
gboolean sw_timeline_has_controllers_selected (SwTimeline *self);

/* The current layer, or the one layer of the current controller or group; else NULL. */
const SwLayer *sw_timeline_get_subject (SwTimeline *self);

/* Adds a layer to those of the current controller or group, or takes it out, as one undo step. */
gboolean sw_timeline_toggle_target (SwTimeline *self, SwSectionId layer, GError **error);

/* Adds a controller at the playhead for what is selected, and selects it. One that shows, hides or
 * switches does the opposite of what its layer is doing. */
gboolean sw_timeline_add_controller (SwTimeline *self, SwControllerType type, GError **error);
