#pragma once

#include <gtk/gtk.h>

#include "model/stage-editor/sprite-listing.h"
#include "model/stage-editor/stage-editor.h"

enum
{
  SW_SPRITE_COLUMN_INDEX,     /* guint */
  SW_SPRITE_COLUMN_IS_SHADED, /* gboolean; every other group is */
};

/* Draws the rows of the sprite list, and gives their tooltips. */
#define SW_TYPE_SPRITE_CELLS (sw_sprite_cells_get_type ())
G_DECLARE_FINAL_TYPE (SwSpriteCells, sw_sprite_cells, SW, SPRITE_CELLS, GObject)

SwSpriteCells *sw_sprite_cells_new (GtkTreeView *view, SwStageEditor *editor);
SwSpriteListing sw_sprite_cells_get_listing (SwSpriteCells *self);

/* Lent; NULL until it is ready. */
cairo_surface_t *sw_sprite_cells_get_thumbnail (SwSpriteCells *self, const SwSprite *sprite);

guint sw_sprite_cells_get_index (GtkTreeModel *model, GtkTreeIter *iter);
