#pragma once

#include <glib.h>

#include "model/sprites/sprite-number.h"

#define SW_SPRITE_ERROR (sw_sprite_error_quark ())

typedef enum
{
  SW_SPRITE_ERROR_DAMAGED,
  SW_SPRITE_ERROR_TOO_LARGE,
  SW_SPRITE_ERROR_KIND,    /* the file is not what it was opened as */
  SW_SPRITE_ERROR_NUMBER,  /* taken, or out of range */
  SW_SPRITE_ERROR_VERSION, /* a sprite needs a newer SFF */
  SW_SPRITE_ERROR_IN_USE,  /* the change would spoil a layer */
  SW_SPRITE_ERROR_CHANGED, /* its file is no longer the one that was loaded */
} SwSpriteError;

GQuark sw_sprite_error_quark (void);

/* These return FALSE. */
gboolean sw_sprite_fail (GError **error, SwSpriteError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
gboolean sw_sprite_fail_damaged (GError **error);
gboolean sw_sprite_fail_no_memory (GError **error);

void sw_sprite_prefix_error (GError **error, SwSpriteNumber number);
