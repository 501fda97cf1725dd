#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

/* Whole actions. The edits need an open transaction. */

/* The lowest number from `first` on that no action has and nothing refers to. */
int sw_action_find_free_number (const SwStage *stage, int first);

/* The ids of the layers and controllers that play this action, in that order. */
GArray *sw_action_list_users (const SwStage *stage, const SwAction *action);

/* The sum of its frames' times, without those that hold for good. */
gint64 sw_action_get_length (const SwAction *action);

/* The frames give their sprite, offset and time. */
SwSectionId sw_action_add (SwDocument *document, int number, const SwFrame *frames, guint count,
                           SwSectionId before);

/* The copy gets the next free number. */
SwSectionId sw_action_duplicate (SwDocument *document, const SwStage *stage,
                                 const SwAction *action);

/* Its users follow. Fails if another action has the number, or it is negative. */
gboolean sw_action_renumber (SwDocument *document, const SwStage *stage, const SwAction *action,
                             int number, GError **error);
