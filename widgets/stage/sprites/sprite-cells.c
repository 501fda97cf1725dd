#include "widgets/stage/sprites/sprite-cells.h"

#include "model/signals.h"
#include "widgets/common/thumbnails.h"

#define THUMBNAIL_WIDTH 34
#define THUMBNAIL_HEIGHT 22
#define ROW_HEIGHT 24
#define USAGE_DELAY_MS 150

struct _SwSpriteCells
{
  GObject parent_instance;

  GtkTreeView *view;
  SwStageEditor *editor;
  SwSpriteBank *bank;
  guint usage_timeout;
  SwThumbnails *thumbnails;
};

G_DEFINE_FINAL_TYPE (SwSpriteCells, sw_sprite_cells, G_TYPE_OBJECT)

SwSpriteListing
sw_sprite_cells_get_listing (SwSpriteCells *self)
{
  return (SwSpriteListing){ sw_stage_editor_get_stage (self->editor), self->bank,
                            sw_stage_editor_get_sprite_usage (self->editor) };
}

cairo_surface_t *
sw_sprite_cells_get_thumbnail (SwSpriteCells *self, const SwSprite *sprite)
{
  return sw_thumbnails_get (self->thumbnails, sprite);
}

guint
sw_sprite_cells_get_index (GtkTreeModel *model, GtkTreeIter *iter)
{
  guint index;

  gtk_tree_model_get (model, iter, SW_SPRITE_COLUMN_INDEX, &index, -1);
  return index;
}

/* The view also asks about rows while they are being refilled, and while it is out of sight. */
static gboolean
is_shown (SwSpriteCells *self, guint index)
{
  return index < sw_sprite_bank_count (self->bank)
         && gtk_widget_get_mapped (GTK_WIDGET (self->view));
}

static void
fill_picture (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
              GtkTreeIter *iter, gpointer data)
{
  SwSpriteCells *self = data;
  guint index = sw_sprite_cells_get_index (model, iter);

  if (!is_shown (self, index))
    return;

  const SwSprite *sprite = sw_sprite_bank_get (self->bank, index);
  if (sw_bitmap_get_damage (sprite->bitmap))
    g_object_set (cell, "icon-name", "dialog-warning-symbolic", NULL);
  else
    g_object_set (cell, "surface", sw_thumbnails_get (self->thumbnails, sprite), NULL);
}

static char *
make_markup (SwSpriteCells *self, guint index, const char *separator)
{
  if (!is_shown (self, index))
    return NULL;

  SwSpriteListing listing = sw_sprite_cells_get_listing (self);
  const SwSprite *sprite = sw_sprite_bank_get (self->bank, index);
  g_autofree char *description = sw_sprite_describe (sprite);
  g_autofree char *users = sw_sprite_listing_describe_users (&listing, index);

  return g_markup_printf_escaped ("<b>%d</b>, %d  <span size='smaller' alpha='65%%'>%s%s%s</span>",
                                  sprite->number.group, sprite->number.index, users, separator,
                                  description);
}

static void
fill_text (GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
           gpointer self)
{
  g_autofree char *markup = make_markup (self, sw_sprite_cells_get_index (model, iter), " · ");

  g_object_set (cell, "markup", markup, NULL);
}

static gboolean
query_tooltip_cb (SwSpriteCells *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkTreeModel *model;
  GtkTreeIter iter;

  if (!gtk_tree_view_get_tooltip_context (self->view, &x, &y, by_keyboard, &model, NULL, &iter))
    return FALSE;

  g_autofree char *markup = make_markup (self, sw_sprite_cells_get_index (model, &iter), "\n");
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static gboolean
forget_usage (gpointer data)
{
  SwSpriteCells *self = data;

  self->usage_timeout = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
  return G_SOURCE_REMOVE;
}

static void
stage_changed_cb (SwSpriteCells *self)
{
  SwSpriteBank *bank = sw_stage_editor_get_sprites (self->editor);

  g_clear_handle_id (&self->usage_timeout, g_source_remove);
  if (sw_sprite_bank_count (bank) < sw_sprite_bank_count (self->bank))
    sw_thumbnails_clear (self->thumbnails);
  if (g_set_object (&self->bank, bank))
    forget_usage (self);
  else
    self->usage_timeout = g_timeout_add (USAGE_DELAY_MS, forget_usage, self);
}

static void
sw_sprite_cells_finalize (GObject *object)
{
  SwSpriteCells *self = SW_SPRITE_CELLS (object);

  g_clear_handle_id (&self->usage_timeout, g_source_remove);
  g_clear_object (&self->thumbnails);
  g_clear_object (&self->bank);
  g_clear_object (&self->editor);
  g_clear_object (&self->view);
  G_OBJECT_CLASS (sw_sprite_cells_parent_class)->finalize (object);
}

static void
sw_sprite_cells_class_init (SwSpriteCellsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_sprite_cells_finalize;
}

static void
sw_sprite_cells_init (SwSpriteCells *self)
{
}

static void
add_cell (SwSpriteCells *self, GtkCellRenderer *cell, int width, GtkTreeCellDataFunc fill)
{
  static const GdkRGBA shade = { 0.5, 0.5, 0.5, 0.12 };
  GtkTreeViewColumn *column = gtk_tree_view_get_column (self->view, 0);

  g_object_set (cell, "cell-background-rgba", &shade, "width", width, "height", ROW_HEIGHT, "ypad",
                0, NULL);
  gtk_tree_view_column_pack_start (column, cell, width < 0);
  gtk_tree_view_column_add_attribute (column, cell, "cell-background-set",
                                      SW_SPRITE_COLUMN_IS_SHADED);
  gtk_tree_view_column_set_cell_data_func (column, cell, fill, self, NULL);
}

SwSpriteCells *
sw_sprite_cells_new (GtkTreeView *view, SwStageEditor *editor)
{
  SwSpriteCells *self = g_object_new (SW_TYPE_SPRITE_CELLS, NULL);

  self->view = g_object_ref (view);
  self->editor = g_object_ref (editor);
  self->thumbnails = sw_thumbnails_new (GTK_WIDGET (view), THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
  g_set_object (&self->bank, sw_stage_editor_get_sprites (editor));
  gtk_tree_view_append_column (view,
                               g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing",
                                             GTK_TREE_VIEW_COLUMN_FIXED, "expand", TRUE, NULL));
  add_cell (self, gtk_cell_renderer_pixbuf_new (), THUMBNAIL_WIDTH + 10, fill_picture);
  add_cell (self,
            g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, NULL), -1,
            fill_text);
  sw_signal_follow (view, "query-tooltip", query_tooltip_cb, self);
  sw_signal_follow (editor, "stage-changed", stage_changed_cb, self);
  return self;
}
