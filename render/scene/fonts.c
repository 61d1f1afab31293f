#include "scene/fonts.h"

#include "base/platform.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangofc-fontmap.h>

static const char *const font_files[FACE_COUNT] = {
    [FACE_REGULAR] = "fonts/Inter_400Regular.ttf",
    [FACE_BOLD] = "fonts/Inter_600SemiBold.ttf",
};

/* Each of these can change which glyph is chosen, or its shape. */
static const char *const meddling_variables[] = {
    "LANGUAGE", "PANGO_LANGUAGE", "HB_SHAPER_LIST", "FC_LANG", "FREETYPE_PROPERTIES",
};

/* Text is drawn from outlines, which these fonts lack. */
static const char reject_bitmap_fonts[] =
    "<fontconfig><selectfont><rejectfont>"
    "<pattern><patelt name='color'><bool>true</bool></patelt></pattern>"
    "<pattern><patelt name='outline'><bool>false</bool></patelt></pattern>"
    "</rejectfont></selectfont></fontconfig>";

const char *fonts_path(Arena *arena, Face face)
{
    return platform_shared_path(arena, font_files[face]);
}

/* NULL, or the file that could not be added. */
static const char *add_bundled(Arena *arena, FcConfig *config)
{
    for (Face face = FACE_REGULAR; face < FACE_COUNT; face++) {
        const char *path = fonts_path(arena, face);
        if (!FcConfigAppFontAddFile(config, (const FcChar8 *)path)) {
            return path;
        }
    }
    return NULL;
}

/* Takes over the configuration. */
static PangoContext *context_for(Arena *arena, FcConfig *config)
{
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    arena_adopt(arena, map, g_object_unref);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);

    PangoContext *context = arena_adopt(arena, pango_font_map_create_context(map), g_object_unref);
    pango_context_set_language(context, pango_language_from_string("und"));
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
    pango_context_set_round_glyph_positions(context, FALSE);

    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    return context;
}

PangoContext *fonts_bundled(Arena *arena, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < G_N_ELEMENTS(meddling_variables); i++) {
        g_unsetenv(meddling_variables[i]);
    }
    FcConfig *config = FcConfigCreate();
    const char *missing = add_bundled(arena, config);
    if (missing) {
        diagnostics_report(diagnostics, missing, RULE_CANNOT_READ,
                           "cannot read this font; keep bin/ and share/ side by side");
        FcConfigDestroy(config);
        return NULL;
    }
    /* Otherwise pango and cairo would each load the system's configuration. */
    FcConfigSetCurrent(config);
    return context_for(arena, config);
}

PangoContext *fonts_with_host(Arena *arena)
{
    FcConfig *config = FcInitLoadConfig();
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)reject_bitmap_fonts, FcFalse);
    FcConfigBuildFonts(config);
    add_bundled(arena, config);
    return context_for(arena, config);
}
