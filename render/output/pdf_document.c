#include "output/pdf_document.h"

#include "base/version.h"
#include "output/deflate.h"
#include "output/haru.h"
#include "output/vector.h"

#include <hpdf_namedict.h>

enum {
    ATTACHMENT_COMPRESSION = 3,
    BRANCHING = 1000 /* of the trees of pages and of attachments; libharu's arrays are short */
};

typedef struct {
    Haru haru;
    const PdfDocument *document;
    HPDF_Page *pages;
} Binder;

/* As UTF-16, by way of a binary string: libharu's own conversion stops at the BMP. */
static HPDF_Binary text_string(const Haru *haru, const char *text)
{
    const Bytes bytes = haru_utf16(haru->arena, text_printable(haru->arena, text));
    return HPDF_Binary_New(haru->pdf->mmgr, (HPDF_BYTE *)bytes.data, (HPDF_UINT)bytes.size);
}

static HPDF_String ascii_string(const Haru *haru, const char *text)
{
    return HPDF_String_New(haru->pdf->mmgr, text, NULL);
}

static void describe(const Binder *binder)
{
    const Haru *haru = &binder->haru;
    const char *date = timestamp_format(haru->arena, binder->document->date, "D:%Y%m%d%H%M%SZ");
    HPDF_SetInfoAttr(haru->pdf, HPDF_INFO_CREATOR, "Proofsheet " PROOFSHEET_VERSION);
    HPDF_Dict_Add(
        haru->pdf->info, "Title",
        text_string(haru, text_excerpt(haru->arena, binder->document->title, TYPESET_LONGEST)));
    HPDF_Dict_Add(haru->pdf->info, "CreationDate", ascii_string(haru, date));
    HPDF_SetPageMode(haru->pdf, HPDF_PAGE_MODE_USE_OUTLINE);
    haru->pdf->pdf_version = HPDF_VER_17;
}

static HPDF_REAL height_on(const Binder *binder, size_t page, double y)
{
    return (HPDF_REAL)((binder->document->pages.items[page]->height - y) * POINTS_PER_PIXEL);
}

static HPDF_Destination destination(const Binder *binder, Spot spot)
{
    HPDF_Destination place = HPDF_Page_CreateDestination(binder->pages[spot.page]);
    HPDF_Destination_SetFitH(place, height_on(binder, spot.page, spot.y));
    return place;
}

static void add_bookmarks(const Binder *binder)
{
    const Haru *haru = &binder->haru;
    HPDF_Outline major = NULL;
    LIST_EACH (bookmark, binder->document->bookmarks) {
        HPDF_Outline outline =
            HPDF_CreateOutline(haru->pdf, bookmark->is_minor ? major : NULL, "", NULL);
        if (!outline) {
            return;
        }
        HPDF_Dict_Add(
            outline, "Title",
            text_string(haru, text_excerpt(haru->arena, bookmark->title, TYPESET_LONGEST)));
        HPDF_Outline_SetDestination(outline, destination(binder, bookmark->spot));
        major = bookmark->is_minor ? major : outline;
    }
}

static void add_link(const Binder *binder, const Link *link)
{
    const HPDF_Rect rect = {
        .left = (HPDF_REAL)(link->rect.x * POINTS_PER_PIXEL),
        .bottom = height_on(binder, link->page, link->rect.y + link->rect.height),
        .right = (HPDF_REAL)((link->rect.x + link->rect.width) * POINTS_PER_PIXEL),
        .top = height_on(binder, link->page, link->rect.y),
    };
    HPDF_Page page = binder->pages[link->page];
    HPDF_Annotation annotation =
        link->url ? HPDF_Page_CreateURILinkAnnot(page, rect, link->url)
                  : HPDF_Page_CreateLinkAnnot(page, rect, destination(binder, link->spot));
    HPDF_LinkAnnot_SetBorderStyle(annotation, 0, 0, 0);
}

static HPDF_Dict add_dictionary(const Haru *haru, HPDF_Dict parent, const char *key)
{
    HPDF_Dict dictionary = HPDF_Dict_New(haru->pdf->mmgr);
    HPDF_Dict_Add(parent, key, dictionary);
    return dictionary;
}

static HPDF_Array add_array(const Haru *haru, HPDF_Dict parent, const char *key)
{
    HPDF_Array array = HPDF_Array_New(haru->pdf->mmgr);
    HPDF_Dict_Add(parent, key, array);
    return array;
}

static HPDF_Dict new_object(const Haru *haru)
{
    HPDF_Dict object = HPDF_Dict_New(haru->pdf->mmgr);
    HPDF_Xref_Add(haru->pdf->xref, object);
    return object;
}

/* libharu drops the filter of a stream that it does not compress itself, which takes it far longer.
 */
static HPDF_STATUS name_filter(HPDF_Dict content G_GNUC_UNUSED, HPDF_Stream out)
{
    return HPDF_Stream_WriteStr(out, "/Filter /FlateDecode\n");
}

/* HPDF_AttachFile reads from disk, names the file by its local path, and gives it a wrong type. */
static HPDF_Dict embed(const Haru *haru, const Output *file)
{
    HPDF_Dict content = HPDF_DictStream_New(haru->pdf->mmgr, haru->pdf->xref);
    const Bytes packed = deflate_bytes(haru->arena, file->content, ATTACHMENT_COMPRESSION);
    content->write_fn = name_filter;
    HPDF_Dict_AddName(content, "Type", "EmbeddedFile");
    HPDF_Dict_AddNumber(add_dictionary(haru, content, "Params"), "Size",
                        (HPDF_INT32)file->content.size);
    HPDF_Stream_Write(content->stream, (const HPDF_BYTE *)packed.data, (HPDF_UINT)packed.size);

    HPDF_Dict specification = new_object(haru);
    HPDF_Dict_AddName(specification, "Type", "Filespec");
    HPDF_Dict_Add(specification, "F",
                  ascii_string(haru, arena_take(haru->arena, g_str_to_ascii(file->path, "C"))));
    if (g_str_is_ascii(file->path)) {
        HPDF_Dict_Add(specification, "UF", ascii_string(haru, file->path));
    } else {
        HPDF_Dict_Add(specification, "UF", text_string(haru, file->path));
    }
    HPDF_Dict_Add(add_dictionary(haru, specification, "EF"), "F", content);
    return specification;
}

static HPDF_String attachment_key(const Haru *haru, size_t number)
{
    return ascii_string(haru, arena_printf(haru->arena, "%07zu", number + 1));
}

static void attach(const Haru *haru, const Outputs *files)
{
    HPDF_Dict names = add_dictionary(haru, haru->pdf->catalog, "Names");
    HPDF_Array branches = add_array(haru, add_dictionary(haru, names, "EmbeddedFiles"), "Kids");
    for (size_t first = 0; first < files->count; first += BRANCHING) {
        const size_t end = MIN(first + BRANCHING, files->count);
        HPDF_Dict branch = new_object(haru);
        HPDF_Array_Add(branches, branch);
        HPDF_Array limits = add_array(haru, branch, "Limits");
        HPDF_Array_Add(limits, attachment_key(haru, first));
        HPDF_Array_Add(limits, attachment_key(haru, end - 1));
        HPDF_Array entries = add_array(haru, branch, "Names");
        for (size_t i = first; i < end; i++) {
            HPDF_Array_Add(entries, attachment_key(haru, i));
            HPDF_Array_Add(entries, embed(haru, &files->items[i]));
        }
    }
}

static Bytes save(Arena *arena, HPDF_Doc pdf)
{
    if (HPDF_SaveToStream(pdf) != HPDF_OK) {
        return (Bytes){"", 0};
    }
    HPDF_UINT32 size = HPDF_GetStreamSize(pdf);
    char *data = ARENA_ARRAY(arena, char, (size_t)size + 1);
    HPDF_ReadFromStream(pdf, (HPDF_BYTE *)data, &size);
    return (Bytes){data, size};
}

static Bytes bind(Arena *arena, Binder *binder)
{
    const PdfDocument *document = binder->document;
    HPDF_Doc pdf = binder->haru.pdf;
    HPDF_SetPagesConfiguration(pdf, BRANCHING);
    describe(binder);
    for (size_t i = 0; i < document->pages.count && HPDF_GetError(pdf) == HPDF_OK; i++) {
        binder->pages[i] = haru_add_page(&binder->haru, document->pages.items[i]);
    }
    if (HPDF_GetError(pdf) != HPDF_OK) {
        return (Bytes){"", 0};
    }
    add_bookmarks(binder);
    LIST_EACH (link, document->links) {
        add_link(binder, link);
    }
    attach(&binder->haru, &document->attachments);
    return save(arena, pdf);
}

Bytes pdf_document_encode(Arena *arena, const PdfDocument *document, Diagnostics *diagnostics)
{
    g_autoptr(Arena) scratch = arena_new();
    Binder binder = {
        .haru = {scratch, .pdf = HPDF_New(NULL, NULL)},
        .document = document,
        .pages = ARENA_ARRAY(scratch, HPDF_Page, document->pages.count),
    };
    HPDF_SetCompressionMode(binder.haru.pdf, HPDF_COMP_ALL);
    const Bytes bytes = haru_load_fonts(&binder.haru) ? bind(arena, &binder) : (Bytes){"", 0};
    if (bytes.size == 0) {
        diagnostics_report(diagnostics, NULL, RULE_CANNOT_WRITE,
                           "libharu could not write the PDF: error 0x%04lX",
                           (unsigned long)HPDF_GetError(binder.haru.pdf));
    }
    HPDF_Free(binder.haru.pdf);
    return bytes;
}
