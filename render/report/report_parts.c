/* The pieces that a dossier's chapters are put together from. */
#include "report/report_document.h"

#include <string.h>

enum {
    LONGEST_URL = 2000
};

Chapter chapter_new(const TextContext *voice, const char *id)
{
    return (Chapter){id, .title = wording_term(voice->wording, "chapter", id)};
}

void chapter_say(const TextContext *voice, Chapter *chapter, BlockKind kind, const char *text)
{
    if (!text_is_empty(text)) {
        LIST_PUSH(voice->arena, chapter->blocks, (Block){kind, .text = text});
    }
}

Listing *listing_new(const TextContext *voice, const Head *heads, size_t count)
{
    Listing *listing = ARENA_NEW(voice->arena, Listing);
    for (const Head *head = heads; head < heads + count; head++) {
        const char *heading =
            head->heading ? wording_term(voice->wording, "head", head->heading) : NULL;
        LIST_PUSH(voice->arena, listing->heads, (Head){heading, head->kind});
    }
    return listing;
}

void listing_add(Arena *arena, Listing *listing, const ListingField *fields)
{
    ListingField *row = ARENA_ARRAY(arena, ListingField, listing->heads.count);
    memcpy(row, fields, listing->heads.count * sizeof *row);
    LIST_PUSH(arena, listing->rows, row);
}

static bool is_used(const Listing *listing, size_t column)
{
    LIST_EACH (row, listing->rows) {
        if ((*row)[column].text) {
            return true;
        }
    }
    return false;
}

void chapter_list(const TextContext *voice, Chapter *chapter, Listing *listing)
{
    size_t kept = 0;
    for (size_t column = 0; column < listing->heads.count; column++) {
        if (is_used(listing, column)) {
            listing->heads.items[kept] = listing->heads.items[column];
            LIST_EACH (row, listing->rows) {
                (*row)[kept] = (*row)[column];
            }
            kept++;
        }
    }
    listing->heads.count = kept;
    if (kept > 0) {
        LIST_PUSH(voice->arena, chapter->blocks, (Block){BLOCK_LISTING, .listing = listing});
    }
}

const char *report_url(Arena *arena, const char *text)
{
    const char *scheme = text ? g_uri_peek_scheme(text) : NULL;
    if (!scheme || (!text_equal(scheme, "http") && !text_equal(scheme, "https")) ||
        !g_str_has_prefix(text + strlen(scheme), "://") || strlen(text) > LONGEST_URL) {
        return NULL;
    }
    return arena_take(arena, g_uri_escape_string(text, ":/?#[]@!$&()*+,;=%", FALSE));
}
