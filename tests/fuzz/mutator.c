/*
 * Changing bytes at random nearly always breaks JSON, and then nothing behind the parser is
 * reached. So most mutations of a JSON input replace, repeat or remove a whole value.
 */
#include "fuzz.h"

#include "syntax/scanner.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

enum {
    ROOM_TO_GROW = 32
};

// clang-format off
static const char *const extremes[] = {
    "null", "true", "false", "NaN", "[]", "{}", "[0]", "[{}]", "0", "-0.0", "1", "-1", "0.5", "100",
    "1e15", "1e308", "-1e308", "5e-324", "9223372036854775807", "-9223372036854775808",
    "\"\"", "\" \"", "\"\\u0000\"", "\"a\\u0000b\"", "\"\\ud800\"", "\"é\\n\"", "\"/\"",
    "\"/home/sam/a.txt\"", "\"/opt/b/a.txt\"", "\"C:\\\\Users\\\\sam\"",
};
// clang-format on

/* A value, and where the member or element starts that it is. */
typedef struct {
    Token token;
    size_t entry;
} ValueSpan;

typedef struct {
    Arena *arena;
    GRand *random;
    GString *text;
    size_t capacity;
    LIST(ValueSpan) values;
} Mutant;

/* Adds the value that `first` starts, and all in it. Returns its end, or 0 at a fault. */
static size_t collect(Mutant *mutant, Scanner *scanner, Token first)
{
    ValueSpan value = {first.kind == TOKEN_KEY ? scanner_next(scanner) : first, first.start};
    if (value.token.kind == TOKEN_OBJECT || value.token.kind == TOKEN_ARRAY) {
        for (Token inner; (inner = scanner_next(scanner)).kind != TOKEN_CLOSE;) {
            if (collect(mutant, scanner, inner) == 0) {
                return 0;
            }
        }
        value.token.end = scanner->offset;
    }
    if (value.token.kind == TOKEN_FAULT) {
        return 0;
    }
    LIST_PUSH(mutant->arena, mutant->values, value);
    return value.token.end;
}

/* Over every line of JSON Lines, and every file. */
static void collect_all(Mutant *mutant)
{
    const char *text = mutant->text->str;
    for (size_t at = 0; text[at] == '{' || text[at] == '[';) {
        Scanner scanner;
        scanner_start(&scanner, text, at, mutant->text->len);
        const size_t end = collect(mutant, &scanner, scanner_next(&scanner));
        if (end == 0) {
            return;
        }
        for (at = end; g_ascii_isspace(text[at]); at++) {
        }
    }
}

static size_t roll(const Mutant *mutant, size_t sides)
{
    return g_rand_int(mutant->random) % sides;
}

static ValueSpan pick(const Mutant *mutant)
{
    return mutant->values.items[roll(mutant, mutant->values.count)];
}

static const char *copy(const Mutant *mutant, size_t start, size_t end)
{
    return arena_strndup(mutant->arena, mutant->text->str + start, end - start);
}

static void splice(const Mutant *mutant, size_t start, size_t end, const char *text)
{
    g_string_erase(mutant->text, (gssize)start, (gssize)(end - start));
    g_string_insert(mutant->text, (gssize)start, text);
}

/* Leaves the bytes from `start` to `end` to libFuzzer. */
static void scramble(const Mutant *mutant, size_t start, size_t end)
{
    const size_t room = end - start + ROOM_TO_GROW;
    uint8_t *bytes = ARENA_ARRAY(mutant->arena, uint8_t, room);
    memcpy(bytes, mutant->text->str + start, end - start);
    const size_t size = LLVMFuzzerMutate(bytes, end - start, room);
    splice(mutant, start, end, arena_strndup(mutant->arena, (const char *)bytes, size));
}

static void scramble_value(const Mutant *mutant, ValueSpan value)
{
    const size_t quote = value.token.kind == TOKEN_STRING;
    scramble(mutant, value.token.start + quote, value.token.end - quote);
}

static void make_extreme(const Mutant *mutant, ValueSpan value)
{
    splice(mutant, value.token.start, value.token.end,
           extremes[roll(mutant, G_N_ELEMENTS(extremes))]);
}

static void transplant_value(const Mutant *mutant, ValueSpan value)
{
    const Token donor = pick(mutant).token;
    splice(mutant, value.token.start, value.token.end, copy(mutant, donor.start, donor.end));
}

static void transplant_entry(const Mutant *mutant, ValueSpan value)
{
    const ValueSpan donor = value.entry < value.token.start ? pick(mutant) : value;
    splice(mutant, value.entry, value.entry,
           arena_printf(mutant->arena, "%s,", copy(mutant, donor.entry, donor.token.end)));
}

static void remove_entry(const Mutant *mutant, ValueSpan value)
{
    const char *text = mutant->text->str;
    size_t start = value.entry;
    while (start > 0 && g_ascii_isspace(text[start - 1])) {
        start--;
    }
    const bool follows_comma = start > 0 && text[start - 1] == ',';
    const bool takes_comma = !follows_comma && text[value.token.end] == ',';
    splice(mutant, start - follows_comma, value.token.end + takes_comma, "");
}

static void (*const mutations[])(const Mutant *mutant, ValueSpan value) = {
    scramble_value, make_extreme, transplant_value, transplant_entry, remove_entry,
};

/* False if the turn is libFuzzer's. */
static bool mutate(Mutant *mutant)
{
    GString *text = mutant->text;
    if (roll(mutant, 100) == 0) {
        g_string_append_printf(text, "%c%s", FUZZ_FILE_BREAK, copy(mutant, 0, text->len));
    } else if (mutant->values.count > 0 && roll(mutant, 5) > 0) {
        mutations[roll(mutant, G_N_ELEMENTS(mutations))](mutant, pick(mutant));
    } else {
        return false;
    }
    return text->len <= mutant->capacity;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    Arena *arena = arena_new();
    Mutant mutant = {
        .arena = arena,
        .random = arena_adopt(arena, g_rand_new_with_seed(seed), (GDestroyNotify)g_rand_free),
        .text = g_string_append_len(arena_string(arena), (const char *)data, (gssize)size),
        .capacity = capacity,
    };
    collect_all(&mutant);
    if (mutate(&mutant)) {
        size = mutant.text->len;
        memcpy(data, mutant.text->str, size);
    } else {
        size = LLVMFuzzerMutate(data, size, capacity);
    }
    arena_drop(arena);
    return size;
}
