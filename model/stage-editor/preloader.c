#include "model/stage-editor/preloader.h"

#include "model/common/task.h"
#include "model/signals.h"

/* Up to this many pixels a frame are decoded on the spot, which is quicker than a flicker. */
#define PIXELS_PER_FRAME 400000

#define MAX_THREADS 4

/* How far it looks ahead, and the share of the cache that those sprites may fill. */
#define TICKS_AHEAD 30
#define CACHE_SHARE_AHEAD 3

/* While playing, it gains this many ticks on the playhead in each frame. */
#define TICKS_GAINED 4

/* While paused, it looks ahead only once scrubbing or dragging has stopped for this long. */
#define REST_MS 150

/* What a layer last showed. */
typedef struct
{
  SwSprite sprite;
  SwTexture *texture; /* NULL if it has shown nothing */
  SwSprite awaited;   /* what it should show instead; without a bitmap if nothing */
  guint picture;      /* the last that it was in */
} Shown;

/* A sprite that is needed at or ahead of the playhead. Steps count the ticks in the order of play,
 * which a loop makes differ from theirs. */
typedef struct
{
  SwSprite sprite;
  gpointer layer;
  gint64 first_step, last_step;
  gboolean is_done;
} Need;

typedef struct
{
  SwSprite sprite;
  gpointer layer;
  SwTexture *texture;
} Job;

struct _SwPreloader
{
  GObject parent_instance;

  SwStageEditor *editor;
  GHashTable *shown; /* by the keys of get_layer_key() */
  guint picture;
  gboolean is_picture_new;
  GHashTable *decoding; /* bitmaps */
  guint n_threads;

  SwScene *scout; /* seeks ahead, so that the editor's scene stays at the playhead */
  gboolean is_scout_stale;
  GArray *ticks; /* those that have been looked at, from the playhead on */
  gint64 step;   /* of the first of them */
  GPtrArray *needs;
  GHashTable *need_by_bitmap;
  guint rest;
};

G_DEFINE_FINAL_TYPE (SwPreloader, sw_preloader, G_TYPE_OBJECT)

static guint progressed_signal;

static gpointer
get_layer_key (const SwStage *stage, guint layer)
{
  return GUINT_TO_POINTER (stage->layers[layer].section->id * SW_N_ENGINES + stage->engine);
}

static void
set_sprite (SwSprite *sprite, const SwSprite *other)
{
  g_auto (SwSprite) old = *sprite;

  *sprite = sw_sprite_copy (other);
}

static void
show (Shown *shown, const SwSprite *sprite, SwTexture *texture)
{
  g_autoptr (SwTexture) old = shown->texture;

  set_sprite (&shown->sprite, sprite);
  shown->texture = sw_cached_ref (texture);
}

static void
shown_free (gpointer data)
{
  Shown *shown = data;

  g_clear_pointer (&shown->texture, sw_cached_unref);
  sw_sprite_clear (&shown->sprite);
  sw_sprite_clear (&shown->awaited);
  g_free (shown);
}

static void
need_free (gpointer need)
{
  sw_sprite_clear (&((Need *)need)->sprite);
  g_free (need);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->texture, sw_cached_unref);
  sw_sprite_clear (&job->sprite);
  g_free (job);
}

static gboolean
decode (gpointer data, const SwProgress *progress, GError **error)
{
  Job *job = data;

  job->texture = sw_texture_get (&job->sprite);
  return TRUE;
}

static void start_jobs (SwPreloader *self);

static void
decoded_cb (gpointer owner, gpointer data, const GError *error)
{
  SwPreloader *self = owner;
  Job *job = data;
  Need *need = g_hash_table_lookup (self->need_by_bitmap, job->sprite.bitmap);
  /* A picture that comes too late is still nearer to the playhead than the one before it. */
  gboolean is_late = job->texture->width > 0 && (!need || need->first_step <= self->step);
  gboolean has_progressed = FALSE;
  GHashTableIter iter;
  gpointer layer, value;

  g_hash_table_remove (self->decoding, job->sprite.bitmap);
  if (need)
    need->is_done = TRUE;
  g_hash_table_iter_init (&iter, self->shown);
  while (g_hash_table_iter_next (&iter, &layer, &value))
    {
      Shown *shown = value;
      gboolean is_awaited = shown->awaited.bitmap == job->sprite.bitmap;

      if (!is_awaited && !(shown->awaited.bitmap && layer == job->layer && is_late))
        continue;
      show (shown, is_awaited ? &shown->awaited : &job->sprite, job->texture);
      if (is_awaited)
        sw_sprite_clear (&shown->awaited);
      has_progressed = TRUE;
    }
  start_jobs (self);
  if (has_progressed)
    g_signal_emit (self, progressed_signal, 0);
  if (sw_bitmap_get_damage (job->sprite.bitmap))
    sw_stage_editor_report_damage (self->editor);
}

static gboolean
has_free_thread (SwPreloader *self)
{
  return g_hash_table_size (self->decoding) < self->n_threads;
}

static void
start_job (SwPreloader *self, const SwSprite *sprite, gpointer layer)
{
  static const SwTaskKind kind = { decode, decoded_cb, job_free };

  if (!g_hash_table_add (self->decoding, sprite->bitmap))
    return;

  Job job = { sw_sprite_copy (sprite), layer };
  g_object_unref (sw_task_start (self, &kind, g_memdup2 (&job, sizeof job)));
}

static void
start_jobs (SwPreloader *self)
{
  GHashTableIter iter;
  gpointer layer, value;

  g_hash_table_iter_init (&iter, self->shown);
  while (has_free_thread (self) && g_hash_table_iter_next (&iter, &layer, &value))
    if (((Shown *)value)->awaited.bitmap && ((Shown *)value)->picture == self->picture)
      start_job (self, &((Shown *)value)->awaited, layer);

  for (guint i = 0; i < self->needs->len && has_free_thread (self); i++)
    {
      Need *need = self->needs->pdata[i];
      g_autoptr (SwTexture) texture = need->is_done ? NULL : sw_texture_find (&need->sprite);

      need->is_done |= texture != NULL;
      if (!need->is_done)
        start_job (self, &need->sprite, need->layer);
    }
}

static void
forget_ticks (SwPreloader *self, guint count)
{
  g_array_remove_range (self->ticks, 0, count);
  self->step += count;
  for (guint i = self->needs->len; i-- > 0;)
    {
      Need *need = self->needs->pdata[i];

      if (need->last_step >= self->step)
        continue;
      g_hash_table_remove (self->need_by_bitmap, need->sprite.bitmap);
      g_ptr_array_remove_index (self->needs, i);
    }
}

/* Returns how many ticks it has passed. */
static guint
follow_playhead (SwPreloader *self)
{
  int tick = sw_stage_editor_get_tick (self->editor);
  guint count = 0;

  while (count < self->ticks->len && g_array_index (self->ticks, int, count) != tick)
    count++;
  if (count > 0)
    forget_ticks (self, count);
  return count;
}

static int
get_next_tick (SwPreloader *self)
{
  int first, last;

  if (self->ticks->len == 0)
    return sw_stage_editor_get_tick (self->editor);

  int tick = g_array_index (self->ticks, int, self->ticks->len - 1);
  if (sw_clock_get_loop (sw_stage_editor_get_clock (self->editor), &first, &last)
      && (tick < first || tick >= last))
    return first;
  return tick + (tick < G_MAXINT);
}

static gsize
measure_ahead (SwPreloader *self)
{
  gsize size = 0;

  for (guint i = 0; i < self->needs->len; i++)
    {
      const Need *need = self->needs->pdata[i];

      size += need->first_step > self->step ? sw_bitmap_get_size (need->sprite.bitmap) : 0;
    }
  return size;
}

static void
add_tick (SwPreloader *self)
{
  const SwStage *stage = sw_scene_get_stage (self->scout);
  gint64 step = self->step + self->ticks->len;
  int tick = get_next_tick (self);
  const SwLayerState *states = sw_scene_seek (self->scout, tick);

  g_array_append_val (self->ticks, tick);
  for (guint i = 0; i < stage->n_layers; i++)
    {
      const SwSprite *sprite = sw_scene_find_sprite (self->scout, &states[i]);

      if (!sprite || !states[i].enabled || !states[i].visible
          || !sw_stage_editor_is_shown (self->editor, stage->layers[i].section->id))
        continue;

      Need *need = g_hash_table_lookup (self->need_by_bitmap, sprite->bitmap);
      if (!need)
        {
          need = g_new (Need, 1);
          *need = (Need){ sw_sprite_copy (sprite), get_layer_key (stage, i), step };
          g_ptr_array_add (self->needs, need);
          g_hash_table_insert (self->need_by_bitmap, sprite->bitmap, need);
        }
      need->last_step = step;
    }
}

static void
look_ahead (SwPreloader *self, guint n_ticks)
{
  if (self->is_scout_stale)
    {
      g_autoptr (SwScene) old = self->scout;

      self->scout = sw_scene_new (sw_stage_editor_get_stage (self->editor),
                                  sw_stage_editor_get_sprites (self->editor),
                                  sw_stage_editor_get_scene (self->editor));
      self->is_scout_stale = FALSE;
    }
  while (n_ticks-- > 0 && self->ticks->len < TICKS_AHEAD
         && measure_ahead (self) < sw_cache_get_budget () / CACHE_SHARE_AHEAD)
    add_tick (self);
}

static gboolean
rested_cb (gpointer data)
{
  SwPreloader *self = data;

  self->rest = 0;
  follow_playhead (self);
  look_ahead (self, TICKS_AHEAD);
  start_jobs (self);
  return G_SOURCE_REMOVE;
}

static gboolean
was_left_out (gpointer layer, gpointer shown, gpointer self)
{
  return ((Shown *)shown)->picture != SW_PRELOADER (self)->picture;
}

static void
start_picture (SwPreloader *self)
{
  guint n_passed = follow_playhead (self);

  g_hash_table_foreach_remove (self->shown, was_left_out, self);
  self->picture++;
  self->is_picture_new = FALSE;
  g_clear_handle_id (&self->rest, g_source_remove);
  if (sw_clock_is_playing (sw_stage_editor_get_clock (self->editor)))
    look_ahead (self, n_passed + TICKS_GAINED);
  else
    self->rest = g_timeout_add (REST_MS, rested_cb, self);
}

typedef struct
{
  SwPreloader *self;
  SwScene *scene;
  SwDrawList *list;
  gint64 pixels_left;
} Filter;

/* A sprite that could not be read is tried again in the next picture. */
static SwTexture *
find_texture (Filter *filter, const Shown *shown, const SwSprite *sprite)
{
  gint64 n_pixels = sw_bitmap_count_pixels (sprite->bitmap);

  if (shown->sprite.bitmap == sprite->bitmap
      && (shown->texture->width > 0 || shown->picture == filter->self->picture))
    return sw_cached_ref (shown->texture);

  SwTexture *texture = sw_texture_find (sprite);
  if (texture || n_pixels > filter->pixels_left || !sw_bitmap_is_in_memory (sprite->bitmap))
    return texture;
  filter->pixels_left -= n_pixels;
  texture = sw_texture_get (sprite);
  if (sw_bitmap_get_damage (sprite->bitmap))
    sw_stage_editor_report_damage (filter->self->editor);
  return texture;
}

static gboolean
make_ready (const SwDrawItem *kept, gpointer data)
{
  Filter *filter = data;
  SwDrawItem *item = (SwDrawItem *)kept;
  gpointer layer = get_layer_key (sw_scene_get_stage (filter->scene), item->layer);
  Shown *shown = g_hash_table_lookup (filter->self->shown, layer);

  if (!shown)
    g_hash_table_insert (filter->self->shown, layer, shown = g_new0 (Shown, 1));
  if (!item->texture)
    item->texture = find_texture (filter, shown, item->sprite);
  shown->picture = filter->self->picture;
  if (item->texture)
    {
      show (shown, item->sprite, item->texture);
      sw_sprite_clear (&shown->awaited);
      return TRUE;
    }

  set_sprite (&shown->awaited, item->sprite);
  if (!shown->texture || !sw_scene_swap_sprite (filter->scene, filter->list, item, &shown->sprite))
    return FALSE;
  item->texture = sw_cached_ref (shown->texture);
  return TRUE;
}

void
sw_preloader_filter (SwPreloader *self, SwScene *scene, SwDrawList *list)
{
  if (self->is_picture_new)
    start_picture (self);
  sw_draw_list_filter (list, make_ready, &(Filter){ self, scene, list, PIXELS_PER_FRAME });
  start_jobs (self);
}

static void
picture_changed_cb (SwPreloader *self)
{
  self->is_picture_new = TRUE;
}

static void
stage_changed_cb (SwPreloader *self)
{
  self->is_scout_stale = TRUE;
  forget_ticks (self, self->ticks->len);
}

static void
sw_preloader_finalize (GObject *object)
{
  SwPreloader *self = SW_PRELOADER (object);

  g_clear_handle_id (&self->rest, g_source_remove);
  g_clear_object (&self->editor);
  g_clear_pointer (&self->scout, sw_scene_free);
  g_hash_table_unref (self->shown);
  g_hash_table_unref (self->decoding);
  g_hash_table_unref (self->need_by_bitmap);
  g_ptr_array_unref (self->needs);
  g_array_unref (self->ticks);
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
  self->shown = g_hash_table_new_full (NULL, NULL, NULL, shown_free);
  self->decoding = g_hash_table_new (NULL, NULL);
  self->n_threads = CLAMP (g_get_num_processors (), 2, MAX_THREADS);
  self->need_by_bitmap = g_hash_table_new (NULL, NULL);
  self->needs = g_ptr_array_new_with_free_func (need_free);
  self->ticks = g_array_new (FALSE, FALSE, sizeof (int));
  self->is_picture_new = self->is_scout_stale = TRUE;
}

SwPreloader *
sw_preloader_new (SwStageEditor *editor)
{
  SwPreloader *self = g_object_new (SW_TYPE_PRELOADER, NULL);

  self->editor = g_object_ref (editor);
  sw_signal_follow (editor, "stage-changed", stage_changed_cb, self);
  sw_signal_follow (editor, "picture-changed", picture_changed_cb, self);
  return self;
}
