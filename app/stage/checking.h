#pragma once

#include "app/stage/stage-page.h"

/* Checks the stage, and the files that it names, for as long as the page is open. */
void sw_checking_attach (SwStagePage *page);
