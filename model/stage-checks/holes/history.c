#include "model/stage-checks/holes/history.h"

#include "model/render/place-rules.h"
#include "model/stage/links.h"

#define AN_HOUR (60 * 60 * 60)
#define FEWEST_TICKS 600

/* Less than this, in sprite pixels, is the rounding of single precision. */
#define LEAST_WOBBLE 0.004

typedef struct
{
  float position[SW_N_AXES];
  guint32 look;
} Moment;

typedef struct
{
  gboolean may_cover, is_constant;
  Moment *moments;

  /* The last answer, as neighbouring cameras ask the same. */
  int first, last;
  gboolean is_steady;
  double wobble[SW_N_AXES];
} Life;

struct SwHistory
{
  SwStage *stage;
  SwSpriteBank *sprites;
  Life *lives;
  int last_tick;
  gboolean is_recorded;
};

guint64
sw_digest_add (guint64 digest, double number)
{
  guint64 bits;

  memcpy (&bits, &number, sizeof bits);
  digest = (digest ^ bits ^ bits >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return (digest ^ digest >> 29) + 1;
}

static gboolean
is_controlled (const SwStage *stage, const SwLayer *layer)
{
  for (guint i = 0; i < stage->n_controllers; i++)
    if (stage->controllers[i].type != SW_CONTROLLER_NULL
        && stage->controllers[i].type < SW_CONTROLLER_PAL_FX
        && sw_targets_include (&stage->controllers[i].targets, layer->id))
      return TRUE;
  return FALSE;
}

static gboolean
is_constant (const SwStage *stage, const SwLayer *layer)
{
  const SwLayer *leader = sw_layer_get_leader (stage, layer);

  return (!layer->anim || layer->anim->frames->len <= 1) && !sw_layer_moves_by_itself (layer)
         && !is_controlled (stage, layer)
         && (!leader || (!sw_layer_moves_by_itself (leader) && !is_controlled (stage, leader)));
}

static double
measure_anim (const SwAnim *anim)
{
  double ticks = 0;

  for (guint i = 0; i < anim->frames->len; i++)
    ticks += MAX (sw_anim_get_frame (anim, i)->time, 0);
  return ticks;
}

/* Two passes of the longest loop, or past the last event. */
static double
measure_stage (const SwStage *stage)
{
  double ticks = 0;

  for (guint i = 0; i < stage->n_anims; i++)
    ticks = fmax (ticks, measure_anim (&stage->anims[i]));
  for (guint i = 0; i < stage->n_controllers; i++)
    ticks = fmax (ticks, fmax (stage->controllers[i].start, stage->controllers[i].loop_time));
  return 2 * ticks;
}

SwHistory *
sw_history_new (const SwStage *stage, SwSpriteBank *sprites, int usual_ticks, int max_states)
{
  SwHistory *history = g_new (SwHistory, 1);
  const SwLayer *floor_layer = sw_stage_find_floor_layer (stage);
  gboolean changes = FALSE;

  *history = (SwHistory){ sw_stage_ref (stage), sprites, g_new0 (Life, stage->n_layers) };
  for (guint i = 0; i < stage->n_layers; i++)
    {
      const SwLayer *layer = &stage->layers[i];
      Life *life = &history->lives[i];
      /* Blends that keep none of the picture behind are rare, and the draw list settles them. */
      gboolean is_blended = sw_layer_get_blend (layer, G_MAXUINT8).destination > 0;

      life->may_cover = (layer->type != SW_LAYER_DUMMY && !is_blended) || layer == floor_layer;
      life->is_constant = is_constant (stage, layer);
      life->first = -1;
      changes |= life->may_cover && !life->is_constant;
    }
  if (changes)
    history->last_tick = (int)fmin (CLAMP (measure_stage (stage), usual_ticks, AN_HOUR),
                                    MAX (max_states / (int)stage->n_layers, FEWEST_TICKS));
  return history;
}

static const SwSprite *
find_sprite (const SwHistory *history, const SwLayerState *state)
{
  return state->enabled && state->visible && state->pose.n_draws > 0
             ? sw_sprite_bank_find (history->sprites, state->pose.sprite)
             : NULL;
}

void
sw_history_limit (SwHistory *history, gint64 max_pixels)
{
  if (sw_sprite_bank_count_pixels (history->sprites) <= max_pixels)
    return;

  g_autoptr (SwPlayback) playback = sw_playback_new (history->stage, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (int tick = 0; tick <= history->last_tick; tick++)
    {
      for (guint i = 0; i < history->stage->n_layers; i++)
        {
          if (!history->lives[i].may_cover || history->lives[i].is_constant)
            continue;

          const SwSprite *sprite
              = find_sprite (history, sw_playback_seek_layer (playback, i, tick));
          if (sprite && g_hash_table_add (seen, sprite->bitmap) && tick > 0)
            max_pixels -= sw_bitmap_count_pixels (sprite->bitmap);
        }
      if (max_pixels < 0)
        history->last_tick = MAX (tick - 1, 1);
    }
}

void
sw_history_free (SwHistory *history)
{
  for (guint i = 0; i < history->stage->n_layers; i++)
    g_free (history->lives[i].moments);
  g_free (history->lives);
  sw_stage_unref (history->stage);
  g_free (history);
}

int
sw_history_get_last_tick (const SwHistory *history)
{
  return history->last_tick;
}

gboolean
sw_history_may_cover (const SwHistory *history, guint layer)
{
  return history->lives[layer].may_cover;
}

gboolean
sw_history_is_constant (const SwHistory *history, guint layer)
{
  return history->lives[layer].is_constant;
}

gboolean
sw_history_is_recorded (const SwHistory *history)
{
  return history->is_recorded;
}

/* Frames that differ only in their colours look the same here. */
static guint32
get_look (const SwHistory *history, SwSilhouettes *silhouettes, const SwLayer *layer,
          const SwLayerState *state)
{
  const SwPose *pose = &state->pose;
  const SwSprite *sprite = find_sprite (history, state);

  if (!sprite || (pose->blend.destination > 0 && layer->trans == SW_TRANS_DEFAULT))
    return 0;

  const double traits[] = {
    state->anim ? sw_silhouettes_get (silhouettes, sprite, TRUE)->digest : 0,
    sprite->bitmap->format,
    sprite->axis[SW_X],
    sprite->axis[SW_Y],
    pose->offset[SW_X],
    pose->offset[SW_Y],
    pose->scale[SW_X],
    pose->scale[SW_Y],
    pose->angle,
    pose->blend.destination > 0,
  };
  guint64 digest = 0;

  for (guint i = 0; i < G_N_ELEMENTS (traits); i++)
    digest = sw_digest_add (digest, traits[i]);
  return (guint32)digest | 1;
}

static gboolean
shows_the_same (const SwLayerState *a, const SwLayerState *b)
{
  return a->enabled == b->enabled && a->visible == b->visible && a->anim == b->anim
         && a->pose.frame == b->pose.frame && a->pose.n_draws == b->pose.n_draws
         && a->pose.offset[SW_X] == b->pose.offset[SW_X]
         && a->pose.offset[SW_Y] == b->pose.offset[SW_Y]
         && a->pose.scale[SW_X] == b->pose.scale[SW_X] && a->pose.scale[SW_Y] == b->pose.scale[SW_Y]
         && a->pose.angle == b->pose.angle
         && a->pose.blend.destination == b->pose.blend.destination;
}

void
sw_history_record (SwHistory *history, SwSilhouettes *silhouettes, const SwProgress *progress)
{
  const SwStage *stage = history->stage;
  g_autoptr (SwPlayback) playback = sw_playback_new (stage, NULL);
  g_autofree SwLayerState *earlier = g_new (SwLayerState, stage->n_layers);

  for (guint i = 0; i < stage->n_layers; i++)
    if (history->lives[i].may_cover && !history->lives[i].is_constant)
      history->lives[i].moments
          = g_renew (Moment, history->lives[i].moments, history->last_tick + 1);

  for (int tick = 0; tick <= history->last_tick; tick++)
    {
      const SwLayerState *states = sw_playback_seek (playback, tick);

      if (!sw_progress_update (progress, (double)tick / MAX (history->last_tick, 1), NULL))
        return;
      sw_silhouettes_trim (silhouettes);
      for (guint i = 0; i < stage->n_layers; i++)
        {
          Moment *moments = history->lives[i].moments;

          if (!moments)
            continue;

          gboolean is_same = tick > 0 && shows_the_same (&earlier[i], &states[i]);
          moments[tick] = (Moment){
            { (float)states[i].position[SW_X], (float)states[i].position[SW_Y] },
            is_same ? moments[tick - 1].look
                    : get_look (history, silhouettes, &stage->layers[i], &states[i]),
          };
          if (!is_same)
            earlier[i] = states[i];
        }
    }
  history->is_recorded = TRUE;
}

static void
follow (Life *life, int first, int last, gint64 *work)
{
  const Moment *from = &life->moments[first], *to = &life->moments[last], *at = from;

  life->first = first;
  life->last = last;
  while (at <= to && at->look == from->look)
    at++;
  life->is_steady = at > to;
  *work += (at - from) / 2;

  for (SwAxis axis = 0; life->is_steady && axis < SW_N_AXES; axis++)
    {
      double start = from->position[axis], speed = (to->position[axis] - start) / (last - first);
      double most = 0;

      for (int i = 1; i < last - first; i++)
        {
          double stray = fabs (from[i].position[axis] - start - speed * i);

          most = stray <= most ? most : stray;
        }
      life->wobble[axis] = most < LEAST_WOBBLE ? 0 : most;
    }
}

gboolean
sw_history_is_steady (SwHistory *history, guint layer, int first, int last,
                      double wobble[SW_N_AXES], gint64 *work)
{
  Life *life = &history->lives[layer];

  wobble[SW_X] = wobble[SW_Y] = 0;
  if (life->is_constant || first == last)
    return TRUE;
  if (!history->is_recorded)
    return FALSE;

  if (life->first != first || life->last != last)
    follow (life, first, last, work);
  memcpy (wobble, life->wobble, sizeof life->wobble);
  return life->is_steady && isfinite (wobble[SW_X] + wobble[SW_Y]);
}

void
sw_history_digest (const SwHistory *history, const GArray *layers, int tick, guint64 *looks,
                   guint64 *indices)
{
  *looks = *indices = 0;
  for (guint i = 0; i < layers->len; i++)
    {
      const Moment *moment = &history->lives[g_array_index (layers, guint, i)].moments[tick];

      *looks = sw_digest_add (*looks, moment->look);
      for (SwAxis axis = 0; moment->look != 0 && axis < SW_N_AXES; axis++)
        *indices = sw_digest_add (*indices, moment->position[axis]);
    }
}
