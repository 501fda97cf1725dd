#pragma once

#include <gtk/gtk.h>

#include "model/common/search.h"

/* Pops up a text field over the list of what it finds, and chooses the item that the user picks. */
void sw_search_box_show (GtkWidget *relative_to, SwSearch *search);
