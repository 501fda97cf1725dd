#pragma once

#include "app/page.h"

/* Keeps a draft of a page for as long as it has unsaved work. A thread does all the writing. */
#define SW_TYPE_AUTOSAVE (sw_autosave_get_type ())
G_DECLARE_FINAL_TYPE (SwAutosave, sw_autosave, SW, AUTOSAVE, GObject)

SwAutosave *sw_autosave_new (SwPage *page);

/* Removes the draft, and gives up the caller's reference. */
void sw_autosave_close (SwAutosave *self);

/* The page has taken over the work in that draft, which goes once it is safe elsewhere. */
void sw_autosave_supersede (SwAutosave *self, const char *id);
