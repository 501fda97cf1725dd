#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

/* These act on a layer and those linked to it, in an open transaction. `stage` may be older than
 * the document. They fail, changing nothing, only where the layer cannot be given an id. */

/* Has the layer be `offset` sprite pixels from where it now is at `tick`, in both engines. It
 * glides there from its last key, and its other keys stay where they are. Without an offset this
 * only marks a key, which makes the layer wait if it was at rest. */
gboolean sw_keyframe (SwDocument *document, const SwStage *stage, SwSectionId layer, int tick,
                      const double offset[SW_N_AXES], GError **error);

/* Brings the layer back from its last key by the end of its loop, and has each pass start from
 * exactly the same place and speed. A new loop ends at `tick`, if that is after the last key. */
gboolean sw_loop_close (SwDocument *document, const SwStage *stage, SwSectionId layer, int tick,
                        GError **error);
