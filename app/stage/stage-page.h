#pragma once

#include "app/page.h"
#include "widgets/stage/stage-panes.h"

#define SW_TYPE_STAGE_PAGE (sw_stage_page_get_type ())
G_DECLARE_FINAL_TYPE (SwStagePage, sw_stage_page, SW, STAGE_PAGE, SwPage)

SwPage *sw_stage_page_new (SwDocument *document, const char *path);
SwPage *sw_stage_page_open (const char *path, GError **error);
const SwStagePanes *sw_stage_page_get_panes (SwStagePage *self);
