#include "formats/log_reader.h"

#include "syntax/scanner.h"
#include "validate/schema.h"

#include <string.h>

struct LogState {
    const char *next;
    GHashTable *regexes; /* by the address of the pattern */
    GMatchInfo *match;
    const Schema *schema;
    Arena *object_arena;
    bool has_doubted_number;
};

static void release_state(LogState *state)
{
    g_match_info_free(state->match);
    arena_drop(state->object_arena);
}

LogReader *log_reader_new(const ReadContext *reading, Run *run)
{
    Arena *arena = reading->arena;
    LogState *state = ARENA_NEW(arena, LogState);
    *state = (LogState){reading->source->text.data, arena_address_table(arena),
                        .object_arena = arena_new()};
    LogReader *log = ARENA_NEW(arena, LogReader);
    *log = (LogReader){reading, arena, run, "", "", .mark = MARK_POINT, .state = state};
    arena_adopt(arena, state, (GDestroyNotify)release_state);
    return log;
}

bool log_next(LogReader *log)
{
    const char *start = log->state->next;
    if (!*start) {
        return false;
    }
    log->padded_line = arena_strndup(log->arena, start, strcspn(start, "\r\n"));
    log->line = g_strchomp(arena_strdup(log->arena, log->padded_line));
    log->offset = (size_t)(start - log->reading->source->text.data);
    log->count++;
    log->state->next = syntax_next_line(start);
    return true;
}

const GRegex *log_compile(Arena *arena, const char *pattern, const char **fault)
{
    g_autoptr(GError) error = NULL;
    GRegex *regex = g_regex_new(pattern, G_REGEX_DUPNAMES, 0, &error);
    *fault = regex ? NULL : arena_strdup(arena, error->message);
    return arena_adopt(arena, regex, (GDestroyNotify)g_regex_unref);
}

static const GRegex *compile_sound(Arena *arena, const char *pattern)
{
    const char *fault = NULL;
    const GRegex *regex = log_compile(arena, pattern, &fault);
    g_assert(regex);
    return regex;
}

bool log_match(LogReader *log, const char *pattern)
{
    const GRegex *regex = g_hash_table_lookup(log->state->regexes, pattern);
    if (!regex) {
        regex = compile_sound(log->arena, pattern);
        g_hash_table_insert(log->state->regexes, (char *)pattern, (GRegex *)regex);
    }
    g_autoptr(GError) error = NULL;
    GMatchInfo *match = NULL;
    const bool is_found = g_regex_match_full(regex, log->line, -1, 0, 0, &match, &error);
    log->has_run_away |= error != NULL;
    g_match_info_free(is_found ? log->state->match : match);
    log->state->match = is_found ? match : log->state->match;
    return is_found;
}

const char *log_group(const LogReader *log, const char *name)
{
    int start = -1;
    int end = -1;
    if (!g_match_info_fetch_named_pos(log->state->match, name, &start, &end) || start < 0 ||
        end < start) {
        return NULL;
    }
    const char *line = g_match_info_get_string(log->state->match);
    return g_strstrip(arena_strndup(log->arena, line + start, (size_t)(end - start)));
}

static bool says_no_number(const char *text)
{
    static const char *const words[] = {"", "-", "n/a", "nan", "-nan", "inf", "-inf", "infinity"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

Measure log_number(LogReader *log, const char *group)
{
    const char *text = log_group(log, group);
    if (!text || says_no_number(text)) {
        return unmeasured();
    }
    const LocaleNumber number = locale_number_parse(text);
    const Measure value =
        locale_number_value(&number, log->mark == MARK_UNKNOWN ? MARK_POINT : log->mark);
    if (!value.present) {
        log_report(log, RULE_NUMBER_SYNTAX,
                   arena_printf(log->arena, "the %s \"%s\" is not a number", group, text));
    } else if (log->mark == MARK_UNKNOWN && strchr(text, ',') &&
               locale_number_is_ambiguous(&number) && !log->state->has_doubted_number) {
        log->state->has_doubted_number = true;
        log_report(log, RULE_NUMBER_AMBIGUOUS,
                   arena_printf(log->arena,
                                "%s could be %s, or its comma could be decimal; settle it with "
                                "--decimal point or --decimal comma",
                                text, text_from_number(log->arena, value.value)));
    }
    return value;
}

const json_t *log_object(LogReader *log, const char *key, const char *schema)
{
    const ReadContext *reading = log->reading;
    const Bytes text = reading->source->text;
    const size_t start = log->offset + strspn(log->line, " \t");
    if (text.data[start] != '{') {
        return NULL;
    }
    Scanner scanner;
    scanner_start(&scanner, text.data, start, text.size);
    const Token span = scanner_skip(&scanner, scanner_next(&scanner));
    const bool is_sound = span.kind != TOKEN_FAULT;
    const bool is_cut_off = !is_sound && scanner.fault_rule == RULE_JSON_CUT_OFF;
    const size_t end = is_sound ? span.end : text.size;
    const size_t seen = MAX(scanner.offset, log->offset + strlen(log->line));
    LogState *state = log->state;
    if (!is_cut_off && !g_strstr_len(text.data + start, (gssize)(seen - start), key)) {
        state->next = is_sound ? syntax_next_line(text.data + end) : state->next;
        return NULL;
    }
    /* After a broken object, nothing more is read. */
    state->next = syntax_next_line(text.data + end);
    arena_drop(state->object_arena);
    state->object_arena = arena_new();
    if (!state->schema) {
        state->schema = schema_builtin(log->arena, schema, reading->diagnostics);
    }
    const Document *document =
        document_parse_part(state->object_arena, reading->source, start, end, reading->diagnostics);
    return document && schema_validate(state->schema, document) ? document->root : NULL;
}

void log_report(const LogReader *log, Rule rule, const char *message)
{
    source_report(log->reading->source, log->offset, log->reading->diagnostics, rule, "%s",
                  message);
}

bool log_shows(const Source *source, const LineSign *sign)
{
    const char *text = source->text.data;
    const char *at = strstr(text, sign->word);
    if (!at) {
        return false;
    }
    Arena *scratch = arena_new();
    const GRegex *regex = compile_sound(scratch, sign->pattern);
    bool is_found = false;
    for (; at && !is_found; at = strstr(syntax_next_line(at), sign->word)) {
        const char *line = at;
        while (line > text && line[-1] != '\n' && line[-1] != '\r') {
            line--;
        }
        is_found = g_regex_match_full(regex, line, (gssize)strcspn(line, "\r\n"), 0, 0, NULL, NULL);
    }
    arena_drop(scratch);
    return is_found;
}
