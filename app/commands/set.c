#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/edit-file.h"
#include "model/text/address.h"

static gboolean
set_key (SwDocument *document, const char *address, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);

  if (g_strv_length (parts) == 2)
    return sw_address_set (document, address, g_strstrip (parts[0]), parts[1], error);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("“%s” is not KEY=VALUE"),
               assignment);
  return FALSE;
}

static SwExit
run (const SwCommand *self, GStrv *words)
{
  return sw_command_edit_file (self, words, set_key, TRUE);
}

const SwCommand sw_command_set = {
  "set",
  "FILE SECTION KEY=VALUE...",
  N_("Write values, and change nothing else"),
  run,
};
