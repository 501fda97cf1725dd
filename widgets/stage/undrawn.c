#include <glib/gi18n.h>

#include "widgets/common/controls.h"
#include "widgets/common/notices.h"
#include "widgets/stage/stage-panes.h"

#define TOPIC "undrawn"

/* NULL if the preview leaves nothing out. */
static const char *
describe_gaps (const SwStage *stage)
{
  g_autofree char *model = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "model");
  gboolean has_video = FALSE;

  for (guint i = 0; i < stage->n_layers; i++)
    has_video |= stage->layers[i].type == SW_LAYER_VIDEO;
  if (model && has_video)
    return _("This stage’s 3D model and video layers are not drawn here. Their settings are kept, "
              "and Ikemen GO shows them.");
  if (model)
    return _(
        "This stage’s 3D model is not drawn here. Its settings are kept, and Ikemen GO shows it.");
  return has_video ? _(
             "Video layers are not drawn here. Their settings are kept, and Ikemen GO shows them.")
                   : NULL;
}

/* A notice that was closed stays closed until there is something else to say. */
static void
update (const SwStagePanes *panes)
{
  const char *text = describe_gaps (sw_stage_editor_get_stage (panes->editor));

  if (text == g_object_get_data (G_OBJECT (panes->canvas), TOPIC))
    return;
  g_object_set_data (G_OBJECT (panes->canvas), TOPIC, (gpointer)text);
  if (text)
    sw_notice_post (GTK_WIDGET (panes->canvas), TOPIC, GTK_MESSAGE_INFO, text);
  else
    sw_notice_withdraw (GTK_WIDGET (panes->canvas), TOPIC);
}

void
sw_undrawn_notice_attach (const SwStagePanes *panes)
{
  sw_widget_follow (panes->canvas, panes->editor, "stage-changed", update, panes);
  update (panes);
}
