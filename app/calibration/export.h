#pragma once

#include "app/page.h"

/* Adds the actions that write an animation as a GIF, and the sheet with its hitboxes as a PNG. */
void sw_calibration_export_attach (SwPage *page);
GtkWidget *sw_calibration_export_make_button (SwPage *page);
