/*
 * libharu does no shaping. A line whose glyphs are the font's plain ones is set as text, at the
 * places that pango found. Any other is drawn as outlines, over invisible text.
 */
#include "output/haru.h"

#include <math.h>
#include <string.h>

enum {
    HARU_UNITS_PER_EM = 1000,
    LAST_IN_BMP = 0xffff,
    REPLACEMENT = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    FIRST_SURROGATE_PAGE = 0xd8,
    LAST_SURROGATE_PAGE = 0xdf,
};

/* In ems. A wider gap than the first would be extracted as a space. */
static const double most_kerning = 0.09;
static const double most_drift = 0.01;

Bytes haru_utf16(Arena *arena, const char *text)
{
    glong count = 0;
    const gunichar2 *units =
        arena_adopt(arena, g_utf8_to_utf16(text, -1, NULL, &count, NULL), g_free);
    guint16 *result = ARENA_ARRAY(arena, guint16, (size_t)count + 1);
    result[0] = GUINT16_TO_BE(BYTE_ORDER_MARK);
    for (glong i = 0; i < count; i++) {
        result[i + 1] = GUINT16_TO_BE(units[i]);
    }
    return (Bytes){(const char *)result, ((size_t)count + 1) * sizeof *result};
}

/* Character codes are UCS-2 already, but libharu's map that says so is not a valid one. */
static void mend_unicode_map(const Haru *haru, HPDF_Font font)
{
    HPDF_Dict map = HPDF_Dict_GetItem(font, "ToUnicode", HPDF_OCLASS_DICT);
    if (!map) {
        return;
    }
    GString *text =
        g_string_append(arena_string(haru->arena),
                        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
                        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
                        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
                        "1 begincodespacerange <0000> <FFFF> endcodespacerange\n");
    for (unsigned high = 0; high <= UINT8_MAX; high++) {
        if (high < FIRST_SURROGATE_PAGE || high > LAST_SURROGATE_PAGE) {
            g_string_append_printf(text, "1 beginbfrange <%02X00> <%02XFF> <%02X00> endbfrange\n",
                                   high, high, high);
        }
    }
    g_string_append(text, "endcmap CMapName currentdict /CMap defineresource pop end end\n");

    HPDF_Dict mended = HPDF_DictStream_New(haru->pdf->mmgr, haru->pdf->xref);
    mended->filter = HPDF_STREAM_FILTER_FLATE_DECODE;
    HPDF_Stream_WriteStr(mended->stream, text->str);
    HPDF_Dict_Add(font, "ToUnicode", mended);
}

bool haru_load_fonts(Haru *haru)
{
    HPDF_UseUTFEncodings(haru->pdf);
    for (Face face = FACE_REGULAR; face < FACE_COUNT; face++) {
        const char *name =
            HPDF_LoadTTFontFromFile(haru->pdf, fonts_path(haru->arena, face), HPDF_TRUE);
        haru->fonts[face] = name ? HPDF_GetFont(haru->pdf, name, "UTF-8") : NULL;
        if (!haru->fonts[face]) {
            return false;
        }
        mend_unicode_map(haru, haru->fonts[face]);
    }
    return true;
}

/* In ems. */
static double plain_width(HPDF_Font font, gunichar c)
{
    return HPDF_Font_GetUnicodeWidth(font, (HPDF_UNICODE)c) / (double)HARU_UNITS_PER_EM;
}

static bool is_plain(HPDF_Font font, const Line *line, const Graphemes *graphemes)
{
    LIST_EACH (grapheme, *graphemes) {
        const gunichar c = g_utf8_get_char(grapheme->start);
        if (c > LAST_IN_BMP || g_utf8_next_char(grapheme->start) != grapheme[1].start ||
            g_unichar_iszerowidth(c) || g_unichar_type(c) == G_UNICODE_FORMAT) {
            return false;
        }
        const double kerning = (double)grapheme->advance / UNITS_PER_EM - plain_width(font, c);
        if (kerning > most_kerning || kerning < -2 * most_kerning) {
            return false;
        }
    }
    return line->coverage == COVERAGE_BUNDLED;
}

static void begin_text(HPDF_Page page, HPDF_Font font, const Text *text, double stretch)
{
    const double across = text->slanted ? SLANT_SINE : 1;
    const double down = text->slanted ? SLANT_SINE : 0;
    HPDF_Page_BeginText(page);
    HPDF_Page_SetFontAndSize(page, font, (HPDF_REAL)text->size);
    HPDF_Page_SetTextMatrix(page, (HPDF_REAL)(across * stretch), (HPDF_REAL)(down * stretch),
                            (HPDF_REAL)down, (HPDF_REAL)-across, (HPDF_REAL)text->origin.x,
                            (HPDF_REAL)text->origin.y);
}

/* In runs, each of which ends where libharu's widths would stray from pango's. */
static void set_plain(Arena *scratch, HPDF_Page page, HPDF_Font font, const Text *text,
                      const Graphemes *graphemes)
{
    begin_text(page, font, text, 1);
    const char *run = text->line->text;
    double shaped = 0;
    double plain = 0;
    for (size_t i = 0; i < graphemes->count; i++) {
        const Grapheme *grapheme = &graphemes->items[i];
        shaped += (double)grapheme->advance / UNITS_PER_EM;
        plain += plain_width(font, g_utf8_get_char(grapheme->start));
        if (fabs(shaped - plain) > most_drift || i + 1 == graphemes->count) {
            HPDF_Page_ShowText(page,
                               arena_strndup(scratch, run, (size_t)(grapheme[1].start - run)));
            HPDF_Page_MoveTextPos(page, (HPDF_REAL)(shaped * text->size), 0);
            run = grapheme[1].start;
            shaped = plain = 0;
        }
    }
    HPDF_Page_EndText(page);
}

/* Readers expect characters from left to right, and work out the order of reading themselves. */
static const char *in_visual_order(Arena *scratch, const Line *line)
{
    GString *visual = arena_string(scratch);
    const char *text = pango_layout_get_text(line_layout(line));
    const GSList *runs = pango_layout_get_line_readonly(line_layout(line), 0)->runs;
    for (; runs; runs = runs->next) {
        const PangoItem *item = ((const PangoGlyphItem *)runs->data)->item;
        const char *start = text + item->offset;
        if (item->analysis.level % 2 == 1) {
            start = arena_take(scratch, g_utf8_strreverse(start, item->length));
        }
        g_string_append_len(visual, start, item->length);
    }
    return visual->str;
}

/* ActualText carries what the font's two-byte codes cannot. */
static void set_invisible(Arena *scratch, HPDF_Page page, HPDF_Font font, const Text *text)
{
    GString *shown = arena_string(scratch);
    double width = 0;
    bool is_whole = text->line->coverage != COVERAGE_BOXES;
    for (const char *at = in_visual_order(scratch, text->line); *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        is_whole &= c <= LAST_IN_BMP;
        g_string_append_unichar(shown, c <= LAST_IN_BMP ? c : REPLACEMENT);
        width += plain_width(font, c <= LAST_IN_BMP ? c : REPLACEMENT);
    }
    HPDF_Stream stream = ((HPDF_PageAttr)page->attr)->stream;
    if (!is_whole) {
        const Bytes actual = haru_utf16(scratch, text->line->text);
        HPDF_Stream_WriteStr(stream, "/Span << /ActualText <");
        HPDF_Stream_WriteBinary(stream, (const HPDF_BYTE *)actual.data, (HPDF_UINT)actual.size,
                                NULL);
        HPDF_Stream_WriteStr(stream, "> >> BDC\n");
    }
    begin_text(page, font, text, width > 0 ? text->line->advance / (width * UNITS_PER_EM) : 1);
    HPDF_Page_SetTextRenderingMode(page, HPDF_INVISIBLE);
    HPDF_Page_ShowText(page, shown->str);
    HPDF_Page_SetTextRenderingMode(page, HPDF_FILL);
    HPDF_Page_EndText(page);
    if (!is_whole) {
        HPDF_Stream_WriteStr(stream, "EMC\n");
    }
}

static HPDF_Point project(const Text *text, const Glyph *glyph, Point point)
{
    point = text_project(text, (Point){glyph->origin.x + point.x, glyph->origin.y + point.y});
    return (HPDF_Point){(HPDF_REAL)point.x, (HPDF_REAL)point.y};
}

static void fill_glyph(HPDF_Page page, const Text *text, const Glyph *glyph)
{
    LIST_EACH (segment, glyph->outline->segments) {
        const HPDF_Point to = project(text, glyph, (Point){segment->to.x, segment->to.y});
        if (segment->kind == SEGMENT_MOVE) {
            HPDF_Page_MoveTo(page, to.x, to.y);
        } else if (segment->kind == SEGMENT_LINE) {
            HPDF_Page_LineTo(page, to.x, to.y);
        } else if (segment->kind == SEGMENT_CLOSE) {
            HPDF_Page_ClosePath(page);
        } else {
            Point controls[2];
            segment_cubic_controls(segment, controls);
            const HPDF_Point first = project(text, glyph, controls[0]);
            const HPDF_Point second = project(text, glyph, controls[1]);
            HPDF_Page_CurveTo(page, first.x, first.y, second.x, second.y, to.x, to.y);
        }
    }
    HPDF_Page_Fill(page);
}

void haru_draw_text(const Haru *haru, HPDF_Page page, const Text *text)
{
    g_autoptr(Arena) scratch = arena_new();
    HPDF_Font font = haru->fonts[text->line->face];
    const Graphemes graphemes = line_graphemes(scratch, text->line);
    if (is_plain(font, text->line, &graphemes)) {
        set_plain(scratch, page, font, text, &graphemes);
    } else {
        set_invisible(scratch, page, font, text);
        LIST_EACH (glyph, text->line->glyphs) {
            fill_glyph(page, text, glyph);
        }
    }
}
