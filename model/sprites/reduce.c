#include "model/sprites/reduce.h"

#include <math.h>

/* Colours are counted in bins, and the group of bins with the most spread is split at its mean
 * until there are enough groups. */

#define BIN_BITS 6
#define N_BINS (1 << 3 * BIN_BITS)
#define N_CHANNELS 3

typedef struct
{
  guint id;
  double count, sum[N_CHANNELS];
} Bin;

typedef struct
{
  Bin *first, *end;
  double mean[N_CHANNELS];
  double spread;
  int widest; /* the channel that has that spread */
} Group;

static guint
bin_id (SwColour colour)
{
  const int drop = 8 - BIN_BITS;

  return (colour.red >> drop << BIN_BITS | colour.green >> drop) << BIN_BITS | colour.blue >> drop;
}

static Group
measure (Bin *first, Bin *end)
{
  /* The eye minds an error in green most, and in blue least. */
  static const double weights[N_CHANNELS] = { 3, 4, 2 };
  Group group = { first, end };

  for (int channel = 0; channel < N_CHANNELS; channel++)
    {
      double count = 0, sum = 0, squares = 0;

      for (const Bin *bin = first; bin < end; bin++)
        {
          count += bin->count;
          sum += bin->sum[channel];
          squares += bin->sum[channel] * bin->sum[channel] / bin->count;
        }
      group.mean[channel] = sum / count;

      double spread = weights[channel] * (squares - sum * sum / count);
      if (spread > group.spread)
        {
          group.spread = spread;
          group.widest = channel;
        }
    }
  return group;
}

static Bin *
partition (const Group *group)
{
  Bin *middle = group->first;

  for (Bin *bin = group->first; bin < group->end; bin++)
    if (bin->sum[group->widest] / bin->count < group->mean[group->widest])
      {
        Bin lower = *bin;

        *bin = *middle;
        *middle++ = lower;
      }
  return CLAMP (middle, group->first + 1, group->end - 1);
}

static GArray *
count_colours (const SwColour *pixels, gsize n_pixels)
{
  GArray *bins = g_array_new (FALSE, TRUE, sizeof (Bin));
  g_autofree guint *indices = g_new0 (guint, N_BINS);

  for (gsize i = 0; i < n_pixels; i++)
    {
      guint id = bin_id (pixels[i]);

      if (pixels[i].alpha == 0)
        continue;
      if (indices[id] == 0)
        indices[id] = g_array_append_vals (bins, &(Bin){ id }, 1)->len;

      Bin *bin = &g_array_index (bins, Bin, indices[id] - 1);
      bin->count++;
      bin->sum[0] += pixels[i].red;
      bin->sum[1] += pixels[i].green;
      bin->sum[2] += pixels[i].blue;
    }
  return bins;
}

void
sw_colours_reduce (SwColour *pixels, gsize n_pixels, guint n_colours)
{
  g_autoptr (GArray) bins = count_colours (pixels, n_pixels);
  g_autofree Group *groups = g_new (Group, n_colours);
  g_autofree SwColour *chosen = g_new0 (SwColour, N_BINS);
  guint n_groups = 0;

  if (bins->len == 0)
    return;
  groups[n_groups++] = measure ((Bin *)bins->data, (Bin *)bins->data + bins->len);
  while (n_groups < MIN (n_colours, bins->len))
    {
      Group *worst = groups;

      for (Group *group = groups; group < groups + n_groups; group++)
        if (group->end - group->first > 1
            && (worst->end - worst->first == 1 || group->spread > worst->spread))
          worst = group;

      Bin *middle = partition (worst);
      groups[n_groups++] = measure (middle, worst->end);
      *worst = measure (worst->first, middle);
    }
  for (const Group *group = groups; group < groups + n_groups; group++)
    for (const Bin *bin = group->first; bin < group->end; bin++)
      chosen[bin->id] = (SwColour){ (guint8)round (group->mean[0]), (guint8)round (group->mean[1]),
                                    (guint8)round (group->mean[2]), 255 };
  for (gsize i = 0; i < n_pixels; i++)
    if (pixels[i].alpha > 0)
      pixels[i] = chosen[bin_id (pixels[i])];
}
