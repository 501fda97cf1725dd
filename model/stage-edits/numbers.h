#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

/* Setting a stage's numbers by key name, as `engine` will read them. They need an open transaction;
 * SW_ABSENT leaves an item alone. */

void sw_stage_set_numbers (SwDocument *document, SwEngine engine, SwSectionId id, const char *key,
                           const double *items);
void sw_stage_set_number (SwDocument *document, SwEngine engine, SwSectionId id, const char *key,
                          double number);

/* The settings section in force, added in its usual place if the file lacks it. */
SwSectionId sw_stage_ensure_settings (SwDocument *document, const SwStage *stage,
                                      SwSectionKind kind);

/* Adds `offset`, in sprite pixels, to the `start` that `stage` has for each of these layers. Linked
 * layers follow their leaders; see sw_stage_list_movers(). */
void sw_stage_move_layers (SwDocument *document, const SwStage *stage, const SwSectionId *ids,
                           guint count, const double offset[SW_N_AXES]);
