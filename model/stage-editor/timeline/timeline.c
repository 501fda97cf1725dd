#include "model/stage-editor/timeline/timeline.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/stage-edits/controllers.h"
#include "model/stage-edits/numbers.h"
#include "model/stage-edits/targets.h"

#define SHORTEST_LENGTH (12 * SW_TICKS_PER_SECOND)

struct _SwTimeline
{
  GObject parent_instance;

  SwStageEditor *editor;
  guint options;
  GHashTable *folded;
  GArray *focus; /* the layers that were selected last */

  /* Made when asked for. */
  GArray *rows;
  GPtrArray *controllers;
  SwPlayback *playback;
  gboolean playback_is_stale;
};

G_DEFINE_FINAL_TYPE (SwTimeline, sw_timeline, G_TYPE_OBJECT)

static guint changed_signal;

static void
forget_rows (SwTimeline *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->controllers, g_ptr_array_unref);
}

static void
sw_timeline_finalize (GObject *object)
{
  SwTimeline *self = SW_TIMELINE (object);

  forget_rows (self);
  g_clear_pointer (&self->playback, sw_playback_free);
  g_array_unref (self->focus);
  g_hash_table_unref (self->folded);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (sw_timeline_parent_class)->finalize (object);
}

static void
sw_timeline_class_init (SwTimelineClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_timeline_finalize;
  changed_signal = sw_signal_new (SW_TYPE_TIMELINE, "changed");
}

static void
sw_timeline_init (SwTimeline *self)
{
  self->folded = g_hash_table_new (NULL, NULL);
  self->focus = sw_ids_new ();
}

static void
announce (SwTimeline *self)
{
  forget_rows (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
stage_changed_cb (SwTimeline *self)
{
  self->playback_is_stale = TRUE;
  announce (self);
}

static void
selection_changed_cb (SwTimeline *self)
{
  if (!sw_timeline_has_controllers_selected (self))
    self->options &= ~SW_BIT (SW_TIMELINE_PICKING);
  if (sw_stage_editor_has_selected (self->editor, SW_SECTION_LAYER))
    {
      g_array_unref (self->focus);
      self->focus = sw_stage_editor_list_selected (self->editor, SW_SECTION_LAYER);
    }
  /* An edit that removes something selected is announced here first. */
  stage_changed_cb (self);
}

SwTimeline *
sw_timeline_new (SwStageEditor *editor)
{
  SwTimeline *self = g_object_new (SW_TYPE_TIMELINE, NULL);

  self->editor = g_object_ref (editor);
  sw_signal_follow (editor, "stage-changed", stage_changed_cb, self);
  sw_signal_follow (sw_stage_editor_get_selection (editor), "changed", selection_changed_cb, self);
  return self;
}

SwStageEditor *
sw_timeline_get_editor (SwTimeline *self)
{
  return self->editor;
}

static const SwStage *
get_stage (SwTimeline *self)
{
  return sw_stage_editor_get_stage (self->editor);
}

SwPlayback *
sw_timeline_get_playback (SwTimeline *self)
{
  if (!self->playback || self->playback_is_stale)
    {
      g_autoptr (SwPlayback) previous = self->playback;

      self->playback = sw_playback_new (get_stage (self), previous);
      self->playback_is_stale = FALSE;
    }
  return self->playback;
}

gboolean
sw_timeline_get_option (SwTimeline *self, SwTimelineOption option)
{
  return (self->options & SW_BIT (option)) != 0;
}

void
sw_timeline_set_option (SwTimeline *self, SwTimelineOption option, gboolean on)
{
  self->options = on ? self->options | SW_BIT (option) : self->options & ~SW_BIT (option);
  announce (self);
}

gboolean
sw_timeline_is_folded (SwTimeline *self, SwSectionId id)
{
  return g_hash_table_contains (self->folded, GUINT_TO_POINTER (id));
}

void
sw_timeline_set_folded (SwTimeline *self, SwSectionId id, gboolean folded)
{
  if (folded)
    g_hash_table_add (self->folded, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (self->folded, GUINT_TO_POINTER (id));
  announce (self);
}

void
sw_timeline_fold_all (SwTimeline *self)
{
  const GArray *rows = sw_timeline_get_rows (self);
  gboolean has_folded_one = FALSE;

  for (guint i = 0; i < rows->len; i++)
    if (g_array_index (rows, SwTimelineRow, i).has_children)
      has_folded_one |= g_hash_table_add (
          self->folded, GUINT_TO_POINTER (g_array_index (rows, SwTimelineRow, i).id));
  if (!has_folded_one)
    g_hash_table_remove_all (self->folded);
  announce (self);
}

static gboolean
is_filtering (SwTimeline *self)
{
  return sw_timeline_get_option (self, SW_TIMELINE_FILTERED) && self->focus->len > 0;
}

static gboolean
passes_filter (SwTimeline *self, const SwTargets *targets)
{
  for (guint i = 0; is_filtering (self) && i < self->focus->len; i++)
    {
      const SwLayer *layer = sw_stage_lookup_layer (get_stage (self), sw_ids_get (self->focus, i));

      if (layer && sw_targets_include (targets, layer->id))
        return TRUE;
    }
  return !is_filtering (self);
}

const GPtrArray *
sw_timeline_get_controllers (SwTimeline *self)
{
  const SwStage *stage = get_stage (self);

  if (self->controllers)
    return self->controllers;
  self->controllers = g_ptr_array_new ();
  for (guint i = 0; i < stage->n_controllers; i++)
    if (passes_filter (self, &stage->controllers[i].targets))
      g_ptr_array_add (self->controllers, &stage->controllers[i]);
  return self->controllers;
}

static void
add_row (SwTimeline *self, SwTimelineRow row)
{
  g_array_append_val (self->rows, row);
}

static void
add_group_rows (SwTimeline *self)
{
  const SwStage *stage = get_stage (self);
  const GPtrArray *controllers = sw_timeline_get_controllers (self);
  const SwController *const *next = (const SwController *const *)controllers->pdata;
  guint taken = 0;

  for (int group = SW_NO_GROUP; group < (int)stage->n_groups; group++)
    {
      gboolean is_real = group != SW_NO_GROUP;
      gboolean has_children = taken < controllers->len && next[taken]->group == group;
      SwSectionId id = is_real ? stage->groups[group].section->id : SW_NO_SECTION;

      if (is_real && (has_children || passes_filter (self, &stage->groups[group].targets)))
        add_row (self, (SwTimelineRow){ SW_SECTION_GROUP, id, .has_children = has_children });
      for (; taken < controllers->len && next[taken]->group == group; taken++)
        if (!sw_timeline_is_folded (self, id))
          add_row (self,
                   (SwTimelineRow){ SW_SECTION_CONTROLLER, next[taken]->section->id, is_real });
    }
}

static void
add_layer_rows (SwTimeline *self, const SwLayer *layer, gboolean with_controllers)
{
  const GPtrArray *controllers = sw_timeline_get_controllers (self);
  SwSectionId id = layer->section->id;
  gboolean shows_children = with_controllers && !sw_timeline_is_folded (self, id);
  gboolean is_controlled = FALSE;
  guint index = self->rows->len;

  for (guint i = 0; i < controllers->len && (shows_children || !is_controlled); i++)
    {
      const SwController *controller = controllers->pdata[i];

      if (!sw_targets_include (&controller->targets, layer->id))
        continue;
      is_controlled = TRUE;
      if (shows_children)
        add_row (self, (SwTimelineRow){ SW_SECTION_CONTROLLER, controller->section->id, TRUE });
    }
  if (is_controlled || layer->anim)
    g_array_insert_vals (
        self->rows, index,
        &(SwTimelineRow){ SW_SECTION_LAYER, id, FALSE, is_controlled && with_controllers }, 1);
}

const GArray *
sw_timeline_get_rows (SwTimeline *self)
{
  const SwStage *stage = get_stage (self);
  gboolean by_layer = sw_timeline_get_option (self, SW_TIMELINE_BY_LAYER);

  if (self->rows)
    return self->rows;
  self->rows = g_array_new (FALSE, FALSE, sizeof (SwTimelineRow));
  if (!by_layer)
    add_group_rows (self);
  for (guint i = 0; i < stage->n_layers; i++)
    if (!is_filtering (self) || sw_ids_contain (self->focus, stage->layers[i].section->id))
      add_layer_rows (self, &stage->layers[i], by_layer);
  return self->rows;
}

int
sw_timeline_find_row (SwTimeline *self, SwSectionId id)
{
  const GArray *rows = sw_timeline_get_rows (self);

  for (guint i = 0; i < rows->len; i++)
    if (g_array_index (rows, SwTimelineRow, i).id == id)
      return (int)i;
  return -1;
}

int
sw_timeline_get_length (SwTimeline *self)
{
  const GPtrArray *controllers = sw_timeline_get_controllers (self);
  int horizon = sw_controllers_get_horizon (controllers, get_stage (self)->engine);

  return horizon > SW_TICKS_PER_SECOND ? horizon : SHORTEST_LENGTH;
}

GArray *
sw_timeline_list_selected (SwTimeline *self)
{
  guint count;
  const SwSectionId *ids = sw_selection_get (sw_stage_editor_get_selection (self->editor), &count);

  return g_array_append_vals (sw_ids_new (), ids, count);
}

gboolean
sw_timeline_has_controllers_selected (SwTimeline *self)
{
  return sw_stage_editor_has_selected (self->editor, SW_SECTION_CONTROLLER)
         || sw_stage_editor_has_selected (self->editor, SW_SECTION_GROUP);
}

const SwLayer *
sw_timeline_get_subject (SwTimeline *self)
{
  SwSectionId id = sw_selection_get_current (sw_stage_editor_get_selection (self->editor));
  g_autoptr (GArray) layers = sw_list_target_layers (get_stage (self), id);

  return sw_stage_lookup_layer (get_stage (self), layers->len == 1 ? sw_ids_get (layers, 0) : id);
}

gboolean
sw_timeline_toggle_target (SwTimeline *self, SwSectionId layer, GError **error)
{
  SwDocument *document = sw_stage_editor_get_document (self->editor);
  SwSectionId id = sw_selection_get_current (sw_stage_editor_get_selection (self->editor));
  g_autoptr (GArray) layers = sw_list_target_layers (get_stage (self), id);
  guint index = 0;

  if (!sw_find_targets (get_stage (self), id))
    return TRUE;
  while (index < layers->len && sw_ids_get (layers, index) != layer)
    index++;

  /* Whoever picks a layer for a controller of all layers means that one alone. */
  if (sw_find_targets (get_stage (self), id)->kind == SW_TARGETS_ALL)
    g_array_set_size (layers, 0);
  if (index < layers->len)
    g_array_remove_index (layers, index);
  else
    g_array_append_val (layers, layer);
  return sw_targets_set (document, get_stage (self), id, layers, error);
}

static gboolean
is_first_layer_on (SwTimeline *self, SwSectionId id, SwControllerType type)
{
  const SwText *text = sw_document_get_text (sw_stage_editor_get_document (self->editor));
  g_autoptr (SwStage) stage = sw_stage_read (text, get_stage (self)->engine, get_stage (self));
  g_autoptr (GArray) layers = sw_list_target_layers (stage, id);

  if (layers->len == 0)
    return TRUE;

  /* The editor's playback has not seen the new controller yet. */
  const SwLayerState *state = sw_playback_seek_layer (
      sw_timeline_get_playback (self),
      sw_stage_lookup_layer (stage, sw_ids_get (layers, 0)) - stage->layers,
      sw_stage_editor_get_tick (self->editor));
  return type == SW_CONTROLLER_VISIBLE ? state->visible : state->enabled;
}

gboolean
sw_timeline_add_controller (SwTimeline *self, SwControllerType type, GError **error)
{
  SwDocument *document = sw_stage_editor_get_document (self->editor);
  g_autoptr (GArray) selected = sw_timeline_list_selected (self);

  sw_document_begin (document, _("Add Controller"));

  SwSectionId id = sw_controller_add (document, get_stage (self), selected, type,
                                      sw_stage_editor_get_tick (self->editor), error);

  if (id != SW_NO_SECTION && (type == SW_CONTROLLER_VISIBLE || type == SW_CONTROLLER_ENABLE))
    sw_stage_set_number (document, get_stage (self)->engine, id, "value",
                         !is_first_layer_on (self, id, type));
  if (!sw_document_finish (document, id != SW_NO_SECTION))
    return FALSE;
  sw_selection_set_one (sw_stage_editor_get_selection (self->editor), id);
  return TRUE;
}
