#include "widgets/common/source-completion.h"

#include "widgets/common/source-buffer.h"

#define DELAY_MS 100

struct _SwSourceCompletion
{
  GObject parent_instance;

  SwAdviser adviser;
};

/* `start` gets the start of the typed part. NULL while the buffer is behind the document. */
static GArray *
complete (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GtkTextIter *start)
{
  if (!gtk_source_completion_context_get_iter (context, start))
    return NULL;

  const SwText *text
      = sw_source_buffer_get_text (SW_SOURCE_BUFFER (gtk_text_iter_get_buffer (start)));
  guint n_typed;

  if (!text)
    return NULL;

  GArray *completions = sw_advice_complete (SW_SOURCE_COMPLETION (provider)->adviser, text,
                                            sw_caret_from_iter (start), &n_typed);
  gtk_text_iter_backward_chars (start, (int)n_typed);
  return completions;
}

static GtkSourceCompletionItem *
make_item (const SwCompletion *completion)
{
  g_autofree char *markup
      = g_markup_printf_escaped ("<tt>%s</tt>  <span alpha='60%%'>%s</span>", completion->word,
                                 completion->label ? completion->label : "");

  return g_object_new (GTK_SOURCE_TYPE_COMPLETION_ITEM, "markup", markup, "text",
                       completion->insertion, NULL);
}

/* A list that opened by itself on an empty line would swallow the next Enter. */
static gboolean
is_wanted (GtkSourceCompletionContext *context)
{
  GtkTextIter iter;

  if (gtk_source_completion_context_get_activation (context)
      == GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED)
    return TRUE;
  gtk_source_completion_context_get_iter (context, &iter);
  while (!gtk_text_iter_starts_line (&iter) && gtk_text_iter_backward_char (&iter))
    if (!g_unichar_isspace (gtk_text_iter_get_char (&iter)))
      return TRUE;
  return FALSE;
}

static void
populate (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context)
{
  GtkTextIter start;
  g_autoptr (GArray) completions = complete (provider, context, &start);
  GList *items = NULL;

  for (guint i = completions && is_wanted (context) ? completions->len : 0; i-- > 0;)
    items = g_list_prepend (items, make_item (&g_array_index (completions, SwCompletion, i)));
  gtk_source_completion_context_add_proposals (context, provider, items, TRUE);
  g_list_free_full (items, g_object_unref);
}

static gboolean
get_start_iter (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                GtkSourceCompletionProposal *proposal, GtkTextIter *start)
{
  g_autoptr (GArray) completions = complete (provider, context, start);

  return completions != NULL;
}

static int
get_interactive_delay (GtkSourceCompletionProvider *provider)
{
  return DELAY_MS;
}

static void
provider_init (GtkSourceCompletionProviderIface *interface)
{
  interface->populate = populate;
  interface->get_start_iter = get_start_iter;
  interface->get_interactive_delay = get_interactive_delay;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SwSourceCompletion, sw_source_completion, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                      provider_init))

static void
sw_source_completion_class_init (SwSourceCompletionClass *class)
{
}

static void
sw_source_completion_init (SwSourceCompletion *self)
{
}

void
sw_source_completion_attach (GtkSourceView *view, SwAdviser adviser)
{
  g_autoptr (SwSourceCompletion) self = g_object_new (SW_TYPE_SOURCE_COMPLETION, NULL);
  GtkSourceCompletion *completion = gtk_source_view_get_completion (view);

  self->adviser = adviser;
  g_object_set (completion, "show-headers", FALSE, "show-icons", FALSE, "accelerators", 0, NULL);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (self), NULL);
}
