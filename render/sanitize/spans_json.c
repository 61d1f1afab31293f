#include "sanitize/json_walk.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

enum {
    NUL_STAND_IN = 1
};

/* Starts on the next line that is not blank. False if there is none. */
static bool start_line(Scanner *scanner, const char *text, size_t offset)
{
    const size_t start = offset + strspn(text + offset, blanks);
    scanner_start(scanner, text, start, start + strcspn(text + start, "\r\n"));
    return text[start] != '\0';
}

/* Whether the first line is a whole value, and is not the only one. */
static bool is_json_lines(const char *text)
{
    Scanner first;
    Scanner second;
    return start_line(&first, text, 0) && start_line(&second, text, first.end) &&
           scanner_skip(&first, scanner_next(&first)).kind != TOKEN_FAULT &&
           scanner_next(&first).kind == TOKEN_END;
}

JsonWalk *walk_new(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    JsonWalk *walk = ARENA_NEW(arena, JsonWalk);
    walk->arena = arena;
    walk->source = source;
    walk->diagnostics = diagnostics;
    walk->by_line = is_json_lines(source->text.data);
    walk->is_sound = true;
    walk->text = arena_string(arena);
    if (walk->by_line) {
        start_line(&walk->scanner, source->text.data, 0);
    } else {
        scanner_start(&walk->scanner, source->text.data, 0, source->text.size);
    }
    return walk;
}

static void open_level(JsonWalk *walk)
{
    Level *level = &walk->levels[walk->depth++];
    if (!level->key) {
        level->key = arena_string(walk->arena);
        level->seen = arena_adopt(walk->arena,
                                  g_hash_table_new_full(arena_hash_text, g_str_equal, g_free, NULL),
                                  (GDestroyNotify)g_hash_table_unref);
    }
    level->opening = walk->token;
    level->count = 0;
    g_hash_table_remove_all(level->seen);
}

static void decode(JsonWalk *walk)
{
    GString *text = walk->text;
    scanner_decode(walk->source->text.data, walk->token, text);
    for (size_t i = strlen(text->str); i < text->len; i += strlen(text->str + i)) {
        text->str[i] = NUL_STAND_IN;
    }
}

static void refuse_duplicate(JsonWalk *walk, const Level *level)
{
    const Source *source = walk->source;
    const char *first = g_hash_table_lookup(level->seen, level->key->str);
    if (!first) {
        g_hash_table_insert(level->seen, g_strdup(level->key->str),
                            (char *)source->text.data + walk->token.start);
        return;
    }
    walk->is_sound = false;
    if (diagnostics_overflow(walk->diagnostics, RULE_JSON_DUPLICATE_KEY)) {
        return;
    }
    const Position other =
        source_position(walk->arena, source, (size_t)(first - source->text.data));
    const Diagnostic diagnostic = {
        .rule = RULE_JSON_DUPLICATE_KEY,
        .file = source->name,
        .position = source_position(walk->arena, source, walk->token.start),
        .pointer = walk_pointer(walk->arena, walk),
        .message = arena_printf(walk->arena, "duplicate key; it is also on line %zu", other.line),
    };
    diagnostics_add(walk->diagnostics, &diagnostic);
}

static void take_key(JsonWalk *walk)
{
    const Level *level = &walk->levels[walk->depth - 1];
    decode(walk);
    g_string_assign(level->key, walk->text->str);
    if (walk->diagnostics) {
        refuse_duplicate(walk, level);
    }
}

static void take_value(JsonWalk *walk)
{
    if (walk->depth > 0) {
        walk->levels[walk->depth - 1].count++;
    }
    if (walk->token.kind == TOKEN_OBJECT || walk->token.kind == TOKEN_ARRAY) {
        open_level(walk);
    } else if (walk->token.kind == TOKEN_STRING) {
        decode(walk);
    }
}

bool walk_next(JsonWalk *walk)
{
    Scanner *scanner = &walk->scanner;
    do {
        walk->token = scanner_next(scanner);
        switch (walk->token.kind) {
        case TOKEN_END:
            if (!start_line(scanner, scanner->text, scanner->end)) {
                return false;
            }
            break;
        case TOKEN_FAULT:
            walk->is_sound = false;
            source_report(walk->source, walk->token.start, walk->diagnostics, scanner->fault_rule,
                          "%s", scanner->fault);
            return false;
        case TOKEN_CLOSE:
            walk->depth--;
            break;
        case TOKEN_KEY:
            take_key(walk);
            break;
        default:
            take_value(walk);
        }
    } while (walk->token.kind != TOKEN_KEY && walk->token.kind != TOKEN_STRING);
    return true;
}

const char *walk_key_above(const JsonWalk *walk, size_t up)
{
    if (up >= walk->depth) {
        return NULL;
    }
    const Level *level = &walk->levels[walk->depth - 1 - up];
    return level->opening.kind == TOKEN_OBJECT ? level->key->str : NULL;
}

const char *walk_field(const JsonWalk *walk)
{
    for (size_t up = 0; up < walk->depth; up++) {
        const char *key = walk_key_above(walk, up);
        if (key) {
            return key;
        }
    }
    return "";
}

const char *walk_pointer(Arena *arena, const JsonWalk *walk)
{
    GString *pointer = arena_string(arena);
    for (const Level *level = walk->levels; level < walk->levels + walk->depth; level++) {
        if (level->opening.kind == TOKEN_ARRAY) {
            g_string_append_printf(pointer, "/%zu", level->count - 1);
            continue;
        }
        g_string_append_c(pointer, '/');
        for (const char *at = level->key->str; *at; at++) {
            const char *escape = *at == '~' ? "~0" : *at == '/' ? "~1" : NULL;
            g_string_append_len(pointer, escape ? escape : at, escape ? 2 : 1);
        }
    }
    return pointer->str;
}

gunichar walk_unescape(const char **at)
{
    if (**at == '\\') {
        const gunichar character = scanner_read_escape(at);
        return character ? character : NUL_STAND_IN;
    }
    const char *start = *at;
    *at = g_utf8_next_char(start);
    return g_utf8_get_char(start);
}
