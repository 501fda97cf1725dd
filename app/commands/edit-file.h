#pragma once

#include "app/commands/command.h"
#include "model/text/document.h"

/* Edits `document` for one operand. FALSE without an error means that there was no such key. */
typedef gboolean (*SwOperandEdit) (SwDocument *document, const char *address, const char *operand,
                                   GError **error);

/* Runs `COMMAND FILE SECTION OPERAND... [-o OUT]`. Nothing is written if an edit fails. A command
 * that `adds_keys` first gives a calibration its own copy of a section that it inherits. */
SwExit sw_command_edit_file (const SwCommand *self, GStrv *words, SwOperandEdit edit,
                             gboolean adds_keys);
