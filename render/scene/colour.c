#include "scene/colour.h"

#include <math.h>

Colour colour_parse(const char *hex)
{
    const guint64 number = g_ascii_strtoull(hex + 1, NULL, 16);
    return (Colour){(uint8_t)(number >> 16), (uint8_t)(number >> 8), (uint8_t)number};
}

unsigned colour_number(Colour colour)
{
    return (unsigned)colour.red << 16 | (unsigned)colour.green << 8 | colour.blue;
}

static double linear(uint8_t channel)
{
    static _Thread_local double known[UINT8_MAX + 1];
    if (known[channel] == 0) {
        const double share = channel / 255.0;
        known[channel] = share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
    }
    return known[channel];
}

static double luminance(Colour colour)
{
    return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) +
           0.0722 * linear(colour.blue);
}

double colour_contrast(Colour left, Colour right)
{
    const double ratio = (luminance(left) + 0.05) / (luminance(right) + 0.05);
    return MAX(ratio, 1 / ratio);
}

static uint8_t blend(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)lround(from + (to - from) * share);
}

Colour palette_blend(const Palette *palette, double share)
{
    const double position = CLAMP(share, 0, 1) * (double)(palette->count - 1);
    const Colour from = palette->items[(size_t)floor(position)];
    const Colour to = palette->items[(size_t)ceil(position)];
    const double rest = position - floor(position);
    return (Colour){blend(from.red, to.red, rest), blend(from.green, to.green, rest),
                    blend(from.blue, to.blue, rest)};
}

Colour palette_pick(const Palette *palette, size_t index)
{
    return palette->items[index % palette->count];
}
