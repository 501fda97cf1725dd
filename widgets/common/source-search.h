#pragma once

#include <gtksourceview/gtksource.h>

/* Fields to find and replace text in a view of an SwSourceBuffer. */
#define SW_TYPE_SOURCE_SEARCH (sw_source_search_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceSearch, sw_source_search, SW, SOURCE_SEARCH, GtkBox)

SwSourceSearch *sw_source_search_new (GtkTextView *view);

/* Focuses the search field, which takes the text selected in the view. */
void sw_source_search_start (SwSourceSearch *self, gboolean to_replace);

/* Selects the next match, or the previous one for a negative `direction`. */
void sw_source_search_step (SwSourceSearch *self, int direction);
