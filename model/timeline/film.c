#include "model/timeline/film.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/text/edit-sections.h"
#include "model/timeline/edit-actions.h"
#include "model/timeline/edit-frames.h"

#define USUAL_FRAME_TIME 6
#define LONGEST_SEARCH 3600

struct _SwFilm
{
  GObject parent_instance;

  SwTimeline *timeline;
  SwStageEditor *editor;
  SwSectionId action, layer;
  GArray *chosen;
};

G_DEFINE_FINAL_TYPE (SwFilm, sw_film, G_TYPE_OBJECT)

static guint changed_signal;

static void
sw_film_finalize (GObject *object)
{
  g_array_unref (SW_FILM (object)->chosen);
  g_clear_object (&SW_FILM (object)->timeline);
  G_OBJECT_CLASS (sw_film_parent_class)->finalize (object);
}

static void
sw_film_class_init (SwFilmClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_film_finalize;
  changed_signal = sw_signal_new (SW_TYPE_FILM, "changed");
}

static void
sw_film_init (SwFilm *self)
{
  self->chosen = g_array_new (FALSE, FALSE, sizeof (guint));
}

static const SwStage *
get_stage (SwFilm *self)
{
  return sw_stage_editor_get_stage (self->editor);
}

static const SwAction *
find_action_of (const SwStage *stage, SwSectionId id)
{
  const SwLayer *layer = sw_stage_lookup_layer (stage, id);
  const SwController *controller = sw_stage_lookup_controller (stage, id);

  if (controller && controller->type == SW_CONTROLLER_ANIM)
    return sw_stage_find_action (stage, controller->action_no);
  return layer ? layer->action : sw_stage_lookup_action (stage, id);
}

static void
follow (SwFilm *self)
{
  SwSectionId current = sw_selection_get_current (sw_stage_editor_get_selection (self->editor));
  const SwAction *action = find_action_of (get_stage (self), current);
  guint n_kept = 0;

  if (sw_stage_lookup_layer (get_stage (self), current))
    self->layer = current;
  while (action && current == self->action && n_kept < self->chosen->len
         && g_array_index (self->chosen, guint, n_kept) < action->frames->len)
    n_kept++;
  g_array_set_size (self->chosen, n_kept);
  self->action = action ? action->section->id : SW_NO_SECTION;
  g_signal_emit (self, changed_signal, 0);
}

SwFilm *
sw_film_new (SwTimeline *timeline)
{
  SwFilm *self = g_object_new (SW_TYPE_FILM, NULL);

  self->timeline = g_object_ref (timeline);
  self->editor = sw_timeline_get_editor (timeline);
  sw_signal_follow (timeline, "changed", follow, self);
  return self;
}

SwStageEditor *
sw_film_get_editor (SwFilm *self)
{
  return self->editor;
}

const SwAction *
sw_film_get_action (SwFilm *self)
{
  return sw_stage_lookup_action (get_stage (self), self->action);
}

const GArray *
sw_film_get_chosen (SwFilm *self)
{
  return self->chosen;
}

static guint
count_chosen_before (SwFilm *self, guint frame)
{
  guint count = 0;

  while (count < self->chosen->len && g_array_index (self->chosen, guint, count) < frame)
    count++;
  return count;
}

gboolean
sw_film_is_chosen (SwFilm *self, guint frame)
{
  return count_chosen_before (self, frame + 1) > count_chosen_before (self, frame);
}

const SwFrame *
sw_film_get_frame (SwFilm *self)
{
  const SwAction *action = sw_film_get_action (self);

  if (!action || self->chosen->len == 0
      || g_array_index (self->chosen, guint, self->chosen->len - 1) >= action->frames->len)
    return NULL;
  return sw_action_get_frame (action, g_array_index (self->chosen, guint, 0));
}

static void
select_action (SwFilm *self)
{
  sw_selection_set_one (sw_stage_editor_get_selection (self->editor), self->action);
  sw_document_stop_merging (sw_stage_editor_get_document (self->editor));
}

void
sw_film_choose (SwFilm *self, guint first, guint count)
{
  select_action (self);
  g_array_set_size (self->chosen, 0);
  for (guint frame = first; frame < first + count; frame++)
    g_array_append_val (self->chosen, frame);
  follow (self);
}

void
sw_film_toggle (SwFilm *self, guint frame)
{
  select_action (self);
  if (sw_film_is_chosen (self, frame))
    g_array_remove_index (self->chosen, count_chosen_before (self, frame));
  else
    g_array_insert_val (self->chosen, count_chosen_before (self, frame), frame);
  follow (self);
}

static gboolean
plays_action (const SwStage *stage, const SwLayer *layer, const SwAction *action)
{
  for (guint i = 0; layer->action && layer->action != action && i < stage->n_controllers; i++)
    if (stage->controllers[i].type == SW_CONTROLLER_ANIM
        && stage->controllers[i].action_no == action->number
        && sw_targets_include (&stage->controllers[i].targets, layer->id))
      return TRUE;
  return layer->action == action;
}

int
sw_film_find_layer (SwFilm *self)
{
  const SwStage *stage = get_stage (self);
  const SwAction *action = sw_film_get_action (self);
  const SwLayer *layer = sw_stage_lookup_layer (stage, self->layer);

  if (action && layer && plays_action (stage, layer, action))
    return (int)(layer - stage->layers);
  for (guint i = 0; action && i < stage->n_layers; i++)
    if (plays_action (stage, &stage->layers[i], action))
      {
        self->layer = stage->layers[i].section->id;
        return (int)i;
      }
  return -1;
}

static int
get_frame_at (SwFilm *self, int layer, int tick)
{
  const SwLayerState *state
      = sw_playback_seek_layer (sw_timeline_get_playback (self->timeline), layer, tick);

  return state->action && state->action->section->id == self->action ? (int)state->pose.frame : -1;
}

int
sw_film_get_showing (SwFilm *self)
{
  int layer = sw_film_find_layer (self);

  return layer < 0 ? -1 : get_frame_at (self, layer, sw_stage_editor_get_tick (self->editor));
}

int
sw_film_find_neighbour (SwFilm *self, int direction)
{
  int now = sw_stage_editor_get_tick (self->editor);
  int layer = sw_film_find_layer (self);
  int showing = sw_film_get_showing (self);

  if (showing < 0)
    return -1;

  /* Playback is quick only forwards, so the frame before is the last one that differs. */
  int reach = (int)MIN (sw_action_get_length (sw_film_get_action (self)), LONGEST_SEARCH);
  int first = direction > 0 ? MIN (now, SW_LAST_TICK) : MAX (now - reach, 0);
  int found = -1;

  for (int tick = first; tick < first + 2 * reach; tick++)
    {
      int frame = get_frame_at (self, layer, tick);

      if (frame >= 0 && frame != showing)
        found = tick;
      if (found >= 0 && (direction > 0 || (tick >= now && frame == showing)))
        break;
    }
  return found;
}

void
sw_film_seek_frame (SwFilm *self, guint frame)
{
  SwClock *clock = sw_stage_editor_get_clock (self->editor);
  int layer = sw_film_find_layer (self);

  sw_clock_set_playing (clock, FALSE);
  if (layer < 0 || sw_film_get_showing (self) == (int)frame)
    return;

  gint64 last
      = sw_timeline_get_length (self->timeline) + sw_action_get_length (sw_film_get_action (self));

  for (int tick = 0; tick <= MIN (last, SW_LAST_TICK); tick++)
    if (get_frame_at (self, layer, tick) == (int)frame)
      {
        sw_clock_seek (clock, tick);
        return;
      }
}

static SwDocument *
begin (SwFilm *self, const char *label)
{
  SwDocument *document = sw_stage_editor_get_document (self->editor);

  sw_document_begin (document, label);
  return document;
}

static guint
get_place_after_chosen (SwFilm *self)
{
  return self->chosen->len ? g_array_index (self->chosen, guint, self->chosen->len - 1) + 1
                           : sw_film_get_action (self)->frames->len;
}

/* `model` may be NULL. */
static SwFrame *
make_frames (const SwSpriteNumber *sprites, guint count, const SwFrame *model)
{
  SwFrame *frames = g_new0 (SwFrame, count);

  for (guint i = 0; i < count; i++)
    {
      if (model)
        frames[i] = *model;
      frames[i].sprite = sprites[i];
      frames[i].time = frames[i].time > 0 ? frames[i].time : USUAL_FRAME_TIME;
    }
  return frames;
}

void
sw_film_add_sprites (SwFilm *self, const SwSpriteNumber *sprites, guint count)
{
  const SwAction *action = sw_film_get_action (self);

  if (!action)
    return;

  guint place = get_place_after_chosen (self);
  const SwFrame *before = place > 0 ? sw_action_get_frame (action, place - 1) : NULL;
  g_autofree SwFrame *frames = make_frames (sprites, count, before);
  SwDocument *document = begin (self, _("Add Frames"));

  /* Only a last frame can hold for good. */
  if (before && before->time < 0)
    {
      g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (guint));

      g_array_append_vals (held, &(guint){ place - 1 }, 1);
      sw_frames_set_number (document, action, held, SW_FRAME_TIME, USUAL_FRAME_TIME);
    }
  sw_frames_insert (document, action, place, frames, count);
  sw_document_commit (document);
  sw_film_choose (self, place, count);
}

void
sw_film_add_action (SwFilm *self, const SwSpriteNumber *sprites, guint count)
{
  const SwStage *stage = get_stage (self);
  g_autofree SwFrame *frames = make_frames (sprites, count, NULL);
  SwSectionId before = stage->n_actions ? sw_text_get_next_section (
                           stage->text, stage->actions[stage->n_actions - 1].section->id)
                                        : SW_NO_SECTION;
  SwDocument *document = begin (self, _("New Action"));
  SwSectionId id
      = sw_action_add (document, sw_action_find_free_number (stage, 1), frames, count, before);

  sw_document_commit (document);
  sw_selection_set_one (sw_stage_editor_get_selection (self->editor), id);
}

void
sw_film_duplicate_chosen (SwFilm *self)
{
  guint place = get_place_after_chosen (self), count = self->chosen->len;
  SwDocument *document = begin (self, _("Duplicate Frames"));

  sw_frames_copy (document, sw_film_get_action (self), self->chosen, place);
  sw_document_commit (document);
  sw_film_choose (self, place, count);
}

void
sw_film_move_chosen (SwFilm *self, guint place)
{
  guint first = place - count_chosen_before (self, place), count = self->chosen->len;
  SwDocument *document = begin (self, _("Move Frames"));

  sw_frames_move (document, sw_film_get_action (self), self->chosen, place);
  sw_document_commit (document);
  sw_film_choose (self, first, count);
}

gboolean
sw_film_can_remove_chosen (SwFilm *self)
{
  return sw_film_get_frame (self) && self->chosen->len < sw_film_get_action (self)->frames->len;
}

void
sw_film_remove_chosen (SwFilm *self)
{
  guint first = g_array_index (self->chosen, guint, 0);
  guint n_left = sw_film_get_action (self)->frames->len - self->chosen->len;
  SwDocument *document = begin (self, _("Delete Frames"));

  sw_frames_remove (document, sw_film_get_action (self), self->chosen);
  sw_document_commit (document);
  sw_film_choose (self, MIN (first, n_left - 1), 1);
}
