/* What `go test -bench` prints: result lines, among settings, logs and other tests' chatter. */
#include "base/number.h"
#include "formats/format.h"
#include "formats/outcome.h"

#include <math.h>
#include <string.h>

static const Metric built_in[] = {
    METRIC_WALL_TIME("ns/op"),
    {"MB/s", "throughput", "MB/s", .better = BETTER_HIGHER},
    {"B/op", "memory allocated", .unit = "B/op"},
    {"allocs/op", "allocations", .unit = "allocs/op"},
};

static const char *const facts[] = {"goos", "goarch", "cpu", NULL};

typedef struct {
    const char *unit;
    double value;
} GoValue;

/* One result, failure or skip. */
typedef struct {
    const char *name;
    const char *package;
    const char *setting; /* the latest other "key: value" line */
    LIST(GoValue) values;
    Status failure;
    const char *message;
} GoResult;

typedef struct {
    const ReadContext *reading;
    Arena *arena;
    Run *run;
    LIST(GoResult) lines;
    GoResult next;       /* what is known of the one to come */
    bool awaits_message; /* without -v, the log follows the "--- FAIL" line */
    Names units;
    GHashTable *directions; /* from a unit to its "better=" word */
} Log;

/* "BenchmarkSort-8  5000  325 ns/op", but not a table's "BenchmarkSort  5000  325". */
static bool is_go_result(const char *line)
{
    if (!text_has_prefix(line, "Benchmark")) {
        return false;
    }
    const char *at = line + strcspn(line, " \t\r\n");
    for (int field = 0; field < 2; field++) {
        at += strspn(at, " \t");
        if (!g_ascii_isdigit(*at)) {
            return false;
        }
        at += strspn(at, G_CSET_DIGITS ".e+-");
    }
    return *at == ' ' && g_ascii_isalpha(at[strspn(at, " ")]);
}

static bool is_go_line(const char *line)
{
    return text_has_prefix(line, "goos: ") || text_has_prefix(line, "--- FAIL: Benchmark") ||
           text_has_prefix(line, "--- SKIP: Benchmark") || is_go_result(line);
}

static bool detect_go_bench(const Source *source)
{
    return syntax_any_line(source->text.data, is_go_line);
}

static Strings split(Arena *arena, const char *line)
{
    Strings words = {0};
    for (const char *at = line; *(at += strspn(at, " \t")); at += strcspn(at, " \t")) {
        LIST_PUSH(arena, words, arena_strndup(arena, at, strcspn(at, " \t")));
    }
    return words;
}

static bool is_benchmark(const char *word)
{
    return g_str_has_prefix(word, "Benchmark") && !g_ascii_islower(word[strlen("Benchmark")]);
}

static bool is_count(const char *word)
{
    return *word && !word[strspn(word, G_CSET_DIGITS)];
}

static void add_line(Log *log, GoResult line)
{
    LIST_PUSH(log->arena, log->lines, line);
    log->next.name = NULL;
    log->next.message = NULL;
}

/* From words[first] on come a count of iterations, then pairs of a value and its unit. */
static bool take_result(Log *log, const Strings *words, size_t first)
{
    if (words->count < first + 3 || (words->count - first) % 2 == 0 ||
        !is_count(words->items[first])) {
        return false;
    }
    GoResult line = log->next;
    line.message = NULL;
    for (size_t i = first + 1; i < words->count; i += 2) {
        char *end = NULL;
        const GoValue value = {words->items[i + 1], g_ascii_strtod(words->items[i], &end)};
        if (*end) {
            return false;
        }
        if (isfinite(value.value)) {
            LIST_PUSH(log->arena, line.values, value);
        }
    }
    LIST_EACH (value, line.values) {
        names_add(&log->units, value->unit);
    }
    add_line(log, line);
    return true;
}

/* "--- FAIL: BenchmarkX", which may follow the name on its line. */
static bool take_verdict(Log *log, const Strings *words, size_t first)
{
    if (words->count < first + 3 || !text_equal(words->items[first], "---")) {
        return false;
    }
    const bool failed = text_equal(words->items[first + 1], "FAIL:");
    log->awaits_message = false;
    if (is_benchmark(words->items[first + 2]) &&
        (failed || text_equal(words->items[first + 1], "SKIP:"))) {
        GoResult line = log->next;
        line.name = words->items[first + 2];
        line.failure = failed ? STATUS_FAIL : STATUS_NOT_RUN;
        add_line(log, line);
        log->awaits_message = !line.message;
    }
    return true;
}

static void take_setting(Log *log, const char *line, const char *first_word)
{
    const char *key = arena_strndup(log->arena, first_word, strlen(first_word) - 1);
    const char *value = outcome_message(log->arena, line + strlen(first_word));
    Environment *environment = &log->run->environment;
    if (text_equal(key, "pkg")) {
        log->next = (GoResult){.package = value, .setting = log->next.setting};
    } else if (text_equal(key, "panic") && log->next.name) {
        GoResult crashed = log->next;
        crashed.failure = STATUS_ERROR;
        crashed.message = line;
        add_line(log, crashed);
    } else if (!g_strv_contains(facts, key)) {
        log->next.setting = log->next.name ? log->next.setting : bounded_name(log->arena, line);
    } else if (value && !facts_lookup(environment, key)) {
        LIST_PUSH(log->arena, *environment, (Fact){key, value});
    }
}

static void take_message(Log *log, const char *line)
{
    if (log->awaits_message) {
        log->lines.items[log->lines.count - 1].message = outcome_message(log->arena, line);
        log->awaits_message = false;
    } else if (log->next.name && !log->next.message) {
        log->next.message = outcome_message(log->arena, line);
    }
}

static void take_line(Log *log, const char *line, size_t offset)
{
    const Strings words = split(log->arena, line);
    const char *first = words.count > 0 ? words.items[0] : "";
    if (is_benchmark(first)) {
        log->next.name = first;
        log->next.message = NULL;
        log->awaits_message = false;
        if (!take_result(log, &words, 1) && !take_verdict(log, &words, 1) &&
            strings_contain(&words, "ns/op")) {
            source_report(log->reading->source, offset, log->reading->diagnostics,
                          RULE_NUMBER_SYNTAX,
                          "expected a count and then pairs such as \"325 ns/op\" after the name");
        }
    } else if (take_verdict(log, &words, 0) || (log->next.name && take_result(log, &words, 0))) {
        /* What a benchmark prints comes between its name and its figures. */
        return;
    } else if (text_equal(first, "Unit") && words.count > 2) {
        for (size_t i = 2; i < words.count; i++) {
            if (g_str_has_prefix(words.items[i], "better=")) {
                g_hash_table_insert(log->directions, (char *)words.items[1],
                                    (char *)words.items[i]);
            }
        }
    } else if (g_ascii_islower(*line) && g_str_has_suffix(first, ":")) {
        take_setting(log, line, first);
    } else if (g_ascii_isspace(*line)) {
        take_message(log, line);
    }
}

static Metric *metric_of(const Log *log, const char *unit)
{
    Metric *metric = add_metric_named(log->reading, unit, built_in, G_N_ELEMENTS(built_in));
    const char *direction = g_hash_table_lookup(log->directions, unit);
    if (direction) {
        metric->better = text_equal(direction, "better=higher") ? BETTER_HIGHER : BETTER_LOWER;
        metric->basis = KNOWN_AS_STATED;
    }
    return metric;
}

/* The "-8" that gives GOMAXPROCS, or what looks like it; else the end of the name. */
static const char *suffix_of(const char *name)
{
    const char *dash = strrchr(name, '-');
    return dash && is_count(dash + 1) ? dash : name + strlen(name);
}

static const char *stem_of(Arena *arena, const char *name)
{
    return arena_strndup(arena, name, (size_t)(suffix_of(name) - name));
}

/*
 * Drops "-8", so that runs on different machines line up. It stays where it tells results apart,
 * as with -cpu 1,4, and where it may be a part of a sub-benchmark's own name, as in Hash/sha-256.
 */
static void drop_suffixes(Log *log)
{
    GHashTable *suffixes = arena_table(log->arena); /* by stem */
    GHashTable *telling = arena_table(log->arena);  /* a set of stems */
    Names seen = names_new(log->arena);
    LIST_EACH (line, log->lines) {
        if (line->values.count == 0) {
            continue;
        }
        char *stem = (char *)stem_of(log->arena, line->name);
        const char *other = g_hash_table_lookup(suffixes, stem);
        if (other && !text_equal(other, suffix_of(line->name))) {
            g_hash_table_add(telling, stem);
        }
        g_hash_table_insert(suffixes, stem, (char *)suffix_of(line->name));
        names_add(&seen, suffix_of(line->name));
    }
    LIST_EACH (line, log->lines) {
        const char *stem = stem_of(log->arena, line->name);
        const bool is_shared =
            seen.list.count == 1 && names_find(&seen, suffix_of(line->name), NULL);
        if (!g_hash_table_contains(telling, stem) && (is_shared || !strchr(stem, '/'))) {
            line->name = stem;
        }
    }
}

static bool settings_vary(const Log *log)
{
    LIST_EACH (line, log->lines) {
        if (!text_equal(line->setting, log->lines.items[0].setting)) {
            return true;
        }
    }
    return false;
}

static const char *scope_of(Arena *arena, const char *package, const char *setting)
{
    const char *parts[] = {package, setting};
    return package || setting ? strings_join(arena, &(Strings){parts, 2, 2}, ", ") : NULL;
}

/* "BenchmarkSort/n=100/kind=random" has two. */
static Facts parameters_of(Arena *arena, const char *name)
{
    Facts parameters = {0};
    for (const char *at = strchr(name, '/'); at; at = strchr(at + 1, '/')) {
        const size_t key = strcspn(at + 1, "/=");
        const char *value = at + key + 2;
        if (key > 0 && value[-1] == '=') {
            LIST_PUSH(arena, parameters,
                      (Fact){arena_strndup(arena, at + 1, key),
                             arena_strndup(arena, value, strcspn(value, "/"))});
        }
    }
    return parameters;
}

/* Lines are repeats, as from -count, if they share a name, a package and a setting. */
static void add_results(const Log *log)
{
    Arena *arena = log->arena;
    const bool by_setting = settings_vary(log);
    LIST_EACH (line, log->lines) {
        const char *setting = by_setting ? line->setting : NULL;
        const char *slash = line->package ? strrchr(line->package, '/') : NULL;
        const Task task = {line->name, scope_of(arena, line->package, setting),
                           slash ? scope_of(arena, slash + 1, setting) : NULL,
                           .parameters = parameters_of(arena, line->name)};
        Result *result = find_or_add_result(log->reading, log->run, task);
        LIST_EACH (value, line->values) {
            const Metric *metric = metric_of(log, value->unit);
            const bool is_time = text_equal(value->unit, built_in[0].id);
            add_sample(log->reading, result, metric,
                       measured(is_time ? number_tidy(value->value / 1e9) : value->value));
        }
        if (line->values.count == 0 && !status_is_failure(result->status)) {
            result->status = status_is_failure(line->failure) ? line->failure : result->status;
            result->message = line->message;
        }
    }
}

static void read_go_bench(const ReadContext *reading)
{
    Arena *arena = reading->arena;
    Log log = {reading, arena, add_run(reading, (Run){.kind = RUN_BENCHMARKS}),
               .units = names_new(arena), .directions = arena_table(arena)};
    const char *text = reading->source->text.data;
    for (const char *at = text; *at; at = syntax_next_line(at)) {
        take_line(&log, arena_strndup(arena, at, strcspn(at, "\r\n")), (size_t)(at - text));
    }
    if (log.units.list.count == 0 || names_find(&log.units, built_in[0].id, NULL)) {
        metric_of(&log, built_in[0].id);
    }
    drop_suffixes(&log);
    add_results(&log);
}

const Format go_bench_format = {
    .id = "gobench",
    .kind = "Go benchmark log",
    .syntax = SYNTAX_TEXT,
    .suffixes = {".txt"},
    .detect = detect_go_bench,
    .read = read_go_bench,
};
