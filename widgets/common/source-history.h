#pragma once

#include <gtksourceview/gtksource.h>

#include "model/text/document.h"

/* Hands a source view's Undo and Redo to the document. */
#define SW_TYPE_SOURCE_HISTORY (sw_source_history_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceHistory, sw_source_history, SW, SOURCE_HISTORY, GObject)

GtkSourceUndoManager *sw_source_history_new (SwDocument *document);
