#pragma once

#include <gtk/gtk.h>

#include "model/geometry.h"
#include "model/timeline/film.h"

/* An action's frames side by side, each as wide as it lasts. Put it in a scrolled window. */
#define SW_TYPE_FILM_STRIP (sw_film_strip_get_type ())
G_DECLARE_FINAL_TYPE (SwFilmStrip, sw_film_strip, SW, FILM_STRIP, GtkDrawingArea)

GtkWidget *sw_film_strip_new (SwFilm *film);
SwBox sw_film_strip_get_cell (SwFilmStrip *self, guint frame);
