#pragma once

#include "app/page.h"

/* Adds the action that shows a stage's errors and what its zip would hold, and then writes it. */
void sw_package_dialog_attach (SwPage *page);
