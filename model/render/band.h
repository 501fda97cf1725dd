#pragma once

#include "model/render/render-target.h"

/* Few enough rows to stay in the processor's cache while all layers are drawn on them. */
#define SW_BAND_HEIGHT 24

/* One thread's working memory. */
typedef struct SwBand SwBand;

SwBand *sw_band_new (const SwRenderTarget *target);
void sw_band_free (SwBand *band);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwBand, sw_band_free)

/* Draws the region's rows from `index` · SW_BAND_HEIGHT on. */
void sw_band_draw (SwBand *band, int index);
