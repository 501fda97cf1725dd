#include <glib/gi18n.h>

#include "widgets/common/controls.h"
#include "widgets/common/number-entry.h"
#include "widgets/stage/stage-panes.h"

typedef enum
{
  SHAPE_OWN,
  SHAPE_STANDARD,
  SHAPE_WIDE,
  SHAPE_OTHER,
} Shape;

static const struct
{
  const char *name;
  double ratio;
} shapes[] = { [SHAPE_STANDARD] = { "4:3", 4.0 / 3 }, [SHAPE_WIDE] = { "16:9", 16.0 / 9 } };

typedef struct
{
  SwStageEditor *editor;
  SwActionSet *actions;
  GtkWidget *button, *popover;
  SwNumberEntry *entries[SW_N_AXES];
  Shape shape;
  int size[SW_N_AXES]; /* the last one shown, and the one that SHAPE_OTHER keeps */
} Menu;

/* Both engines keep the stage's width, and cut or add rows. */
static SwView
get_screen (const Menu *menu, Shape shape)
{
  SwView screen = sw_stage_get_start_view (sw_stage_editor_get_stage (menu->editor));

  if (shape == SHAPE_OTHER)
    return (SwView){ .width = menu->size[SW_X], .height = menu->size[SW_Y] };
  if (shape != SHAPE_OWN)
    screen.height = (int)MAX (1, round (screen.width / shapes[shape].ratio));
  return screen;
}

static gboolean
is_showing (const Menu *menu, Shape shape)
{
  SwView view = sw_stage_editor_get_view (menu->editor), screen = get_screen (menu, shape);

  return view.width == screen.width && view.height == screen.height;
}

static void
apply (Menu *menu)
{
  SwView wanted = get_screen (menu, menu->shape);
  g_autofree char *size = g_strdup_printf ("%d×%d", wanted.width, wanted.height);
  gboolean is_named = menu->shape == SHAPE_STANDARD || menu->shape == SHAPE_WIDE;

  menu->size[SW_X] = wanted.width;
  menu->size[SW_Y] = wanted.height;
  sw_menu_button_set_text (menu->button, is_named ? shapes[menu->shape].name : size);
  if (!is_showing (menu, menu->shape))
    sw_stage_editor_set_size (menu->editor, menu->shape == SHAPE_OWN ? 0 : wanted.width,
                              wanted.height);
}

/* Going to a hole also sets the size, which the next edit must not take back. */
static void
follow_view (Menu *menu)
{
  SwView view = sw_stage_editor_get_view (menu->editor);

  if (is_showing (menu, SHAPE_OTHER))
    return;

  menu->size[SW_X] = view.width;
  menu->size[SW_Y] = view.height;
  menu->shape = SHAPE_OWN;
  while (!is_showing (menu, menu->shape))
    menu->shape++;
  apply (menu);
  sw_action_set_refresh (menu->actions);
}

static void
choose (gpointer data, int shape)
{
  Menu *menu = data;

  menu->shape = shape;
  apply (menu);
  if (shape != SHAPE_OTHER)
    return;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    sw_number_entry_show (menu->entries[axis], menu->size[axis]);
  gtk_popover_popup (GTK_POPOVER (menu->popover));
}

static gboolean
is_chosen (gpointer data, int shape)
{
  return ((Menu *)data)->shape == (Shape)shape;
}

// clang-format off
static const SwActionEntry actions[] = {
  { "screen-own", N_("The Stage’s Own Shape"), NULL, choose, NULL, is_chosen, SHAPE_OWN },
  { "screen-standard", N_("Standard, 4:3"), NULL, choose, NULL, is_chosen, SHAPE_STANDARD },
  { "screen-wide", N_("Wide, 16:9"), NULL, choose, NULL, is_chosen, SHAPE_WIDE },
  { "screen-other", N_("Another Size…"), NULL, choose, NULL, is_chosen, SHAPE_OTHER },
};
// clang-format on

static void
typed_cb (SwNumberEntry *entry, double number, Menu *menu)
{
  gboolean is_usable = number >= 1 && number <= SW_MAX_VIEW_SIZE;

  sw_widget_set_class (GTK_WIDGET (entry), "error", !is_usable);
  if (!is_usable)
    return;
  menu->size[entry == menu->entries[SW_X] ? SW_X : SW_Y] = (int)number;
  apply (menu);
}

static void
build_popover (Menu *menu)
{
  const char *const names[] = { _("Screen width"), _("Screen height") };
  g_autofree char *help = g_strdup_printf (_("In pixels, from 1 to %d"), SW_MAX_VIEW_SIZE);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "margin", 10, "row-spacing", 6, "column-spacing",
                                  10, "visible", TRUE, NULL);

  menu->popover = gtk_popover_new (menu->button);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      GtkWidget *entry = sw_number_entry_new (TRUE, 1, 1, SW_MAX_VIEW_SIZE);

      menu->entries[axis] = SW_NUMBER_ENTRY (entry);
      gtk_entry_set_width_chars (GTK_ENTRY (entry), 6);
      sw_widget_describe (entry, names[axis], help);
      g_signal_connect (entry, "number-typed", G_CALLBACK (typed_cb), menu);
      g_signal_connect_swapped (entry, "activate", G_CALLBACK (gtk_popover_popdown), menu->popover);
      gtk_grid_attach (GTK_GRID (grid),
                       g_object_new (GTK_TYPE_LABEL, "label", names[axis], "xalign", 0.0f,
                                     "visible", TRUE, NULL),
                       0, (int)axis, 1, 1);
      gtk_grid_attach (GTK_GRID (grid), entry, 1, (int)axis, 1, 1);
    }
  gtk_container_add (GTK_CONTAINER (menu->popover), grid);
}

void
sw_screen_menu_attach (const SwStagePanes *panes)
{
  Menu *menu = g_new0 (Menu, 1);

  menu->editor = panes->editor;
  menu->actions = panes->actions;
  sw_action_set_add (panes->actions, _("Screen"), actions, G_N_ELEMENTS (actions), menu);
  menu->button = sw_action_set_make_menu_button (panes->actions, _("Screen"));
  sw_workspace_keep (panes->workspace, menu, g_free);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_END, menu->button);
  build_popover (menu);
  sw_widget_follow (menu->button, panes->editor, "stage-changed", apply, menu);
  sw_widget_follow (menu->button, panes->editor, "view-changed", follow_view, menu);
  apply (menu);
}
