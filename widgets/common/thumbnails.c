#include "widgets/common/thumbnails.h"

#include "model/common/task.h"
#include "model/sprites/thumbnail.h"

#define MAX_TASKS 2

/* Above this, those that the widget did not last draw are forgotten. */
#define MAX_SIZE (16 << 20)

typedef struct
{
  SwSprite sprite; /* holds its bitmap and palette, so that their addresses stay a valid key */
  int width, height, scale;
  gboolean is_on_plate, is_icon, is_light;
  cairo_surface_t *surface;
  guint drawing; /* the last that asked for it */
} Thumbnail;

struct _SwThumbnails
{
  GObject parent_instance;

  GtkWidget *widget; /* weak */
  int width, height;
  gboolean is_for_list;
  GHashTable *known, *waiting, *making;
  GQueue queue; /* the waiting ones in their order */
  gsize size;
  guint drawing;
};

G_DEFINE_FINAL_TYPE (SwThumbnails, sw_thumbnails, G_TYPE_OBJECT)

static void
thumbnail_free (gpointer data)
{
  Thumbnail *thumbnail = data;

  sw_sprite_clear (&thumbnail->sprite);
  g_clear_pointer (&thumbnail->surface, cairo_surface_destroy);
  g_free (thumbnail);
}

static Thumbnail *
thumbnail_copy (const Thumbnail *thumbnail)
{
  Thumbnail *copy = g_memdup2 (thumbnail, sizeof *thumbnail);

  copy->sprite = sw_sprite_copy (&thumbnail->sprite);
  copy->surface = cairo_surface_reference (thumbnail->surface);
  return copy;
}

static gsize
measure (const Thumbnail *thumbnail)
{
  return !thumbnail->surface ? 0
                             : (gsize)cairo_image_surface_get_stride (thumbnail->surface)
                                   * cairo_image_surface_get_height (thumbnail->surface);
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
         && a->scale == b->scale && a->is_icon == b->is_icon && a->is_light == b->is_light;
}

static void
forget_waiting (SwThumbnails *self)
{
  g_queue_clear (&self->queue);
  g_hash_table_remove_all (self->waiting);
}

static void
sw_thumbnails_finalize (GObject *object)
{
  SwThumbnails *self = SW_THUMBNAILS (object);

  g_clear_weak_pointer (&self->widget);
  g_queue_clear (&self->queue);
  g_hash_table_unref (self->known);
  g_hash_table_unref (self->waiting);
  g_hash_table_unref (self->making);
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
  self->known = g_hash_table_new_full (thumbnail_hash, thumbnail_equal, thumbnail_free, NULL);
  self->waiting = g_hash_table_new_full (thumbnail_hash, thumbnail_equal, thumbnail_free, NULL);
  self->making = g_hash_table_new (thumbnail_hash, thumbnail_equal);
}

/* A list asks about all its rows when it measures them, but draws only those in sight. Each
 * thumbnail that is made has it drawn again, and so asking for those that it still needs. */
static gboolean
draw_cb (SwThumbnails *self)
{
  self->drawing++;
  forget_waiting (self);
  return GDK_EVENT_PROPAGATE;
}

SwThumbnails *
sw_thumbnails_new (GtkWidget *widget, int width, int height)
{
  SwThumbnails *self = g_object_new (SW_TYPE_THUMBNAILS, NULL);

  g_set_weak_pointer (&self->widget, widget);
  self->width = width;
  self->height = height;
  self->is_for_list = GTK_IS_TREE_VIEW (widget) || GTK_IS_ICON_VIEW (widget);
  g_signal_connect_object (widget, "draw", G_CALLBACK (draw_cb), self, G_CONNECT_SWAPPED);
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

static gboolean
make (gpointer data, const SwProgress *progress, GError **error)
{
  Thumbnail *thumbnail = data;
  int width = thumbnail->width * thumbnail->scale, height = thumbnail->height * thumbnail->scale;

  thumbnail->surface
      = thumbnail->is_icon
            ? sw_sprite_make_icon (&thumbnail->sprite, width, height, thumbnail->is_light)
            : sw_sprite_make_thumbnail (&thumbnail->sprite, width, height);
  if (thumbnail->surface && thumbnail->is_on_plate)
    put_on_plate (thumbnail->surface);
  if (thumbnail->surface)
    cairo_surface_set_device_scale (thumbnail->surface, thumbnail->scale, thumbnail->scale);
  return TRUE;
}

static gboolean
forget_if_unseen (gpointer thumbnail, gpointer unused, gpointer data)
{
  SwThumbnails *self = data;

  if (((Thumbnail *)thumbnail)->drawing == self->drawing)
    return FALSE;
  self->size -= measure (thumbnail);
  return TRUE;
}

static void start_tasks (SwThumbnails *self);

static void
made_cb (gpointer owner, gpointer data, const GError *error)
{
  SwThumbnails *self = owner;
  Thumbnail *thumbnail = data;

  g_hash_table_remove (self->making, thumbnail);
  if (!self->widget)
    return;

  /* A sprite whose file could not be read is tried again at the next drawing. */
  if (thumbnail->surface || sw_bitmap_get_damage (thumbnail->sprite.bitmap))
    {
      if (self->size > MAX_SIZE)
        g_hash_table_foreach_remove (self->known, forget_if_unseen, self);
      thumbnail->drawing = self->drawing;
      self->size += measure (thumbnail);
      g_hash_table_add (self->known, thumbnail_copy (thumbnail));
      gtk_widget_queue_draw (self->widget);
    }
  if (!gtk_widget_get_mapped (self->widget))
    forget_waiting (self);
  start_tasks (self);
}

static void
start_tasks (SwThumbnails *self)
{
  static const SwTaskKind kind = { make, made_cb, thumbnail_free };

  while (self->queue.head && g_hash_table_size (self->making) < MAX_TASKS)
    {
      Thumbnail *thumbnail = g_queue_pop_head (&self->queue);

      g_hash_table_steal (self->waiting, thumbnail);
      g_hash_table_add (self->making, thumbnail);
      g_object_unref (sw_task_start (self, &kind, thumbnail));
    }
}

static cairo_surface_t *
get (SwThumbnails *self, const SwSprite *sprite, gboolean is_icon, gboolean is_light)
{
  Thumbnail wanted
      = { *sprite,           self->width, self->height, gtk_widget_get_scale_factor (self->widget),
          self->is_for_list, is_icon,     is_light };
  Thumbnail *thumbnail = g_hash_table_lookup (self->known, &wanted);

  if (thumbnail)
    {
      thumbnail->drawing = self->drawing;
      return thumbnail->surface;
    }
  if (g_hash_table_contains (self->making, &wanted)
      || g_hash_table_contains (self->waiting, &wanted))
    return NULL;

  thumbnail = thumbnail_copy (&wanted);
  g_hash_table_add (self->waiting, thumbnail);
  g_queue_push_tail (&self->queue, thumbnail);
  start_tasks (self);
  return NULL;
}

cairo_surface_t *
sw_thumbnails_get (SwThumbnails *self, const SwSprite *sprite)
{
  return get (self, sprite, FALSE, FALSE);
}

cairo_surface_t *
sw_thumbnails_get_icon (SwThumbnails *self, const SwSprite *sprite, gboolean is_light)
{
  return get (self, sprite, TRUE, is_light);
}

void
sw_thumbnails_clear (SwThumbnails *self)
{
  forget_waiting (self);
  g_hash_table_remove_all (self->known);
  self->size = 0;
}
