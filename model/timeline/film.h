#pragma once

#include "model/timeline/timeline.h"

/* The action on the film strip, and which of its frames are chosen. It follows the selection: a
 * layer's action, an `Anim` controller's, or an action itself. Frames are chosen only while their
 * action is selected. It emits "changed", also after every edit. */
#define SW_TYPE_FILM (sw_film_get_type ())
G_DECLARE_FINAL_TYPE (SwFilm, sw_film, SW, FILM, GObject)

SwFilm *sw_film_new (SwTimeline *timeline);
SwStageEditor *sw_film_get_editor (SwFilm *self);

/* NULL while there is none. */
const SwAction *sw_film_get_action (SwFilm *self);

/* Ascending indices, as guint; lent until "changed". */
const GArray *sw_film_get_chosen (SwFilm *self);
gboolean sw_film_is_chosen (SwFilm *self, guint frame);

/* The first chosen frame, or NULL. */
const SwFrame *sw_film_get_frame (SwFilm *self);

/* These select the action too. */
void sw_film_choose (SwFilm *self, guint first, guint count);
void sw_film_toggle (SwFilm *self, guint frame);

/* The index of a layer that plays the action, by preference the one selected last; or -1. */
int sw_film_find_layer (SwFilm *self);

/* The frame that this layer shows at the playhead, or -1. */
int sw_film_get_showing (SwFilm *self);

/* A tick on which it shows the frame before (-1) or after (1) that one, or -1. */
int sw_film_find_neighbour (SwFilm *self, int direction);

/* Pauses on the first tick on which that layer shows the frame, if it ever does. */
void sw_film_seek_frame (SwFilm *self, guint frame);

/* Each of these is one undo step, and chooses what it made or moved. */
void sw_film_add_sprites (SwFilm *self, const SwSpriteNumber *sprites, guint count);
void sw_film_add_action (SwFilm *self, const SwSpriteNumber *sprites, guint count);
void sw_film_duplicate_chosen (SwFilm *self);
void sw_film_move_chosen (SwFilm *self, guint place);

/* An action keeps at least one frame. */
gboolean sw_film_can_remove_chosen (SwFilm *self);
void sw_film_remove_chosen (SwFilm *self);
