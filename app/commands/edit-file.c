#include "app/commands/edit-file.h"

#include <glib/gi18n.h>

#include "app/commands/calibration-input.h"
#include "io/disk/file.h"
#include "io/files/text-file.h"
#include "model/calibration/edit-animations.h"

SwExit
sw_command_edit_file (const SwCommand *self, GStrv *words, SwOperandEdit edit, gboolean adds_keys)
{
  g_autofree char *output = NULL, *engine_id = NULL, *base = NULL;
  const GOptionEntry options[] = {
    SW_OUTPUT_OPTION (&output),
    SW_ENGINE_OPTION (&engine_id),
    SW_BASE_OPTION (&base),
    { NULL },
  };

  if (!sw_command_parse (self, words, options, 3, G_MAXUINT))
    return SW_EXIT_FAILURE;

  const char *path = (*words)[1], *address = (*words)[2];
  g_autoptr (GError) error = NULL;
  g_autoptr (SwText) text = sw_text_file_load (path, &error);
  g_autoptr (SwCalibration) calibration = NULL;

  if (!text || !sw_command_read_either (text, path, engine_id, base, &calibration, &error))
    return sw_command_fail (error);

  g_autoptr (SwDocument) document = sw_document_new (text);
  SwExit status = SW_EXIT_SUCCESS;

  sw_document_begin (document, self->name);
  if (calibration && adds_keys)
    sw_edit_own_section (document, calibration, address);
  for (char **operand = *words + 3; *operand && !error; operand++)
    {
      if (edit (document, address, *operand, &error) || error)
        continue;
      sw_print_message (_("%s: Section “%s” has no key “%s”"), path, address, *operand);
      status = SW_EXIT_FOUND_WANTING;
    }
  if (!sw_document_finish (document, !error))
    sw_file_prefix_error (&error, path);
  else if (output || sw_document_is_modified (document))
    sw_text_file_save (output ? output : path, sw_document_get_text (document), &error);
  return error ? sw_command_fail (error) : status;
}
