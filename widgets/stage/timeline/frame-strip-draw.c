#include <glib/gi18n.h>

#include "widgets/common/paint.h"
#include "widgets/stage/timeline/frame-strip-private.h"
#include "widgets/stage/timeline/look.h"

#define LINE 16
#define PADDING 4

static void
draw_picture (SwFrameStrip *self, cairo_t *cr, const SwFrame *frame, SwBox box)
{
  const SwSprite *sprite
      = sw_sprite_bank_find (sw_stage_editor_get_sprites (self->editor), frame->sprite);
  cairo_surface_t *picture = sprite ? sw_thumbnails_get (self->pictures, sprite) : NULL;
  double size = CLAMP (box.bottom - box.top, 1, PICTURE_SIZE);

  box.top = floor ((box.top + box.bottom - size) / 2);
  box = (SwBox){ box.left, box.top, box.left + size, box.top + size };
  cairo_set_source_rgb (cr, 0.56, 0.56, 0.59);
  sw_look_fill (cr, box);
  cairo_set_source_rgb (cr, 1, 1, 1);
  if (!sprite)
    sw_look_write (GTK_WIDGET (self), cr, box,
                   frame->sprite.group < 0 ? _("blank") : _("missing"),
                   SW_TEXT_SMALL | SW_TEXT_CENTRED);
  if (!picture)
    return;

  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  double width = cairo_image_surface_get_width (picture) / scale;
  double height = cairo_image_surface_get_height (picture) / scale;
  double zoom = size / MAX (width, height);

  zoom = zoom > 1 ? floor (zoom) : zoom;
  cairo_save (cr);
  cairo_translate (cr, box.left + size / 2, box.top + size / 2);
  cairo_scale (cr, frame->flip[SW_X] ? -zoom : zoom, frame->flip[SW_Y] ? -zoom : zoom);
  cairo_set_source_surface (cr, picture, -floor (width / 2), -floor (height / 2));
  cairo_pattern_set_filter (cairo_get_source (cr),
                            zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_captions (SwFrameStrip *self, cairo_t *cr, const SwAnim *anim, guint index, SwBox box)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const SwFrame *frame = sw_anim_get_frame (anim, index);
  SwBox line = { box.left, box.top, box.right, box.top + LINE };
  gboolean starts_loop = index > 0 && index == anim->loop_frame;
  g_autofree char *number = g_strdup_printf ("%s%s%u", starts_loop ? "↻ " : "",
                                             frame->interpolate ? "↝ " : "", index + 1);
  g_autofree char *sprite = g_strdup_printf ("%d, %d", frame->sprite.group, frame->sprite.index);
  g_autofree char *time
      = frame->time < 0
            /* Translators: instead of a frame's length; it is shown for good. */
            ? g_strdup (_("holds"))
            : g_strdup_printf (ngettext ("%d tick", "%d ticks", frame->time), frame->time);

  sw_paint_set_text (widget, cr, 0.9);
  line.left = sw_look_write (widget, cr, line, number, SW_TEXT_SMALL | SW_TEXT_BOLD) + 6;
  sw_look_write (widget, cr, (SwBox){ box.left, box.bottom - LINE, box.right, box.bottom }, time,
                 SW_TEXT_SMALL);
  sw_paint_set_text (widget, cr, 0.55);
  sw_look_write (widget, cr, line, sprite, SW_TEXT_SMALL);
}

static void
draw_cell (SwFrameStrip *self, cairo_t *cr, const SwAnim *anim, guint index)
{
  GtkWidget *widget = GTK_WIDGET (self);
  SwBox cell = sw_frame_strip_get_cell (self, index);
  SwBox inside
      = { cell.left + PADDING, cell.top + PADDING, cell.right - PADDING, cell.bottom - PADDING };
  double middle = floor ((cell.top + cell.bottom) / 2);

  sw_look_rounded_path (cr, cell, 5);
  if (sw_frame_selection_is_chosen (self->frame_selection, index))
    sw_look_set_accent (widget, cr, 0.3);
  else
    sw_paint_set_text (widget, cr, 0.07);
  cairo_fill (cr);

  sw_paint_set_text (widget, cr, 0.3);
  sw_look_fill (cr, (SwBox){ cell.right - 3, middle - 10, cell.right - 1, middle + 10 });
  sw_look_set_accent (widget, cr, 1);
  if ((int)index == self->showing)
    sw_look_fill (cr, (SwBox){ cell.left, cell.top - 5, cell.right, cell.top - 2 });

  draw_captions (self, cr, anim, index, inside);
  draw_picture (self, cr, sw_anim_get_frame (anim, index),
                (SwBox){ inside.left, inside.top + LINE, inside.right, inside.bottom - LINE });
}

gboolean
sw_frame_strip_draw (GtkWidget *widget, cairo_t *cr)
{
  SwFrameStrip *self = SW_FRAME_STRIP (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  const SwAnim *anim = sw_frame_selection_get_anim (self->frame_selection);
  SwBox all
      = { 0, 0, gtk_widget_get_allocated_width (widget), gtk_widget_get_allocated_height (widget) };
  SwBox clip;

  gtk_render_background (style, cr, 0, 0, all.right, all.bottom);
  cairo_clip_extents (cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
  for (guint i = 0; i + 1 < self->edges->len; i++)
    {
      SwBox cell = sw_frame_strip_get_cell (self, i);

      if (cell.right >= clip.left && cell.left <= clip.right)
        draw_cell (self, cr, anim, i);
    }

  sw_paint_set_text (widget, cr, 0.6);
  if (self->edges->len < 2)
    sw_look_write (widget, cr, all,
                   anim ? _("This action has no frames. Add some from the sprites.")
                        : _("Select an animated layer or an action, or make a new action."),
                   SW_TEXT_CENTRED);
  if (self->gesture.has_moved && !self->gesture.holds_edge)
    {
      double x
          = g_array_index (self->edges, double, sw_frame_strip_find_gap (self, self->gesture.to));

      sw_look_set_accent (widget, cr, 1);
      sw_look_fill (cr, (SwBox){ x - 3, PADDING, x - 1, all.bottom - PADDING });
    }
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (style, cr, 0, 0, all.right, all.bottom);
  return GDK_EVENT_PROPAGATE;
}
