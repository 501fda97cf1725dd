#pragma once

#include "app/page.h"
#include "widgets/stage/stage-panes.h"

/* The page of an SwOpenStage. */
#define SW_TYPE_STAGE_PAGE (sw_stage_page_get_type ())
G_DECLARE_FINAL_TYPE (SwStagePage, sw_stage_page, SW, STAGE_PAGE, SwPage)

const SwStagePanes *sw_stage_page_get_panes (SwStagePage *self);
