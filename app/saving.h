#pragma once

#include "app/page.h"

/* Saving as the user meets it: with dialogs, and a notice if it fails. They return whether the
 * document is now on disk. */
gboolean sw_saving_save (SwPage *page);
gboolean sw_saving_save_as (SwPage *page);

/* Asks about unsaved work, and returns whether the page may close. */
gboolean sw_saving_confirm_close (SwPage *page);
