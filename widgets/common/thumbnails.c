#include "widgets/common/thumbnails.h"

#include "model/sprites/thumbnail.h"

typedef struct
{
  SwSprite sprite; /* holds its bitmap and palette, so that their addresses stay a valid key */
  int width, height, scale;
  cairo_surface_t *surface;
} Thumbnail;

struct _SwThumbnails
{
  GObject parent_instance;

  GtkWidget *widget; /* weak */
  int width, height;
  gboolean is_for_list;
  GHashTable *known;
};

G_DEFINE_FINAL_TYPE (SwThumbnails, sw_thumbnails, G_TYPE_OBJECT)

static void
thumbnail_clear (gpointer data)
{
  Thumbnail *thumbnail = data;

  g_clear_pointer (&thumbnail->sprite.bitmap, sw_bitmap_unref);
  g_clear_pointer (&thumbnail->sprite.palette, sw_palette_unref);
  g_clear_pointer (&thumbnail->surface, cairo_surface_destroy);
}

static void
thumbnail_unref (gpointer thumbnail)
{
  g_atomic_rc_box_release_full (thumbnail, thumbnail_clear);
}

static guint
thumbnail_hash (gconstpointer data)
{
  return g_direct_hash (((const Thumbnail *)data)->sprite.bitmap);
}

static gboolean
thumbnail_equal (gconstpointer first, gconstpointer second)
{
  const Thumbnail *a = first, *b = second;

  return a->sprite.bitmap == b->sprite.bitmap && a->sprite.palette == b->sprite.palette
         && a->scale == b->scale;
}

static void
sw_thumbnails_finalize (GObject *object)
{
  g_clear_weak_pointer (&SW_THUMBNAILS (object)->widget);
  g_hash_table_unref (SW_THUMBNAILS (object)->known);
  G_OBJECT_CLASS (sw_thumbnails_parent_class)->finalize (object);
}

static void
sw_thumbnails_class_init (SwThumbnailsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_thumbnails_finalize;
}

static void
sw_thumbnails_init (SwThumbnails *self)
{
  self->known = g_hash_table_new_full (thumbnail_hash, thumbnail_equal, thumbnail_unref, NULL);
}

SwThumbnails *
sw_thumbnails_new (GtkWidget *widget, int width, int height)
{
  SwThumbnails *self = g_object_new (SW_TYPE_THUMBNAILS, NULL);

  g_set_weak_pointer (&self->widget, widget);
  self->width = width;
  self->height = height;
  self->is_for_list = GTK_IS_TREE_VIEW (widget) || GTK_IS_ICON_VIEW (widget);
  return self;
}

/* Against grey, dark art shows in a dark theme and pale art in a light one. */
static void
put_on_plate (cairo_surface_t *surface)
{
  cairo_t *cr = cairo_create (surface);

  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_rgba (cr, 0.56, 0.56, 0.6, 0.55);
  cairo_paint (cr);
  cairo_destroy (cr);
}

static void
make_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Thumbnail *thumbnail = data;
  cairo_surface_t *surface
      = sw_sprite_make_thumbnail (&thumbnail->sprite, thumbnail->width * thumbnail->scale,
                                  thumbnail->height * thumbnail->scale);

  if (surface && SW_THUMBNAILS (source)->is_for_list)
    put_on_plate (surface);
  if (surface)
    cairo_surface_set_device_scale (surface, thumbnail->scale, thumbnail->scale);
  g_task_return_pointer (task, surface, (GDestroyNotify)cairo_surface_destroy);
}

static void
made_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  Thumbnail *thumbnail = g_task_get_task_data (G_TASK (result));

  thumbnail->surface = g_task_propagate_pointer (G_TASK (result), NULL);
  if (SW_THUMBNAILS (source)->widget)
    gtk_widget_queue_draw (SW_THUMBNAILS (source)->widget);
}

cairo_surface_t *
sw_thumbnails_get (SwThumbnails *self, const SwSprite *sprite)
{
  Thumbnail wanted
      = { *sprite, self->width, self->height, gtk_widget_get_scale_factor (self->widget) };
  Thumbnail *thumbnail = g_hash_table_lookup (self->known, &wanted);

  if (thumbnail)
    return thumbnail->surface;

  thumbnail = g_atomic_rc_box_dup (sizeof wanted, &wanted);
  sw_bitmap_ref (sprite->bitmap);
  if (sprite->palette)
    sw_palette_ref (sprite->palette);
  g_hash_table_add (self->known, thumbnail);

  g_autoptr (GTask) task = g_task_new (self, NULL, made_cb, NULL);
  g_task_set_priority (task, G_PRIORITY_DEFAULT_IDLE);
  g_task_set_task_data (task, g_atomic_rc_box_acquire (thumbnail), thumbnail_unref);
  g_task_run_in_thread (task, make_in_thread);
  return NULL;
}

void
sw_thumbnails_clear (SwThumbnails *self)
{
  g_hash_table_remove_all (self->known);
}
