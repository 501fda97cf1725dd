#pragma once

#include "model/stage/stage.h"

/* It has no name, or the one that it was made with. */
gboolean sw_controller_is_unnamed (const SwController *controller);

/* What it does, in a few translated words. */
char *sw_controller_describe (const SwController *controller);
