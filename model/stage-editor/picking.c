#include "model/stage-editor/picking.h"

#include "model/stage-editor/gesture.h"
#include "model/stage-editor/layer-probe.h"
#include "model/stage-editor/outline.h"
#include "model/text/ids.h"

/* A placeholder's size, as a share of the screen's width. */
#define PLACEHOLDER_WIDTH 0.24
#define PLACEHOLDER_HEIGHT 0.07

/* By custom, frames of group -1 are pauses. */
static gboolean
is_blank_on_purpose (const SwAnim *anim)
{
  gboolean is_blank = anim && anim->frames->len > 0;

  for (guint i = 0; is_blank && i < anim->frames->len; i++)
    is_blank = sw_anim_get_frame (anim, i)->sprite.group < 0;
  return is_blank;
}

static gboolean
lacks_art (const SwStage *stage, SwSpriteBank *sprites, const SwLayer *layer)
{
  return layer->type != SW_LAYER_DUMMY && layer->type != SW_LAYER_VIDEO
         && !sw_outline_find_sprite (stage, sprites, layer->section->id)
         && !is_blank_on_purpose (layer->anim);
}

GArray *
sw_list_placeholders (SwStageEditor *editor)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwView view = sw_stage_editor_get_view (editor);
  GArray *placeholders = g_array_new (FALSE, FALSE, sizeof (SwPlaceholder));

  for (guint i = 0; i < stage->n_layers; i++)
    {
      if (!lacks_art (stage, sw_stage_editor_get_sprites (editor), &stage->layers[i])
          || !sw_stage_editor_is_shown (editor, stage->layers[i].section->id))
        continue;

      SwPoint axis = sw_scene_locate (sw_stage_editor_get_scene (editor),
                                      sw_stage_editor_get_tick (editor), &view, i);
      double reach = view.width * PLACEHOLDER_WIDTH / 2;
      SwPlaceholder placeholder = {
        i, { axis.x - reach, axis.y, axis.x + reach, axis.y + view.width * PLACEHOLDER_HEIGHT }
      };

      g_array_append_val (placeholders, placeholder);
    }
  return placeholders;
}

static void
add_unless_locked (GArray *ids, SwStageEditor *editor, guint layer)
{
  SwSectionId id = sw_stage_editor_get_stage (editor)->layers[layer].section->id;

  if (!sw_stage_editor_has_mark (editor, id, SW_MARK_LOCKED))
    g_array_append_val (ids, id);
}

GArray *
sw_pick_layers (SwStageEditor *editor, SwPoint point)
{
  cairo_rectangle_int_t pixel = { (int)floor (point.x), (int)floor (point.y), 1, 1 };
  g_autoptr (SwDrawList) list = sw_stage_editor_place (editor, NULL, &pixel);
  g_autoptr (GArray) placeholders = sw_list_placeholders (editor);
  GArray *ids = sw_ids_new ();

  for (guint i = placeholders->len; i-- > 0;)
    if (sw_box_contains (g_array_index (placeholders, SwPlaceholder, i).box, point))
      add_unless_locked (ids, editor, g_array_index (placeholders, SwPlaceholder, i).layer);
  for (guint i = list->n_items; i-- > 0;)
    if (sw_draw_item_hits (&list->items[i], point))
      add_unless_locked (ids, editor, list->items[i].layer);
  return ids;
}

static SwBox
measure_box (SwStageEditor *editor, const SwLayer *layer)
{
  SwLayerProbe probe = sw_layer_probe_take (editor, NULL, layer);
  SwLayerBounds bounds = sw_layer_probe_measure (&probe);

  return sw_layer_bounds_get_box (&bounds);
}

gboolean
sw_pick_is_on_selection (SwStageEditor *editor, SwPoint point)
{
  g_autoptr (GArray) under = sw_pick_layers (editor, point);
  g_autoptr (GArray) ids = sw_list_editable_layers (editor);
  gboolean is_on = FALSE;

  for (guint i = 0; i < under->len; i++)
    is_on |= sw_selection_contains (sw_stage_editor_get_selection (editor), sw_ids_get (under, i));
  for (guint i = 0; !is_on && i < ids->len; i++)
    {
      SwSectionId id = sw_ids_get (ids, i);

      is_on = sw_stage_editor_is_shown (editor, id)
              && sw_box_contains (measure_box (editor, sw_stage_lookup_layer (
                                                           sw_stage_editor_get_stage (editor), id)),
                                  point);
    }
  return is_on;
}

GArray *
sw_pick_layers_within (SwStageEditor *editor, SwBox box)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  GArray *ids = sw_ids_new ();

  for (guint i = 0; i < stage->n_layers; i++)
    {
      SwBox own = measure_box (editor, &stage->layers[i]);

      if (sw_box_contains (box, (SwPoint){ own.left, own.top })
          && sw_box_contains (box, (SwPoint){ own.right, own.bottom })
          && sw_stage_editor_is_shown (editor, stage->layers[i].section->id))
        add_unless_locked (ids, editor, i);
    }
  return ids;
}

SwSectionId
sw_pick_layer (SwStageEditor *editor, SwPoint point, gboolean underneath)
{
  g_autoptr (GArray) ids = sw_pick_layers (editor, point);
  SwSectionId current = sw_selection_get_current (sw_stage_editor_get_selection (editor));
  guint index = underneath;

  for (guint i = 0; underneath && i < ids->len; i++)
    if (sw_ids_get (ids, i) == current)
      index = i + 1;
  return ids->len > 0 ? sw_ids_get (ids, index % ids->len) : SW_NO_SECTION;
}

void
sw_pick_neighbour (SwStageEditor *editor, int distance)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  const SwLayer *current = sw_stage_editor_get_current_layer (editor);
  int last = (int)stage->n_layers - 1;
  int index = distance > 0 ? 0 : last;

  if (current)
    index = CLAMP ((int)(current - stage->layers) + distance, 0, last);
  if (stage->n_layers > 0)
    sw_selection_set_one (sw_stage_editor_get_selection (editor), stage->layers[index].section->id);
}

/* Adds the layer's sprites to the set if asked to, and returns whether it has one of the set. */
static gboolean
visit_sprites (SwSpriteBank *bank, const SwLayer *layer, GHashTable *set, gboolean adds)
{
  guint count = layer->anim ? layer->anim->frames->len : layer->shows == SW_SHOWS_SPRITE;
  gboolean has_one = FALSE;

  for (guint i = 0; i < count; i++)
    {
      const SwSprite *sprite = sw_sprite_bank_find (
          bank, layer->anim ? sw_anim_get_frame (layer->anim, i)->sprite : layer->sprite);

      if (sprite && adds)
        g_hash_table_add (set, (gpointer)sprite);
      has_one |= g_hash_table_contains (set, sprite);
    }
  return has_one;
}

void
sw_pick_similar (SwStageEditor *editor)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwSpriteBank *bank = sw_stage_editor_get_sprites (editor);
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);
  g_autoptr (GHashTable) sprites = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ids->len; i++)
    visit_sprites (bank, sw_stage_lookup_layer (stage, sw_ids_get (ids, i)), sprites, TRUE);
  for (guint i = 0; i < stage->n_layers; i++)
    if (visit_sprites (bank, &stage->layers[i], sprites, FALSE))
      g_array_append_val (ids, stage->layers[i].section->id);
  sw_selection_set (sw_stage_editor_get_selection (editor), (SwSectionId *)ids->data, ids->len);
}
