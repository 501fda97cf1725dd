#pragma once

#include "model/text/document.h"
#include "widgets/common/workspace.h"

#define SW_ACTION_CONVERT_TO_UTF8 "convert-to-utf8"

/* The status bar's button: it shows the file's encoding and line ends, and offers others. */
void sw_encoding_menu_attach (SwWorkspace *workspace, SwActionSet *actions, SwDocument *document);
