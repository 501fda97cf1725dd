#pragma once

#include "model/text/text.h"

/* A slip in the name of an output must not turn a file into one of another kind. These fail if the
 * name is that of another kind of file, or the file there holds anything but what is to be written.
 */

typedef enum
{
  SW_OUTPUT_SFF,
  SW_OUTPUT_PNG,
  SW_OUTPUT_GIF,
  SW_OUTPUT_ZIP,
  SW_OUTPUT_TABLE,
} SwOutputKind;

gboolean sw_output_check (const char *path, SwOutputKind kind, GError **error);

/* For `text`, which was read from `source`, or is new for NULL. A calibration may not replace a
 * file that it inherits from, such as `base`, which may be NULL too. */
gboolean sw_output_check_text (const char *path, const SwText *text, const char *source,
                               const char *base, GError **error);
