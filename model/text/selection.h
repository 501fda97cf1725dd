#pragma once

#include <glib-object.h>

#include "model/text/line.h"

/* What is chosen, shared by every view of a document. It holds ids in the order of choosing, and
 * emits "changed". */
#define SW_TYPE_SELECTION (sw_selection_get_type ())
G_DECLARE_FINAL_TYPE (SwSelection, sw_selection, SW, SELECTION, GObject)

SwSelection *sw_selection_new (void);

/* Lent until the next change. */
const SwSectionId *sw_selection_get (SwSelection *self, guint *count);
guint sw_selection_count (SwSelection *self);
gboolean sw_selection_contains (SwSelection *self, SwSectionId id);

/* The one chosen last, or SW_NO_SECTION. */
SwSectionId sw_selection_get_current (SwSelection *self);

void sw_selection_set (SwSelection *self, const SwSectionId *ids, guint count);

/* SW_NO_SECTION chooses nothing. */
void sw_selection_set_one (SwSelection *self, SwSectionId id);
void sw_selection_toggle (SwSelection *self, SwSectionId id);
