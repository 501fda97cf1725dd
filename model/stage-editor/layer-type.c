#include "model/stage-editor/layer-type.h"

#include <glib/gi18n.h>

#include "model/stage-editor/layer-probe.h"
#include "model/stage-editor/outline.h"
#include "model/stage-edits/anims.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/link-repair.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"

#define START_DECIMALS 2
#define SCALE_DECIMALS 4

/* A new window leaves out this share of the layer on each side, so that it can be seen to work. */
#define WINDOW_INSET 0.1
#define FAR_CORNER (-1000)

typedef struct
{
  SwDocument *document;
  const SwStage *stage;
  SwSpriteBank *sprites;
  int last_new_anim;
} Change;

static const char *const parallax_keys[]
    = { "xscale", "width", "yscalestart", "yscaledelta", "xbottomzoomdelta" };

static void
set_pair (const Change *change, const SwLayer *layer, const char *key, double first, double second)
{
  sw_stage_set_numbers (change->document, change->stage->engine, layer->section->id, key,
                        (double[]){ first, second });
}

/* An animation that opens with this sprite and that no layer plays is the one it had before. */
static const SwAnim *
find_idle_anim (const Change *change, SwSpriteNumber sprite)
{
  const SwStage *stage = change->stage;

  for (const SwAnim *anim = stage->anims; anim < stage->anims + stage->n_anims; anim++)
    {
      const SwSprite *first = sw_outline_find_sprite (stage, change->sprites, anim->section->id);
      gboolean is_idle = first && sw_sprite_number_equal (first->number, sprite)
                         && sw_stage_find_anim (stage, anim->number) == anim;

      for (guint i = 0; is_idle && i < stage->n_layers; i++)
        is_idle = stage->layers[i].anim != anim;
      if (is_idle)
        return anim;
    }
  return NULL;
}

static void
show_anim (Change *change, const SwLayer *layer, SwSpriteNumber sprite)
{
  const SwAnim *idle = find_idle_anim (change, sprite);

  if (!idle)
    {
      change->last_new_anim = sw_anim_find_free_number (change->stage, change->last_new_anim + 1);
      sw_anim_add (change->document, change->last_new_anim, &(SwFrame){ sprite, .time = -1 }, 1,
                   sw_text_get_next_section (change->stage->text, layer->section->id));
    }
  set_pair (change, layer, "actionno", idle ? idle->number : change->last_new_anim, 0);
}

/* Only in a new M.U.G.E.N stage does `none` cancel it. */
static gboolean
takes_frames_blend (const SwStage *stage, const SwLayer *layer)
{
  return layer->trans == SW_TRANS_DEFAULT
         || (layer->trans == SW_TRANS_NONE
             && (stage->version.is_old || stage->engine == SW_ENGINE_IKEMEN));
}

/* An animation is always masked, and may have had its blend from the frame. */
static void
show_sprite (const Change *change, const SwLayer *layer, const SwPose *pose)
{
  SwSectionId id = layer->section->id;

  set_pair (change, layer, "spriteno", pose->sprite.group, pose->sprite.index);
  set_pair (change, layer, "mask", 1, 0);
  if (change->stage->engine == SW_ENGINE_IKEMEN)
    set_pair (change, layer, "angle", layer->angle + pose->angle, 0);
  if (!takes_frames_blend (change->stage, layer) || pose->blend.mode == SW_BLEND_NONE)
    return;
  sw_edit_set_plain (change->document, id, "trans",
                     pose->blend.mode == SW_BLEND_ADD   ? "addalpha"
                     : pose->blend.mode == SW_BLEND_SUB ? "sub"
                                                        : "subadd");
  if (pose->blend.mode == SW_BLEND_ADD)
    set_pair (change, layer, "alpha", pose->blend.source, pose->blend.destination);
}

/* M.U.G.E.N tiles and animates a parallax layer only if it has `width`. */
static void
give_edges (const Change *change, const SwLayer *layer, const SwSprite *sprite,
            gboolean is_animated)
{
  if (sw_section_get_entry (layer->section, "width")
      || sw_section_get_entry (layer->section, "xscale"))
    return;
  if (sprite && (is_animated || layer->tile[SW_X] != 0))
    set_pair (change, layer, "width", sprite->bitmap->width, sprite->bitmap->width);
  else
    set_pair (change, layer, "xscale", 1, 1);
}

/* A dummy or video may still name a sprite or action; one that names none gets the first sprite. */
static gboolean
give_content (Change *change, const SwLayerProbe *old, SwLayerType type)
{
  const SwLayer *layer = old->original;
  gboolean has_anim = layer->shows == SW_SHOWS_ANIM;
  SwPose pose = old->state.pose;

  if (layer->shows == SW_SHOWS_NOTHING)
    {
      SwValue named = sw_key_read (sw_stage_key (SW_SECTION_LAYER, "spriteno"),
                                   sw_engine_get_reading (change->stage->engine), layer->section);

      has_anim = !named.given && sw_section_get_entry (layer->section, "actionno");
      pose = sw_pose_for_sprite (sw_sprite_bank_count (change->sprites) > 0
                                     ? sw_sprite_bank_get (change->sprites, 0)->number
                                     : (SwSpriteNumber){ 0, 0 });
      if (sw_is_given (named.items[0] + named.items[1]))
        pose.sprite = (SwSpriteNumber){ (int)named.items[0], (int)named.items[1] };
    }

  gboolean needs_anim = type == SW_LAYER_ANIM || (type == SW_LAYER_PARALLAX && has_anim);
  if (needs_anim && !has_anim)
    show_anim (change, layer, pose.sprite);
  else if (!needs_anim && has_anim)
    show_sprite (change, layer, &pose);
  else if (!needs_anim)
    set_pair (change, layer, "spriteno", pose.sprite.group, pose.sprite.index);
  sw_edit_unset (change->document, layer->section->id, needs_anim ? "spriteno" : "actionno");
  return needs_anim;
}

static void
write_type (Change *change, const SwLayerProbe *old, SwLayerType type)
{
  const SwLayer *layer = old->original;
  SwSectionId id = layer->section->id;
  SwLayerBounds bounds = sw_layer_probe_measure (old);

  if (layer->type != (int)type)
    sw_edit_set_plain (change->document, id, "type",
                       sw_stage_key (SW_SECTION_LAYER, "type")->choices[type].word);
  if (type == SW_LAYER_DUMMY || type == SW_LAYER_VIDEO)
    return;

  gboolean is_animated = give_content (change, old, type);
  if (type == SW_LAYER_PARALLAX)
    give_edges (change, layer, sw_sprite_bank_find (change->sprites, old->state.pose.sprite),
                is_animated);
  else if (layer->type == SW_LAYER_PARALLAX)
    for (guint i = 0; i < G_N_ELEMENTS (parallax_keys); i++)
      sw_edit_unset (change->document, id, parallax_keys[i]);

  /* The old type may have ignored a `tile` that the new one would obey. */
  if (bounds.has_art)
    set_pair (change, layer, "tile", bounds.step[SW_X] == 0 ? 0 : SW_ABSENT,
              bounds.step[SW_Y] == 0 ? 0 : SW_ABSENT);
}

static void
fit (SwLayerProbe *probe, const SwLayerBounds *old)
{
  SwLayerBounds bounds = sw_layer_probe_measure (probe);
  SwPoint part = { 0.5, 0 };

  if (!old->has_art || !bounds.has_art)
    return;
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double ratio = sw_divide_or_zero (old->size[axis], bounds.size[axis]);

      if (ratio != 0 && fabs (ratio - 1) > 1e-4)
        probe->layer.scale_start[axis]
            = sw_number_round (probe->layer.scale_start[axis] * ratio, SCALE_DECIMALS);
      if (old->step[axis] != 0)
        sw_layer_probe_solve_spacing (probe, axis, fabs (old->step[axis]), START_DECIMALS);
    }
  /* A layer that cannot take over its frame's angle keeps its axis instead. */
  if (old->is_turned == bounds.is_turned)
    sw_layer_probe_pin (probe, part, sw_layer_bounds_locate (old, part), START_DECIMALS);
}

/* To within half a pixel. A layer that shows nothing has no look to keep. */
static gboolean
looks_alike (const SwLayerBounds *old, const SwLayerBounds *new)
{
  double most = 0;

  for (guint i = 0; i < G_N_ELEMENTS (old->corners); i++)
    most = fmax (
        most, hypot (new->corners[i].x - old->corners[i].x, new->corners[i].y - old->corners[i].y));
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    most = fmax (most, fabs (fabs (new->step[axis]) - fabs (old->step[axis])));
  return !old->has_art || !new->has_art || most <= 0.5;
}

gboolean
sw_layers_set_type (SwStageEditor *editor, const GArray *ids, SwLayerType type)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  Change change
      = { document, sw_stage_editor_get_stage (editor), sw_stage_editor_get_sprites (editor) };
  SwView start = sw_layer_probe_get_start_view (editor);
  g_autofree SwLayerBounds *old_bounds = g_new (SwLayerBounds, ids->len);
  gboolean keeps_look = TRUE;

  sw_document_begin (document, _("Change Type"));
  for (guint i = 0; i < ids->len; i++)
    {
      SwLayerProbe old
          = sw_layer_probe_take (editor, &start, sw_stage_get_listed_layer (change.stage, ids, i));

      old_bounds[i] = sw_layer_probe_measure (&old);
      write_type (&change, &old, type);
    }

  sw_document_preview (document);
  for (guint i = 0; i < ids->len; i++)
    {
      const SwStage *stage = sw_stage_editor_get_stage (editor);
      SwLayerProbe probe
          = sw_layer_probe_take (editor, &start, sw_stage_get_listed_layer (stage, ids, i));

      fit (&probe, &old_bounds[i]);
      sw_layer_probe_write (&probe, document);

      SwLayerBounds fitted = sw_layer_probe_measure (&probe);
      keeps_look &= looks_alike (&old_bounds[i], &fitted);
    }
  sw_links_repair (document, sw_stage_editor_get_stage (editor), NULL);
  sw_document_commit (document);
  return keeps_look;
}

void
sw_layers_set_tiled (SwStageEditor *editor, const GArray *ids, SwAxis axis, gboolean on)
{
  Change change = { sw_stage_editor_get_document (editor), sw_stage_editor_get_stage (editor) };

  sw_document_begin (change.document, _("Change Tiling"));
  for (guint i = 0; i < ids->len; i++)
    {
      SwLayerProbe probe
          = sw_layer_probe_take (editor, NULL, sw_stage_get_listed_layer (change.stage, ids, i));
      SwLayer *layer = &probe.layer;

      layer->tile[axis] = on;
      set_pair (&change, layer, "tile", layer->tile[SW_X], layer->tile[SW_Y]);

      SwLayerBounds bounds = sw_layer_probe_measure (&probe);
      if (on && bounds.step[axis] == 0)
        sw_layer_probe_solve_spacing (&probe, axis, fabs (bounds.size[axis]), 0);
      sw_layer_probe_write (&probe, change.document);
    }
  sw_document_commit (change.document);
}

static void
add_window (SwLayerProbe *probe)
{
  SwLayerBounds bounds = sw_layer_probe_measure (probe);
  SwBox art = sw_layer_bounds_get_box (&bounds), origin;
  SwBox seen = { fmax (art.left, 0), fmax (art.top, 0), fmin (art.right, probe->shot.view.width),
                 fmin (art.bottom, probe->shot.view.height) };
  SwBox box = seen.left < seen.right && seen.top < seen.bottom ? seen : art;
  SwPoint unit = sw_layer_probe_get_unit (probe, (SwPoint){ 0, 0 });
  SwPoint inset = { (box.right - box.left) * WINDOW_INSET, (box.bottom - box.top) * WINDOW_INSET };
  double *window = probe->layer.mask_window;

  memcpy (probe->layer.window_delta, probe->state.delta, sizeof probe->layer.window_delta);
  memcpy (window, (double[]){ FAR_CORNER, FAR_CORNER, 0, 0 }, sizeof probe->layer.mask_window);
  sw_layer_probe_measure_window (probe, &origin);
  window[0] = round (sw_divide_or_zero (box.left + inset.x - origin.right, unit.x));
  window[1] = round (sw_divide_or_zero (box.top + inset.y - origin.bottom, unit.y));
  window[2] = round (sw_divide_or_zero (box.right - inset.x - origin.right, unit.x));
  window[3] = round (sw_divide_or_zero (box.bottom - inset.y - origin.bottom, unit.y));
}

void
sw_layers_set_windowed (SwStageEditor *editor, const GArray *ids, gboolean on)
{
  static const char *const keys[] = { "maskwindow", "window", "windowdelta" };
  SwDocument *document = sw_stage_editor_get_document (editor);

  sw_document_begin (document, _("Change Window"));
  for (guint i = 0; i < ids->len; i++)
    {
      SwLayerProbe probe = sw_layer_probe_take (
          editor, NULL, sw_stage_get_listed_layer (sw_stage_editor_get_stage (editor), ids, i));
      SwBox window;

      for (guint k = 0; !on && k < G_N_ELEMENTS (keys); k++)
        sw_edit_unset (document, probe.layer.section->id, keys[k]);
      if (on && !sw_layer_probe_measure_window (&probe, &window))
        add_window (&probe);
      sw_layer_probe_write (&probe, document);
    }
  sw_document_commit (document);
}
