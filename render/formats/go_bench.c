/* What `go test -bench` prints: result lines, among settings, logs and other tests' chatter. */
#include "base/number.h"
#include "formats/labels.h"
#include "formats/metric.h"
#include "formats/outcome.h"

#include <math.h>
#include <string.h>

static const Metric built_in[] = {
    {"ns/op", {0}},
    {"MB/s", {"throughput", "MB/s", true}},
    {"B/op", {"memory allocated", "B/op", false}},
    {"allocs/op", {"allocations", "allocs/op", false}},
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
    LIST(GoValue) figures;
    Status trouble;
    const char *message;
} GoResult;

typedef struct {
    const ReadContext *reading;
    Arena *arena;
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
        const GoValue figure = {words->items[i + 1], g_ascii_strtod(words->items[i], &end)};
        if (*end) {
            return false;
        }
        if (isfinite(figure.value)) {
            LIST_PUSH(log->arena, line.figures, figure);
        }
    }
    LIST_EACH (figure, line.figures) {
        names_add(&log->units, figure->unit);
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
        line.trouble = failed ? STATUS_FAIL : STATUS_NOT_RUN;
        add_line(log, line);
        log->awaits_message = !line.message;
    }
    return true;
}

static void take_setting(Log *log, const char *line, const char *first_word)
{
    const char *key = arena_strndup(log->arena, first_word, strlen(first_word) - 1);
    const char *value = outcome_message(log->arena, line + strlen(first_word));
    Environment *environment = &log->reading->suite->environment;
    if (text_equal(key, "pkg")) {
        log->next = (GoResult){.package = value, .setting = log->next.setting};
    } else if (text_equal(key, "panic") && log->next.name) {
        GoResult crashed = log->next;
        crashed.trouble = STATUS_ERROR;
        crashed.message = line;
        add_line(log, crashed);
    } else if (!g_strv_contains(facts, key)) {
        log->next.setting = log->next.name ? log->next.setting : label_bounded(log->arena, line);
    } else if (value && !environment_lookup(environment, key)) {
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

static Metrics list_metrics(const Log *log)
{
    Metrics metrics = {0};
    if (log->units.list.count == 0 || names_find(&log->units, built_in[0].key, NULL)) {
        LIST_PUSH(log->arena, metrics, built_in[0]);
    }
    LIST_EACH (unit, log->units.list) {
        Metric metric = metric_custom(*unit);
        for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
            metric = text_equal(*unit, built_in[i].key) ? built_in[i] : metric;
        }
        const char *direction = g_hash_table_lookup(log->directions, *unit);
        if (direction) {
            metric.quantity.higher_is_better = text_equal(direction, "better=higher");
        }
        if (metric.quantity.unit) {
            LIST_PUSH(log->arena, metrics, metric);
        }
    }
    return metrics;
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
        if (line->figures.count == 0) {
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

static void pool(Arena *arena, Workload *workload, const GoResult *line, const Metric *metric)
{
    LIST_EACH (figure, line->figures) {
        if (text_equal(figure->unit, metric->key)) {
            LIST_PUSH(arena, workload->samples,
                      metric->quantity.unit ? figure->value : number_tidy(figure->value / 1e9));
        }
    }
    if (workload->trouble == STATUS_NOT_RUN && line->figures.count == 0) {
        workload->trouble = line->trouble;
        workload->message = line->message;
    }
}

/* Lines are repeats, as from -count, if they share a name, a package and a setting. */
static void gather(const Log *log, const Metric *metric)
{
    Arena *arena = log->arena;
    Suite *suite = log->reading->suite;
    const bool by_setting = settings_vary(log);
    Names keys = names_new(arena);
    LIST_EACH (line, log->lines) {
        const char *setting = by_setting ? line->setting : NULL;
        const char *scope = scope_of(arena, line->package, setting);
        const size_t number =
            names_add(&keys, arena_printf(arena, "%s %s", line->name, scope ? scope : ""));
        if (number == suite->cases.count) {
            const char *slash = line->package ? strrchr(line->package, '/') : NULL;
            const char *brief = slash ? scope_of(arena, slash + 1, setting) : NULL;
            LIST_PUSH(arena, suite->cases, (Case){line->name, scope, .brief = brief});
        }
        pool(arena, &suite->cases.items[number].workload, line, metric);
    }
}

static void read_go_bench(const ReadContext *reading)
{
    Arena *arena = reading->arena;
    Log log = {reading, arena, .units = names_new(arena), .directions = arena_table(arena)};
    const char *text = reading->source->text.data;
    for (const char *at = text; *at; at = syntax_next_line(at)) {
        take_line(&log, arena_strndup(arena, at, strcspn(at, "\r\n")), (size_t)(at - text));
    }
    const Metrics metrics = list_metrics(&log);
    const Metric *metric = metric_choose(reading, metrics.items, metrics.count);
    if (metric) {
        drop_suffixes(&log);
        gather(&log, metric);
    }
}

const Format go_bench_format = {
    .id = "gobench",
    .kind = "Go benchmark log",
    .syntax = SYNTAX_TEXT,
    .suffixes = {".txt"},
    .detect = detect_go_bench,
    .read = read_go_bench,
};
