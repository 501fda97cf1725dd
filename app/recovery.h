#pragma once

#include "app/window.h"

/* Offers, one after another, the drafts that an earlier run left behind. A draft whose notice is
 * only closed is offered again next time. */
void sw_recovery_offer (SwWindow *window);
