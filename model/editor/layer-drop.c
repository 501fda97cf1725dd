#include "model/editor/layer-drop.h"

#include "model/stage/edit.h"

static double
to_units (double pixels, double scale, int axis, int size)
{
  return round ((fabs (scale) > 1e-6 ? pixels / scale : 0) + axis - size / 2.0);
}

void
sw_layer_drop_centre (SwStageEditor *editor, SwSectionId id, SwPoint point)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  SwSpriteBank *bank = sw_document_get_attachment (document);
  g_autoptr (SwStage) stage
      = sw_stage_read (sw_document_get_text (document), sw_stage_editor_get_engine (editor),
                       sw_stage_editor_get_stage (editor));
  g_autoptr (SwScene) scene = sw_scene_new (stage, bank, NULL);
  const SwLayer *layer = sw_stage_lookup_layer (stage, id);
  const SwSprite *sprite
      = layer ? sw_sprite_bank_find (
            bank, layer->action ? sw_action_get_frame (layer->action, 0)->sprite : layer->sprite)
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
