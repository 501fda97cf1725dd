#pragma once

#include <gtk/gtk.h>

#include "model/sprites/artwork.h"

/* Pictures that the user can put in order and take away. It emits "changed". */
#define SW_TYPE_ARTWORK_LIST (sw_artwork_list_get_type ())
G_DECLARE_FINAL_TYPE (SwArtworkList, sw_artwork_list, SW, ARTWORK_LIST, GtkFrame)

SwArtworkList *sw_artwork_list_new (void);
void sw_artwork_list_add (SwArtworkList *self, GPtrArray *artworks);
GPtrArray *sw_artwork_list_get (SwArtworkList *self);
