#include "widgets/common/sprite-picker.h"

#include <glib/gi18n.h>

#include "widgets/common/controls.h"
#include "widgets/common/popover.h"
#include "widgets/common/thumbnails.h"

#define THUMBNAIL_WIDTH 80
#define THUMBNAIL_HEIGHT 56
#define N_COLUMNS 4
#define GRID_HEIGHT 270

enum
{
  COLUMN_SPRITE,
  COLUMN_LABEL,
};

#define SW_TYPE_SPRITE_PICKER (sw_sprite_picker_get_type ())
G_DECLARE_FINAL_TYPE (SwSpritePicker, sw_sprite_picker, SW, SPRITE_PICKER, GtkBox)

struct _SwSpritePicker
{
  GtkBox parent_instance;

  SwSpriteBank *bank;
  SwSpritesPicked picked;
  gpointer data;

  GtkWidget *search, *choose;
  GtkIconView *grid;
  SwThumbnails *thumbnails;
  gboolean is_drawing;
};

G_DEFINE_FINAL_TYPE (SwSpritePicker, sw_sprite_picker, GTK_TYPE_BOX)

static void
sw_sprite_picker_finalize (GObject *object)
{
  SwSpritePicker *self = SW_SPRITE_PICKER (object);

  g_clear_object (&self->bank);
  g_clear_object (&self->thumbnails);
  G_OBJECT_CLASS (sw_sprite_picker_parent_class)->finalize (object);
}

static void
sw_sprite_picker_class_init (SwSpritePickerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_sprite_picker_finalize;
}

static void
sw_sprite_picker_init (SwSpritePicker *self)
{
}

static const SwSprite *
get_sprite (GtkTreeModel *model, GtkTreeIter *iter)
{
  const SwSprite *sprite;

  gtk_tree_model_get (model, iter, COLUMN_SPRITE, &sprite, -1);
  return sprite;
}

/* The grid asks about every item to lay itself out, but only those that are seen need decoding. */
static void
fill_picture (GtkCellLayout *layout, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
              gpointer data)
{
  SwSpritePicker *self = data;

  g_object_set (cell, "surface",
                self->is_drawing ? sw_thumbnails_get (self->thumbnails, get_sprite (model, iter))
                                 : NULL,
                NULL);
}

static gboolean
draw_cb (SwSpritePicker *self, cairo_t *cr, GtkWidget *grid)
{
  self->is_drawing = TRUE;
  GTK_WIDGET_GET_CLASS (grid)->draw (grid, cr);
  self->is_drawing = FALSE;
  return GDK_EVENT_STOP;
}

/* “10” finds groups that begin with 10, and “10 2” or “10,2” narrows group 10 by index. */
static gboolean
matches (const char *search, SwSpriteNumber number)
{
  g_autofree char *label = g_strdup_printf ("%d %d", number.group, number.index);
  g_auto (GStrv) words = g_str_tokenize_and_fold (search, NULL, NULL);
  g_autofree char *wanted = g_strjoinv (" ", words);

  return g_str_has_prefix (label, wanted);
}

static void
fill_grid (SwSpritePicker *self)
{
  g_autoptr (GtkListStore) store = gtk_list_store_new (2, G_TYPE_POINTER, G_TYPE_STRING);

  for (guint i = 0; i < sw_sprite_bank_count (self->bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (self->bank, i);
      g_autofree char *label
          = g_strdup_printf ("%d, %d", sprite->number.group, sprite->number.index);

      if (sw_sprite_bank_find (self->bank, sprite->number) == sprite
          && matches (gtk_entry_get_text (GTK_ENTRY (self->search)), sprite->number))
        gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_SPRITE, sprite, COLUMN_LABEL,
                                           label, -1);
    }
  gtk_icon_view_set_model (self->grid, GTK_TREE_MODEL (store));
}

static gboolean
reveal_if_current (GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer data)
{
  gpointer *both = data;

  if (get_sprite (model, iter) != both[1])
    return FALSE;
  gtk_icon_view_select_path (both[0], path);
  gtk_icon_view_scroll_to_path (both[0], path, TRUE, 0.5f, 0);
  return TRUE;
}

static GArray *
list_chosen (SwSpritePicker *self)
{
  GtkTreeModel *model = gtk_icon_view_get_model (self->grid);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (SwSpriteNumber));
  GList *paths = gtk_icon_view_get_selected_items (self->grid);
  GtkTreeIter iter;

  paths = g_list_sort (paths, (GCompareFunc)gtk_tree_path_compare);
  for (GList *link = paths; link; link = link->next)
    if (gtk_tree_model_get_iter (model, &iter, link->data))
      g_array_append_val (numbers, get_sprite (model, &iter)->number);
  g_list_free_full (paths, (GDestroyNotify)gtk_tree_path_free);
  return numbers;
}

static void
selection_changed_cb (SwSpritePicker *self)
{
  g_autoptr (GArray) numbers = list_chosen (self);

  gtk_widget_set_sensitive (self->choose, numbers->len > 0);
}

static void
choose (SwSpritePicker *self)
{
  g_autoptr (GArray) numbers = list_chosen (self);

  if (numbers->len == 0)
    return;
  sw_popover_close (self->search);
  self->picked ((SwSpriteNumber *)numbers->data, numbers->len, self->data);
}

static void
search_activated_cb (SwSpritePicker *self)
{
  g_autoptr (GtkTreePath) first = gtk_tree_path_new_first ();

  if (!gtk_widget_get_sensitive (self->choose))
    gtk_icon_view_select_path (self->grid, first);
  choose (self);
}

static void
add_cells (SwSpritePicker *self)
{
  GtkCellLayout *layout = GTK_CELL_LAYOUT (self->grid);
  GtkCellRenderer *picture = gtk_cell_renderer_pixbuf_new ();
  GtkCellRenderer *label = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xalign", 0.5f, "scale",
                                         PANGO_SCALE_SMALL, NULL);

  gtk_cell_renderer_set_fixed_size (picture, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
  gtk_cell_layout_pack_start (layout, picture, FALSE);
  gtk_cell_layout_set_cell_data_func (layout, picture, fill_picture, self, NULL);
  gtk_cell_layout_pack_start (layout, label, FALSE);
  gtk_cell_layout_add_attribute (layout, label, "text", COLUMN_LABEL);
}

static void
build (SwSpritePicker *self)
{
  GtkWidget *bar = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 6, NULL);

  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"), "hexpand",
                               TRUE, "visible", TRUE, NULL);
  self->choose = g_object_new (GTK_TYPE_BUTTON, "label", _("Choose"), "sensitive", FALSE,
                               "visible", TRUE, NULL);
  self->grid = g_object_new (GTK_TYPE_ICON_VIEW, "columns", N_COLUMNS, "selection-mode",
                             GTK_SELECTION_MULTIPLE, "activate-on-single-click", TRUE,
                             "item-padding", 3, "visible", TRUE, NULL);
  self->thumbnails = sw_thumbnails_new (GTK_WIDGET (self->grid), THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
  sw_widget_describe (self->search, _("Search by group and index"), NULL);
  sw_widget_describe (self->choose, _("Choose"),
                      _("Hold Ctrl or Shift to choose several sprites"));
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self->grid)), _("Sprite picker"));
  add_cells (self);
  fill_grid (self);

  GtkWidget *scrolled = sw_scrolled_new (GTK_WIDGET (self->grid));
  g_object_set (scrolled, "min-content-height", GRID_HEIGHT, "shadow-type", GTK_SHADOW_IN, NULL);
  gtk_container_add (GTK_CONTAINER (bar), self->search);
  gtk_container_add (GTK_CONTAINER (bar), self->choose);
  gtk_container_add (GTK_CONTAINER (self), bar);
  gtk_container_add (GTK_CONTAINER (self), scrolled);

  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (fill_grid), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (search_activated_cb), self);
  g_signal_connect (self->search, "stop-search", G_CALLBACK (sw_popover_close), NULL);
  g_signal_connect_swapped (self->choose, "clicked", G_CALLBACK (choose), self);
  g_signal_connect_swapped (self->grid, "item-activated", G_CALLBACK (choose), self);
  g_signal_connect_swapped (self->grid, "draw", G_CALLBACK (draw_cb), self);
  sw_widget_follow (self->choose, self->grid, "selection-changed", selection_changed_cb, self);
}

GtkWidget *
sw_sprite_picker_pop (GtkWidget *relative_to, SwSpriteBank *bank, const SwSpriteNumber *current,
                      SwSpritesPicked picked, gpointer data)
{
  if (sw_sprite_bank_count (bank) == 0)
    return sw_popover_show (
        relative_to,
        sw_hint_new ("image-x-generic-symbolic",
                     _("The stage has no sprites yet. Drop a picture on the canvas to add one.")));

  SwSpritePicker *self
      = g_object_new (SW_TYPE_SPRITE_PICKER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                      "visible", TRUE, NULL);

  self->bank = g_object_ref (bank);
  self->picked = picked;
  self->data = data;
  build (self);
  if (current)
    gtk_tree_model_foreach (
        gtk_icon_view_get_model (self->grid), reveal_if_current,
        (gpointer[]){ self->grid, (gpointer)sw_sprite_bank_find (bank, *current) });
  return sw_popover_show (relative_to, GTK_WIDGET (self));
}
