#pragma once

#include "model/stage/engine.h"
#include "model/text/text.h"

/* What a DEF is, and which engine it was made for, going by its text alone. */

/* Characters, screenpacks and storyboards are DEFs too. Fails with SW_TEXT_ERROR_KIND, and a
 * message that says which of them this is. */
gboolean sw_text_check_stage (const SwText *text, GError **error);

/* The first line that asks for something that only Ikemen GO can load, or NULL. */
const SwLine *sw_text_find_ikemen_line (const SwText *text);

/* Ikemen GO if there is such a line, and else M.U.G.E.N. */
SwEngine sw_text_get_usual_engine (const SwText *text);
