#include "io/pictures/png.h"
#include "io/sff/format.h"

/* Decoding stops when the picture is full or the data ends, as in the engines. */
typedef struct
{
  const guint8 *in, *in_end;
  guint8 *out, *out_start, *out_end;
} Stream;

static Stream
stream_open (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels)
{
  gsize length = 0;
  const guint8 *data = g_bytes_get_data (encoded, &length);

  return (Stream){ data, data + length, pixels, pixels, pixels + sw_bitmap_get_size (bitmap) };
}

static gboolean
has_more (const Stream *stream)
{
  return stream->in < stream->in_end && stream->out < stream->out_end;
}

static guint
take (Stream *stream)
{
  return stream->in < stream->in_end ? *stream->in++ : 0;
}

static void
repeat (Stream *stream, guint colour, gsize count)
{
  count = MIN (count, (gsize)(stream->out_end - stream->out));
  memset (stream->out, (int)colour, count);
  stream->out += count;
}

static gboolean
decode_raw (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  Stream stream = stream_open (bitmap, encoded, pixels);

  memcpy (pixels, stream.in, MIN (stream.in_end - stream.in, stream.out_end - pixels));
  return TRUE;
}

static gboolean
decode_raw24 (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  Stream stream = stream_open (bitmap, encoded, pixels);

  for (gsize i = 0; i < sw_bitmap_get_size (bitmap); i++)
    pixels[i] = i % sizeof (SwColour) == offsetof (SwColour, alpha) ? 255 : take (&stream);
  return TRUE;
}

static gboolean
decode_rle8 (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  for (Stream stream = stream_open (bitmap, encoded, pixels); has_more (&stream);)
    {
      guint byte = take (&stream);

      if ((byte & ~SFF2_RLE8_MAX_RUN) == SFF2_RLE8_MARK)
        repeat (&stream, take (&stream), byte & SFF2_RLE8_MAX_RUN);
      else
        *stream.out++ = byte;
    }
  return TRUE;
}

static gboolean
decode_rle5 (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  for (Stream stream = stream_open (bitmap, encoded, pixels); has_more (&stream);)
    {
      guint count = take (&stream) + 1;
      guint tail = take (&stream);

      repeat (&stream, tail & 0x80 ? take (&stream) : 0, count);
      for (guint i = 0; i < (tail & 0x7F) && has_more (&stream); i++)
        {
          guint byte = take (&stream);

          repeat (&stream, byte & 0x1F, (byte >> 5) + 1);
        }
    }
  return TRUE;
}

/* The spare top bits of four short copies make the distance of the fourth. */
typedef struct
{
  guint bits, count;
} SpareBits;

static void
lz5_copy (Stream *stream, guint byte, SpareBits *spare)
{
  gsize distance, length = (byte & 0x3F) + 1;

  if (length == 1)
    {
      distance = (byte << 2 | take (stream)) + 1;
      length = take (stream) + 3;
    }
  else
    {
      spare->bits = (spare->bits << 2 | byte >> 6) & 0xFF;
      distance = (++spare->count % 4 == 0 ? spare->bits : take (stream)) + 1;
    }
  for (; length > 0 && stream->out < stream->out_end; length--, stream->out++)
    if (distance <= (gsize)(stream->out - stream->out_start))
      *stream->out = *(stream->out - distance);
}

static gboolean
decode_lz5 (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error)
{
  SpareBits spare = { 0 };

  for (Stream stream = stream_open (bitmap, encoded, pixels); has_more (&stream);)
    for (guint flags = take (&stream), i = 0; i < 8 && has_more (&stream); i++)
      {
        guint byte = take (&stream);

        if (flags >> i & 1)
          lz5_copy (&stream, byte, &spare);
        else
          repeat (&stream, byte & 0x1F, byte >> 5 ? byte >> 5 : take (&stream) + 8);
      }
  return TRUE;
}

static const SwSffCodec codecs[] = {
  { { "Raw8", decode_raw }, SFF2_RAW, 8, SW_PIXELS_INDEXED },
  { { "Raw24", decode_raw24 }, SFF2_RAW, 24, SW_PIXELS_RGB },
  { { "Raw32", decode_raw, SW_CODEC_RAW_32 }, SFF2_RAW, 32, SW_PIXELS_RGBA },
  { { "RLE8", decode_rle8 }, SFF2_RLE8, 8, SW_PIXELS_INDEXED },
  { { "RLE5", decode_rle5 }, SFF2_RLE5, 5, SW_PIXELS_INDEXED },
  { { "LZ5", decode_lz5 }, SFF2_LZ5, 5, SW_PIXELS_INDEXED },
  { { "PNG8", sw_png_decode }, SFF2_PNG8, 8, SW_PIXELS_INDEXED },
  { { "PNG24", sw_png_decode }, SFF2_PNG24, 24, SW_PIXELS_RGB },
  { { "PNG32", sw_png_decode }, SFF2_PNG32, 32, SW_PIXELS_RGBA },
};

const SwSffCodec *
sw_sff_codec_find (int format, int bits)
{
  for (guint i = 0; i < G_N_ELEMENTS (codecs); i++)
    if ((int)codecs[i].format == format && (format != SFF2_RAW || codecs[i].bits == bits))
      return &codecs[i];
  return NULL;
}

const SwSffCodec *
sw_sff_codec_of (const SwBitmap *bitmap)
{
  for (guint i = 0; i < G_N_ELEMENTS (codecs); i++)
    if (&codecs[i].codec == bitmap->codec)
      return &codecs[i];
  return NULL;
}
