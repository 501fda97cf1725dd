#pragma once

#include <gtk/gtk.h>

GtkApplication *sw_application_new (void);
