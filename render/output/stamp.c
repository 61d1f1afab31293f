#include "output/stamp.h"

#include "base/digest.h"

#include <math.h>
#include <string.h>

#define STAMP_OPENING "proofsheet scene "

enum {
    HEX_DIGITS = 2 * SHA256_DIGEST_SIZE,
    TAIL_SIZE = 1024, /* the stamp is within this of the end */
};

static void add_text(Digest *digest, const char *text)
{
    digest_add(digest, text ? (Bytes){text, strlen(text) + 1} : (Bytes){"\1", 1});
}

static void add_numbers(Digest *digest, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const gint64 hundredths = GINT64_TO_LE(llround(numbers[i] * 100));
        digest_add(digest, (Bytes){(const char *)&hundredths, sizeof hundredths});
    }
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
        const Mark *mark = &item->mark;
        const char *texts[] = {mark->title, mark->row, mark->column, mark->status, mark->value};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            add_text(digest, texts[i]);
        }
    }
    /* These count only where they are used, so that a stamp from any release stays current. */
    if (item->kind == ITEM_MARK && item->mark.metric) {
        add_text(digest, item->mark.metric);
    }
    if (item->kind == ITEM_MARK && item->mark.low) {
        add_text(digest, item->mark.low);
        add_text(digest, item->mark.high);
    }
    if (item->kind == ITEM_MARK && item->mark.rank) {
        add_text(digest, item->mark.rank);
    }
    if (item->kind == ITEM_MARK && item->mark.x) {
        add_text(digest, item->mark.x);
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

/* Puts `added` in place of the `removed` bytes at `offset`. */
static Bytes splice(Arena *arena, Bytes bytes, size_t offset, size_t removed, Bytes added)
{
    const size_t size = bytes.size - removed + added.size;
    char *result = ARENA_ARRAY(arena, char, size + 1);
    memcpy(result, bytes.data, offset);
    memcpy(result + offset, added.data, added.size);
    memcpy(result + offset + added.size, bytes.data + offset + removed,
           bytes.size - offset - removed);
    return (Bytes){result, size};
}

Bytes stamp_apply(Arena *arena, const Writer *writer, Bytes picture, const char *scene_digest)
{
    const Bytes stamp = wrap(arena, writer, scene_digest, digest_of(arena, picture));
    return splice(arena, picture, find_insertion(writer, picture), 0, stamp);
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
    const Bytes picture = splice(arena, file, end - size, size, (Bytes){"", 0});
    return bytes_equal(stamp_apply(arena, writer, picture, digest), file) ? digest : NULL;
}
