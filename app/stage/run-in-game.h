#pragma once

#include "app/page.h"

/* Saves the stage and starts a match on it, in the game that the user has named for its engine. */
void sw_run_in_game_attach (SwPage *page);
GtkWidget *sw_run_in_game_make_button (SwPage *page);
