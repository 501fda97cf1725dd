#pragma once

#include <glib-object.h>

/* A signal that only says that something happened. */
static inline guint
sw_signal_new (GType type, const char *name)
{
  return g_signal_new (name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* Calls `method (object)` on each emission, for as long as `object` lives. */
#define sw_signal_follow(source, name, method, object)                                             \
  g_signal_connect_object (source, name, G_CALLBACK (method), object, G_CONNECT_SWAPPED)
