#include "app/welcome.h"

#include <glib/gi18n.h>

#include "app/installation.h"
#include "app/recent.h"
#include "io/preview.h"
#include "model/common/task.h"
#include "widgets/common/controls.h"

#define PICTURE_WIDTH 208
#define PICTURE_HEIGHT 117
#define N_COLUMNS 3

#define SW_TYPE_WELCOME (sw_welcome_get_type ())
G_DECLARE_FINAL_TYPE (SwWelcome, sw_welcome, SW, WELCOME, GtkBox)

struct _SwWelcome
{
  GtkBox parent_instance;

  GtkGrid *examples, *recent;
  GtkWidget *recent_heading;
  GQueue waiting; /* of Picture */
};

G_DEFINE_FINAL_TYPE (SwWelcome, sw_welcome, GTK_TYPE_BOX)

typedef struct
{
  GtkImage *image;
  char *path;
  const char *example; /* stands for the path */
  int scale;
  cairo_surface_t *surface;
} Picture;

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  g_clear_pointer (&picture->surface, cairo_surface_destroy);
  g_free (picture->path);
  g_free (picture);
}

static gboolean
load_picture (gpointer data, const SwProgress *progress, GError **error)
{
  Picture *picture = data;

  if (picture->example)
    picture->path = sw_installation_unpack_example (picture->example, error);
  if (picture->path)
    picture->surface = sw_preview_load (picture->path, PICTURE_WIDTH * picture->scale,
                                        PICTURE_HEIGHT * picture->scale, progress, error);
  return picture->surface != NULL;
}

static void load_next (SwWelcome *self);

/* A file that gives no picture keeps its icon. Opening it says what is wrong. */
static void
loaded_cb (gpointer self, gpointer data, const GError *error)
{
  Picture *picture = data;

  if (!error)
    {
      cairo_surface_set_device_scale (picture->surface, picture->scale, picture->scale);
      gtk_image_set_from_surface (picture->image, picture->surface);
    }
  load_next (self);
}

/* One at a time, so that they leave the processor to the file that the user opens. */
static void
load_next (SwWelcome *self)
{
  static const SwTaskKind kind = { load_picture, loaded_cb, picture_free };
  Picture *picture = g_queue_pop_head (&self->waiting);

  if (!picture)
    return;
  picture->scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_object_unref (sw_task_start (self, &kind, picture));
}

static GtkWidget *
add_card (SwWelcome *self, GtkGrid *grid, int index, const char *title, Picture picture)
{
  GtkWidget *card = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, NULL);
  GtkWidget *box = sw_box_new (GTK_ORIENTATION_VERTICAL, 6, NULL);
  GtkWidget *label = sw_label_new (title, NULL);

  picture.image = g_object_new (GTK_TYPE_IMAGE, "icon-name", "image-x-generic-symbolic",
                                "icon-size", GTK_ICON_SIZE_DND, "width-request", PICTURE_WIDTH,
                                "height-request", PICTURE_HEIGHT, NULL);
  g_object_set (label, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_container_add (GTK_CONTAINER (box), GTK_WIDGET (picture.image));
  gtk_container_add (GTK_CONTAINER (box), label);
  gtk_container_add (GTK_CONTAINER (card), box);
  sw_widget_set_class (card, "card", TRUE);
  atk_object_set_name (gtk_widget_get_accessible (card), title);
  gtk_grid_attach (grid, card, index % N_COLUMNS, index / N_COLUMNS, 1, 1);
  gtk_widget_show_all (card);
  g_queue_push_tail (&self->waiting, g_memdup2 (&picture, sizeof picture));
  return card;
}

static void
add_examples (SwWelcome *self)
{
  static const struct
  {
    const char *title, *file, *action;
  } examples[] = {
    { N_("Example Stage"), SW_EXAMPLE_STAGE, "window.stage-example" },
    { N_("Example Calibration"), SW_EXAMPLE_CALIBRATION, "window.calibration-example" },
  };

  for (int i = 0; i < (int)G_N_ELEMENTS (examples); i++)
    g_object_set (add_card (self, self->examples, i, _(examples[i].title),
                            (Picture){ .example = examples[i].file }),
                  "action-name", examples[i].action, NULL);
}

static void
add_recent (SwWelcome *self)
{
  g_auto (GStrv) paths = sw_recent_list ();

  for (int i = 0; paths[i]; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);
      g_autofree char *place = g_filename_display_name (paths[i]);
      GtkWidget *card
          = add_card (self, self->recent, i, name, (Picture){ .path = g_strdup (paths[i]) });

      g_object_set (card, "tooltip-text", place, "action-target",
                    g_variant_new_bytestring (paths[i]), "action-name",
                    "win." SW_ACTION_OPEN_RECENT, NULL);
    }
  gtk_widget_set_visible (self->recent_heading, paths[0] != NULL);
}

static void
sw_welcome_finalize (GObject *object)
{
  g_queue_clear_full (&SW_WELCOME (object)->waiting, picture_free);
  G_OBJECT_CLASS (sw_welcome_parent_class)->finalize (object);
}

static void
sw_welcome_class_init (SwWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_welcome_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCES "/ui/welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, examples);
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, recent);
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, recent_heading);
}

static void
sw_welcome_init (SwWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  add_examples (self);
  add_recent (self);
  load_next (self);
}

GtkWidget *
sw_welcome_new (void)
{
  return g_object_new (SW_TYPE_WELCOME, NULL);
}
