#include "model/stage-editor/layer-add.h"

#include <glib/gi18n.h>

#include "model/stage-editor/layer-probe.h"
#include "model/stage-edits/folders.h"
#include "model/stage-edits/import.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/numbers.h"

static double
to_units (double pixels, double scale, int axis, int size)
{
  return round (sw_divide_or_zero (pixels, scale) + axis - size / 2.0);
}

void
sw_layer_drop_centre (SwStageEditor *editor, SwSectionId id, SwPoint point)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  SwSpriteBank *bank = sw_document_get_sprites (document);
  g_autoptr (SwStage) stage
      = sw_stage_read (sw_document_get_text (document), sw_stage_editor_get_engine (editor),
                       sw_stage_editor_get_stage (editor));
  g_autoptr (SwScene) scene = sw_scene_new (stage, bank, NULL);
  const SwLayer *layer = sw_stage_lookup_layer (stage, id);
  const SwSprite *sprite
      = layer ? sw_sprite_bank_find (bank, layer->anim ? sw_anim_get_frame (layer->anim, 0)->sprite
                                                       : layer->sprite)
              : NULL;

  if (!sprite)
    return;

  SwView view = sw_stage_editor_get_view (editor);
  SwPoint axis = sw_scene_locate (scene, 0, &view, layer - stage->layers);
  SwPoint scale = sw_scene_get_drag_scale (scene, 0, &view, layer - stage->layers, axis);

  sw_stage_move_layers (
      document, stage, &id, 1,
      (double[]){
          to_units (point.x - axis.x, scale.x, sprite->axis[SW_X], sprite->bitmap->width),
          to_units (point.y - axis.y, scale.y, sprite->axis[SW_Y], sprite->bitmap->height) });
}

void
sw_layers_drop_sprites (SwStageEditor *editor, const GArray *indices, SwPoint point)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  g_auto (SwImport) import = sw_import_start (document, sw_stage_editor_get_stage (editor));
  g_autoptr (GArray) ids = sw_ids_new ();

  sw_document_begin (document, _("Add Layer"));
  for (guint i = 0; i < indices->len; i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (sw_stage_editor_get_sprites (editor),
                                                   g_array_index (indices, guint, i));
      SwSectionId id = sw_import_layer_for_sprite (&import, sprite, (double[]){ 0, 0 });

      sw_layer_drop_centre (editor, id, point);
      g_array_append_val (ids, id);
    }
  sw_document_commit (document);
  sw_selection_set (sw_stage_editor_get_selection (editor), (SwSectionId *)ids->data, ids->len);
}

/* An axis that lies well within the art was put there to go on the screen's middle. One that lets
 * the art fill the screen from 0, 0 was made for that place. */
static void
centre (SwLayerProbe *probe)
{
  SwLayerBounds bounds = sw_layer_probe_measure (probe);
  SwBox box = sw_layer_bounds_get_box (&bounds);
  SwPoint part = { 0.5, 0.5 }, now = sw_layer_bounds_locate (&bounds, part);
  SwPoint middle = { probe->shot.view.width / 2.0, probe->shot.view.height / 2.0 };
  SwPoint at = { middle.x + now.x - (box.left + box.right) / 2,
                 middle.y + now.y - (box.top + box.bottom) / 2 };

  if (fabs (now.x - bounds.axis.x) < (box.right - box.left) / 4)
    at.x = middle.x + now.x - bounds.axis.x;
  if (box.top <= 0 && box.bottom >= probe->shot.view.height)
    at.y = now.y;
  sw_layer_probe_pin (probe, part, at, 0);
}

void
sw_layers_add_sprites (SwStageEditor *editor, const SwSpriteNumber *numbers, guint count)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  const SwLayer *current = sw_stage_editor_get_current_layer (editor);
  int plane = current ? sw_layer_get_plane (current) : 0;
  g_auto (SwImport) import = sw_import_start (document, sw_stage_editor_get_stage (editor));
  g_autoptr (GArray) ids = sw_ids_new ();

  import.before = sw_layers_find_room (import.stage, current);
  sw_document_begin (document, _("Add Layer"));
  for (guint i = 0; i < count; i++)
    {
      const SwSprite *sprite
          = sw_sprite_bank_find (sw_stage_editor_get_sprites (editor), numbers[i]);

      if (!sprite)
        continue;

      SwSectionId id = sw_import_layer_for_sprite (&import, sprite, (double[]){ 0, 0 });
      sw_stage_set_number (document, import.stage->engine, id, "layerno", plane);
      g_array_append_val (ids, id);
    }
  sw_folders_take_in (document, import.stage);

  sw_document_preview (document);
  for (guint i = 0; i < ids->len; i++)
    {
      SwLayerProbe probe = sw_layer_probe_take (
          editor, NULL, sw_stage_get_listed_layer (sw_stage_editor_get_stage (editor), ids, i));

      centre (&probe);
      sw_layer_probe_write (&probe, document);
    }
  sw_document_commit (document);
  sw_selection_set (sw_stage_editor_get_selection (editor), (SwSectionId *)ids->data, ids->len);
}
