#pragma once

#include <glib.h>

/* Each is far above any released stage, and keeps a damaged or hostile file from using up the
 * memory. A sprite past a limit is refused alone; the rest of its file still loads. */
#define SW_MAX_SFF_FILE_SIZE ((goffset)G_MAXUINT32) /* its offsets have 32 bits */
#define SW_MAX_PICTURE_FILE_SIZE (256 << 20)
#define SW_MAX_SPRITES 65535
#define SW_MAX_SPRITE_SIDE 16384
#define SW_MAX_SPRITE_PIXELS 40000000
#define SW_MAX_ANIMATION_PIXELS 250000000 /* of all the frames of one file */

/* Fails for a picture that is empty or too large for a sprite. */
gboolean sw_sprite_size_check (gint64 width, gint64 height, GError **error);

gboolean sw_animation_size_check (gsize frame_pixels, guint n_frames, GError **error);
gboolean sw_sprite_count_check (guint count, GError **error);
