#pragma once

#include "app/page.h"

/* Keeps a draft of a page for as long as it has unsaved work. A thread does all the writing. */
#define SW_TYPE_DRAFTER (sw_drafter_get_type ())
G_DECLARE_FINAL_TYPE (SwDrafter, sw_drafter, SW, DRAFTER, GObject)

SwDrafter *sw_drafter_new (SwPage *page);

/* Removes the draft, and gives up the caller's reference. */
void sw_drafter_close (SwDrafter *self);

/* The page has taken over the work in that draft, which goes once it is safe elsewhere. */
void sw_drafter_supersede (SwDrafter *self, const char *id);
