#include "app/commands/command.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define ERASE_LINE "\r\033[K"

#include "io/files/text-file.h"
#include "model/text/charsets.h"

gboolean
sw_command_take_encoding (const char *option, const char *name, gpointer unused, GError **error)
{
  const char *charset = sw_charset_lookup (name);

  if (charset)
    sw_text_file_give_charset (charset);
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _("--encoding takes an encoding that the games can read, such as WINDOWS-1252 or "
                    "CP932, not “%s”"),
                 name);
  return charset != NULL;
}

gboolean
sw_command_parse (const SwCommand *self, GStrv *words, const GOptionEntry *options, guint min,
                  guint max)
{
  g_autofree char *name = g_strconcat ("stagewright ", self->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (self->operands);
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  g_option_context_set_summary (context, _(self->summary));
  if (options)
    g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, words, &error))
    {
      sw_print_message ("%s: %s", name, error->message);
      return FALSE;
    }

  guint n_operands = g_strv_length (*words) - 1;
  if (n_operands < min || n_operands > max)
    {
      sw_command_fail_usage (self);
      return FALSE;
    }
  return TRUE;
}

static void
write_escaped (FILE *stream, const char *text, const char *kept)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) escaped = g_string_new (NULL);

  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (g_unichar_iscntrl (character) && !strchr (kept, *at))
        g_string_append_printf (escaped, "\\u%04x", character);
      else
        g_string_append_unichar (escaped, character);
    }
  g_string_append_c (escaped, '\n');
  (void)fputs (escaped->str, stream);
}

void
sw_print_result (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  write_escaped (stdout, text, "\t\n");
}

void
sw_print_message (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  write_escaped (stderr, text, "\t");
}

SwExit
sw_command_fail (const GError *error)
{
  sw_print_message ("%s", error->message);
  return SW_EXIT_FAILURE;
}

SwExit
sw_command_fail_usage (const SwCommand *self)
{
  sw_print_message (_("Usage: %s %s"), g_get_prgname (), self->operands);
  return SW_EXIT_FAILURE;
}

static gboolean
is_terminal (void)
{
  return g_log_writer_supports_color (fileno (stderr));
}

void
sw_progress_show (const char *label, double fraction)
{
  if (is_terminal ())
    g_printerr (ERASE_LINE "%s %d%%", label, (int)(fraction * 100));
}

void
sw_progress_clear (void)
{
  if (is_terminal ())
    g_printerr (ERASE_LINE);
}

static void
report (double fraction, gpointer label)
{
  sw_progress_show (label, fraction);
}

SwProgress
sw_progress_on_terminal (const char *label)
{
  return (SwProgress){ NULL, report, (gpointer)label };
}
