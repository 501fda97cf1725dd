#pragma once

#include <gtksourceview/gtksource.h>

#include "model/common/advice.h"

/* Offers the schema's titles, keys and choices in a view of an SwSourceBuffer. */
#define SW_TYPE_SOURCE_COMPLETION (sw_source_completion_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceCompletion, sw_source_completion, SW, SOURCE_COMPLETION, GObject)

void sw_source_completion_attach (GtkSourceView *view, SwAdviser adviser);
