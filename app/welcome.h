#pragma once

#include "app/window.h"

/* What a window without a document shows. */
GtkWidget *sw_welcome_new (SwWindow *window);
