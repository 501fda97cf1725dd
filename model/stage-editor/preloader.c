#include "model/stage-editor/preloader.h"

#include <gio/gio.h>

#include "model/render/compositor.h"
#include "model/signals.h"

/* Up to this many pixels a frame are decoded on the spot, which is quicker than a flicker. */
#define PIXELS_PER_FRAME 400000

struct _SwPreloader
{
  GObject parent_instance;

  SwStageEditor *editor;
  gint64 pixels_left;
  gboolean is_busy;
  gboolean is_awaited; /* the last list lacked something */

  SwSpriteBank *bank; /* keeps the waiting sprites alive */
  GQueue waiting;
  GHashTable *queued; /* the sprites and actions' frames that have been queued */
};

G_DEFINE_FINAL_TYPE (SwPreloader, sw_preloader, G_TYPE_OBJECT)

static guint progressed_signal;

static void
sw_preloader_finalize (GObject *object)
{
  SwPreloader *self = SW_PRELOADER (object);

  g_clear_object (&self->editor);
  g_clear_object (&self->bank);
  g_queue_clear (&self->waiting);
  g_hash_table_unref (self->queued);
  G_OBJECT_CLASS (sw_preloader_parent_class)->finalize (object);
}

static void
sw_preloader_class_init (SwPreloaderClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_preloader_finalize;
  progressed_signal = sw_signal_new (SW_TYPE_PRELOADER, "progressed");
}

static void
sw_preloader_init (SwPreloader *self)
{
  self->queued = g_hash_table_new (NULL, NULL);
}

SwPreloader *
sw_preloader_new (SwStageEditor *editor)
{
  SwPreloader *self = g_object_new (SW_TYPE_PRELOADER, NULL);

  self->editor = g_object_ref (editor);
  return self;
}

static void
decode_in_thread (GTask *task, gpointer bank, gpointer sprite, GCancellable *cancellable)
{
  sw_composite_prepare (sprite);
  g_task_return_boolean (task, TRUE);
}

static void decode_next (SwPreloader *self);

static void
decoded_cb (GObject *bank, GAsyncResult *result, gpointer data)
{
  g_autoptr (SwPreloader) self = data;

  self->is_busy = FALSE;
  if (self->is_awaited)
    g_signal_emit (self, progressed_signal, 0);
  if (g_signal_has_handler_pending (self, progressed_signal, 0, FALSE))
    decode_next (self);
}

static void
decode_next (SwPreloader *self)
{
  if (self->is_busy || g_queue_is_empty (&self->waiting))
    return;

  g_autoptr (GTask) task = g_task_new (self->bank, NULL, decoded_cb, g_object_ref (self));
  self->is_busy = TRUE;
  g_task_set_task_data (task, g_queue_pop_head (&self->waiting), NULL);
  g_task_run_in_thread (task, decode_in_thread);
}

static void
queue_frames (SwPreloader *self, const SwAnim *anim)
{
  if (!anim || !g_hash_table_add (self->queued, anim->frames))
    return;
  for (guint i = 0; i < anim->frames->len; i++)
    {
      const SwSprite *sprite
          = sw_sprite_bank_find (self->bank, sw_anim_get_frame (anim, i)->sprite);

      if (sprite && !sw_bitmap_is_prepared (sprite->bitmap)
          && g_hash_table_add (self->queued, (gpointer)sprite))
        g_queue_push_tail (&self->waiting, (gpointer)sprite);
    }
}

static gboolean
keep_if_ready (const SwDrawItem *item, gpointer data)
{
  SwPreloader *self = data;

  queue_frames (self, sw_stage_editor_get_stage (self->editor)->layers[item->layer].anim);
  if (sw_draw_item_is_ready (item))
    return TRUE;

  const SwSprite *sprite = item->sprite;
  gint64 pixels = (gint64)sprite->bitmap->width * sprite->bitmap->height;

  if (pixels <= self->pixels_left)
    {
      self->pixels_left -= pixels;
      sw_composite_prepare (sprite);
      return TRUE;
    }
  g_queue_remove (&self->waiting, sprite);
  g_queue_push_head (&self->waiting, (gpointer)sprite);
  self->is_awaited = TRUE;
  return FALSE;
}

void
sw_preloader_filter (SwPreloader *self, SwDrawList *list)
{
  if (g_set_object (&self->bank, sw_stage_editor_get_sprites (self->editor)))
    {
      g_queue_clear (&self->waiting);
      g_hash_table_remove_all (self->queued);
    }
  self->pixels_left = PIXELS_PER_FRAME;
  self->is_awaited = FALSE;
  sw_draw_list_filter (list, keep_if_ready, self);
  decode_next (self);
}
