#pragma once

#include "model/sprites/bank.h"

/* Reads versions 1.01, 2.00 and 2.01. Pixels are decoded on first use. A sprite that is damaged or
 * past a limit keeps its place with a refused bitmap, so only a file without a usable header fails.
 */
SwSpriteBank *sw_sff_parse (GBytes *bytes, GError **error);
SwSpriteBank *sw_sff_load (const char *path, GError **error);
