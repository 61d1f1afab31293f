#include "output/stamp.h"

#include "base/digest.h"

#include <math.h>
#include <string.h>

#define STAMP_OPENING "proofsheet scene "

enum {
    HEX_DIGITS = 2 * SHA256_DIGEST_SIZE,
    MOST_NUMBERS = 7, /* a box's */
    TAIL_SIZE = 1024, /* the stamp is within this of the end */
};

static void add_text(Digest *digest, const char *text)
{
    digest_add(digest, text ? (Bytes){text, strlen(text) + 1} : (Bytes){"\1", 1});
}

static void add_numbers(Digest *digest, const double *numbers, size_t count)
{
    gint64 hundredths[MOST_NUMBERS];
    g_assert(count <= MOST_NUMBERS);
    for (size_t i = 0; i < count; i++) {
        hundredths[i] = GINT64_TO_LE(llround(numbers[i] * 100));
    }
    digest_add(digest, (Bytes){(const char *)hundredths, count * sizeof *hundredths});
}

#define ADD_NUMBERS(digest, ...)                                                                   \
    add_numbers(digest, (const double[]){__VA_ARGS__},                                             \
                sizeof(const double[]){__VA_ARGS__} / sizeof(double))

static void add_item(Digest *digest, const Item *item)
{
    ADD_NUMBERS(digest, item->kind, colour_number(item->colour));
    if (item->kind == ITEM_BOX) {
        const Box *box = &item->box;
        ADD_NUMBERS(digest, box->rect.x, box->rect.y, box->rect.width, box->rect.height,
                    box->radius, box->stroke, box->dash);
    } else if (item->kind == ITEM_PATH) {
        for (size_t i = 0; i < item->path.count; i++) {
            ADD_NUMBERS(digest, item->path.points[i].x, item->path.points[i].y, item->path.width);
        }
    } else if (item->kind == ITEM_TEXT) {
        const Text *text = &item->text;
        ADD_NUMBERS(digest, text->origin.x, text->origin.y, text->size, text->slanted,
                    text->line->face);
        add_text(digest, text->line->text);
    } else if (item->kind == ITEM_MARK) {
        const Mark *mark = item->mark;
        const char *texts[] = {mark->title, mark->row, mark->column, mark->status, mark->value};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            add_text(digest, texts[i]);
        }
    }
    /* These count only where they are used, so that a stamp from any release stays current. */
    if (item->kind == ITEM_MARK && item->mark->metric) {
        add_text(digest, item->mark->metric);
    }
    if (item->kind == ITEM_MARK && item->mark->low) {
        add_text(digest, item->mark->low);
        add_text(digest, item->mark->high);
    }
    if (item->kind == ITEM_MARK && item->mark->rank) {
        add_text(digest, item->mark->rank);
    }
    if (item->kind == ITEM_MARK && item->mark->x) {
        add_text(digest, item->mark->x);
    }
    if (item->opacity < 1) {
        ADD_NUMBERS(digest, item->opacity);
    }
}

const char *stamp_digest(Arena *arena, const Scene *scene, const char *settings)
{
    Digest digest = digest_start();
    add_text(&digest, settings);
    add_text(&digest, scene->title);
    add_text(&digest, scene->description);
    ADD_NUMBERS(&digest, scene->width, scene->height, colour_number(scene->background));
    if (scene->is_transparent) {
        add_text(&digest, "transparent");
    }
    LIST_EACH (item, scene->items) {
        add_item(&digest, item);
    }
    return digest_finish(arena, &digest);
}

/* The last place near the end of `bytes` where `text` stands, or NULL. */
static const char *find_last(Bytes bytes, Bytes text)
{
    for (size_t back = text.size; back <= MIN(bytes.size, TAIL_SIZE); back++) {
        if (memcmp(bytes.data + bytes.size - back, text.data, text.size) == 0) {
            return bytes.data + bytes.size - back;
        }
    }
    return NULL;
}

static Bytes wrap(Arena *arena, const Writer *writer, const char *scene, const char *content)
{
    GString *wrapped = arena_string(arena);
    writer->append_stamp(wrapped,
                         arena_printf(arena, STAMP_OPENING "%s content %s", scene, content));
    return bytes_of(wrapped);
}

static size_t find_insertion(const Writer *writer, Bytes picture)
{
    const char *at = find_last(picture, writer->after_stamp);
    return at ? (size_t)(at - picture.data) : picture.size;
}

void stamp_apply(Arena *arena, const Writer *writer, GString *picture, const char *scene_digest)
{
    const Bytes stamp = wrap(arena, writer, scene_digest, digest_of(arena, bytes_of(picture)));
    g_string_insert_len(picture, (gssize)find_insertion(writer, bytes_of(picture)), stamp.data,
                        (gssize)stamp.size);
}

const char *stamp_read(Arena *arena, const Writer *writer, Bytes file)
{
    const char *opening = find_last(file, (Bytes){STAMP_OPENING, strlen(STAMP_OPENING)});
    const char *digits = opening ? opening + strlen(STAMP_OPENING) : NULL;
    if (!digits || file.data + file.size - digits < HEX_DIGITS) {
        return NULL;
    }
    const char *digest = arena_strndup(arena, digits, HEX_DIGITS);
    const size_t size = wrap(arena, writer, digest, digest).size;
    const size_t end = find_insertion(writer, file);
    if (end < size) {
        return NULL;
    }
    GString *picture = g_string_append_len(arena_string(arena), file.data, (gssize)file.size);
    stamp_apply(arena, writer, g_string_erase(picture, (gssize)(end - size), (gssize)size), digest);
    return bytes_equal(bytes_of(picture), file) ? digest : NULL;
}

bool stamp_is_present(Bytes file)
{
    return find_last(file, bytes_of_text(STAMP_OPENING)) != NULL;
}
