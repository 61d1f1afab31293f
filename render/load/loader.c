#include "load/loader.h"

#include "base/digest.h"
#include "formats/format.h"
#include "formats/labels.h"
#include "load/fingerprint.h"
#include "validate/schema.h"

#include <string.h>

struct Loader {
    Arena *arena;
    Diagnostics *diagnostics;
    size_t max_input;
    GHashTable *schemas; /* by format */
};

/* A source of a known format. If that is JSON, it has passed its schema. */
typedef struct {
    const Source *source;
    Origin origin;
    Documents documents; /* one, or one for each line, or none if it is not JSON */
    const Format *reader;
    Report *report; /* NULL until it is read, and if it is not valid */
    Suite suite;
} Input;

typedef LIST(Input) Inputs;

/* One call of loader_take. */
typedef struct {
    Loader *loader;
    const ReadOptions *options;
    UsedOptions used;
    Inputs inputs;
    Dataset *dataset;
} Load;

Loader *loader_new(Arena *arena, size_t max_input, Diagnostics *diagnostics)
{
    Loader *loader = ARENA_NEW(arena, Loader);
    *loader = (Loader){arena, diagnostics, max_input, arena_table(arena)};
    return loader;
}

static const Schema *schema_for(Loader *loader, const Format *reader)
{
    const Schema *schema = g_hash_table_lookup(loader->schemas, reader->id);
    if (!schema) {
        schema = schema_builtin(loader->arena, reader->id, loader->diagnostics);
        g_hash_table_insert(loader->schemas, (char *)reader->id, (Schema *)schema);
    }
    return schema;
}

/* JSON and XML trip over a conflict marker by themselves. Lines of text would be read past it. */
static bool check_merged(const Loader *loader, const Source *source)
{
    const char *text = source->text.data;
    const char *marker = g_str_has_prefix(text, "<<<<<<< ") ? text : strstr(text, "\n<<<<<<< ");
    if (marker) {
        source_report(source, (size_t)(marker - text) + (*marker == '\n'), loader->diagnostics,
                      RULE_FILE_MERGE_CONFLICT,
                      "this is a merge conflict marker; resolve the conflict");
    }
    return !marker;
}

static bool parse(const Loader *loader, Input *input, Syntax syntax)
{
    if (!syntax_is_json(syntax)) {
        return syntax == SYNTAX_XML || check_merged(loader, input->source);
    }
    if (syntax == SYNTAX_JSON_LINES) {
        input->documents = document_parse_lines(loader->arena, input->source, loader->diagnostics);
        return input->documents.count > 0;
    }
    const Document *document = document_parse(loader->arena, input->source, loader->diagnostics);
    LIST_PUSH(loader->arena, input->documents, document);
    return document != NULL;
}

static const Document *first_document(const Input *input)
{
    return input->documents.count > 0 ? input->documents.items[0] : NULL;
}

static void complain(const Loader *loader, const Input *input, Rule rule, const char *message)
{
    if (first_document(input)) {
        location_report(first_document(input), location_root(), rule, "%s", message);
    } else {
        source_report(input->source, 0, loader->diagnostics, rule, "%s", message);
    }
}

/* --from cannot make JSON or XML of other text, nor the reverse: the sanitizer would disagree. */
static const char *family_of(Syntax syntax)
{
    return syntax_is_json(syntax) ? "JSON" : syntax == SYNTAX_XML ? "XML" : "plain text";
}

static const char *list_formats(Arena *arena, bool by_id)
{
    Strings names = {0};
    for (const Format *const *format = formats; *format && (*format)->read; format++) {
        LIST_PUSH(arena, names, by_id ? (*format)->id : (*format)->kind);
    }
    return strings_join(arena, &names, ", ");
}

/* NULL if the input's reader can take it, else why not. */
static const char *find_misfit(Arena *arena, const Input *input, Syntax syntax)
{
    const Format *reader = input->reader;
    if (reader && reader->syntax == SYNTAX_JSON_LINES && first_document(input) &&
        json_is_array(first_document(input)->root)) {
        return arena_printf(
            arena, "a %s has one row on each line, not an array; `jq -c '.[]'` makes it so",
            reader->kind);
    }
    if (!reader) {
        return arena_printf(arena, "this is none of the formats that Proofsheet reads: %s",
                            list_formats(arena, false));
    }
    if (!text_equal(family_of(syntax), family_of(reader->syntax))) {
        return arena_printf(arena, "this is %s, so it cannot be read --from %s", family_of(syntax),
                            reader->id);
    }
    if (input->documents.count > 1 && reader->syntax != SYNTAX_JSON_LINES) {
        return arena_printf(arena, "a %s is one JSON value, but this file holds %zu", reader->kind,
                            input->documents.count);
    }
    return NULL;
}

/* `forced` may be NULL. */
static bool admit(Loader *loader, Input *input, const Format *forced)
{
    const Syntax syntax = format_syntax(input->source);
    if (!parse(loader, input, syntax)) {
        return false;
    }
    input->reader = forced ? forced : format_detect(input->source, syntax, first_document(input));
    const char *misfit = find_misfit(loader->arena, input, syntax);
    if (misfit) {
        complain(loader, input, RULE_UNKNOWN_FORMAT, misfit);
        return false;
    }
    bool is_valid = true;
    LIST_EACH (document, input->documents) {
        is_valid &= schema_validate(schema_for(loader, input->reader), *document);
    }
    return is_valid;
}

/* Leaves the input without a report if the arithmetic is wrong. */
static void interpret(Load *load, Input *input)
{
    const Loader *loader = load->loader;
    Report *report = ARENA_NEW(loader->arena, Report);
    report->source = input->source;
    report->format = input->reader->id;
    report->kind = input->reader->kind;
    input->suite = (Suite){.report = report, .origin = input->origin};
    const ReadContext reading = {
        .arena = loader->arena,
        .source = input->source,
        .document = first_document(input),
        .lines = input->documents,
        .task_list = load->dataset->task_list,
        .options = load->options,
        .diagnostics = loader->diagnostics,
        .used = &load->used,
        .report = report,
        .suite = &input->suite,
    };
    const size_t errors = diagnostics_errors(loader->diagnostics);
    if (input->reader->read) {
        input->reader->read(&reading);
    }
    input->report = diagnostics_errors(loader->diagnostics) == errors ? report : NULL;
}

static bool is_task_list(const Input *input)
{
    return text_equal(input->reader->id, "tasks");
}

static Input *find_lone_task_list(const Inputs *inputs)
{
    Input *found = NULL;
    LIST_EACH (input, *inputs) {
        if (is_task_list(input) && found) {
            return NULL;
        }
        found = is_task_list(input) ? input : found;
    }
    return found;
}

static const Report *take_task_list(Load *load, const Source *source)
{
    Loader *loader = load->loader;
    Input input = {.source = source};
    if (!admit(loader, &input, NULL)) {
        return NULL;
    }
    if (!is_task_list(&input)) {
        complain(loader, &input, RULE_UNKNOWN_FORMAT,
                 arena_printf(loader->arena,
                              "--tasks takes a task list (\"tasks/1.0\"), but this is a %s",
                              input.reader->kind));
        return NULL;
    }
    interpret(load, &input);
    return input.report;
}

/* The task list comes first, because run reports are checked against it. */
static void interpret_all(Load *load, const Source *tasks)
{
    Input *lone = tasks ? NULL : find_lone_task_list(&load->inputs);
    if (tasks) {
        load->dataset->task_list = take_task_list(load, tasks);
    } else if (lone) {
        interpret(load, lone);
        load->dataset->task_list = lone->report;
    }
    LIST_EACH (input, load->inputs) {
        if (input != lone) {
            interpret(load, input);
        }
    }
}

static void fill_dataset(Load *load)
{
    Arena *arena = load->loader->arena;
    Diagnostics *diagnostics = load->loader->diagnostics;
    Suites suites = {0};
    LIST_EACH (input, load->inputs) {
        if (input->report && input->suite.kind != SUITE_NONE) {
            LIST_PUSH(arena, suites, &input->suite);
        }
    }
    suites_finish(arena, &suites, diagnostics);

    GHashTable *applied = arena_table(arena);
    LIST_EACH (input, load->inputs) {
        if (!input->report || input->suite.is_dropped) {
            continue;
        }
        if (input->origin.label && label_report(arena, input->report, input->origin.label)) {
            g_hash_table_add(applied, (char *)input->origin.label);
        }
        LIST_PUSH(arena, load->dataset->reports, input->report);
    }
    LIST_EACH (label, load->options->labels) {
        if (!g_hash_table_contains(applied, *label) && diagnostics_errors(diagnostics) == 0) {
            diagnostics_report(diagnostics, NULL, RULE_OPTION_UNUSED,
                               "--label %s has no subject or series to name", *label);
        }
    }
}

static void warn_of_copies(const Loader *loader, const Inputs *inputs)
{
    Arena *arena = loader->arena;
    GHashTable *originals = arena_table(arena);
    for (size_t i = 0; inputs->count > 1 && i < inputs->count; i++) {
        const Input *input = &inputs->items[i];
        const char *key = input->documents.count == 1
                              ? fingerprint(arena, first_document(input)->root)
                              : digest_of(arena, input->source->text);
        const Source *original = g_hash_table_lookup(originals, key);
        if (original) {
            complain(loader, input, RULE_DUPLICATE_REPORT,
                     arena_printf(arena, "this is the same report as %s, under another name",
                                  original->name));
        } else {
            g_hash_table_insert(originals, (char *)key, (Source *)input->source);
        }
    }
}

static void warn_of_unused_options(const Load *load)
{
    const ReadOptions *options = load->options;
    const UsedOptions *used = &load->used;
    const struct {
        bool is_unused;
        const char *flag;
        const char *use;
    } flags[] = {
        {options->metric && !used->metric, "metric", "a benchmark tool's output"},
        {options->name && !used->columns, "name", "a table"},
        {options->value && !used->columns, "value", "a table"},
        {options->missing.count > 0 && !used->columns, "missing", "a table"},
        {options->low && !used->interval, "low", "a leaderboard from a table"},
        {options->high && !used->interval, "high", "a leaderboard from a table"},
        {options->lower_is_better && !used->direction, "lower-is-better",
         "a table of numbers or a benchmark tool's output"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].is_unused) {
            diagnostics_report(load->loader->diagnostics, NULL, RULE_OPTION_UNUSED,
                               "--%s has no effect here; it is for %s", flags[i].flag,
                               flags[i].use);
        }
    }
}

static const char *describe(const Quantity *quantity)
{
    return quantity->name ? quantity->name : "wall time";
}

bool loader_timings_agree(Loader *loader, const Dataset *dataset)
{
    const Report *first = NULL;
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        if (!report->timing) {
            continue;
        }
        first = first ? first : report;
        if (!quantity_equal(&first->timing->quantity, &report->timing->quantity)) {
            diagnostics_report(loader->diagnostics, report->source->name, RULE_UNLIKE_QUANTITIES,
                               "this measures %s, but %s measures %s; draw them apart, or choose "
                               "a --metric that both have",
                               describe(&report->timing->quantity), first->source->name,
                               describe(&first->timing->quantity));
            return false;
        }
    }
    return true;
}

/* A tool that finds neither its own part nor runs falls back on the timings. */
static bool timings_are_wanted(const Dataset *dataset, Part wanted)
{
    return wanted == PART_TIMING || (wanted != PART_RUNS && dataset_count(dataset, wanted) == 0 &&
                                     dataset_count(dataset, PART_RUNS) == 0);
}

/* NULL, or what is wrong with the options whatever the inputs are. */
static const char *find_misuse(Arena *arena, const ReadOptions *options)
{
    if (options->from && !format_named(options->from)) {
        return arena_printf(arena, "--from takes one of %s, not \"%s\"", list_formats(arena, true),
                            options->from);
    }
    if (!options->low != !options->high) {
        return "an interval needs both --low and --high";
    }
    return strings_contain(&options->labels, "") ? "--label cannot be empty" : NULL;
}

const Dataset *loader_take(Loader *loader, const Batch *batch, const ReadOptions *options)
{
    Load load = {loader, options, .dataset = ARENA_NEW(loader->arena, Dataset)};
    const char *misuse = find_misuse(loader->arena, options);
    if (misuse) {
        diagnostics_report(loader->diagnostics, NULL, RULE_USAGE, "%s", misuse);
        return load.dataset;
    }
    for (size_t i = 0; i < batch->sources.count; i++) {
        Input input = {.source = batch->sources.items[i], .origin = batch_origin(batch, i)};
        if (admit(loader, &input, format_named(options->from))) {
            LIST_PUSH(loader->arena, load.inputs, input);
        }
    }
    interpret_all(&load, batch->tasks);
    fill_dataset(&load);
    warn_of_copies(loader, &load.inputs);
    if (timings_are_wanted(load.dataset, options->wanted)) {
        loader_timings_agree(loader, load.dataset);
    }
    /* An input that was refused might have had a use for them. */
    if (diagnostics_errors(loader->diagnostics) == 0) {
        warn_of_unused_options(&load);
    }
    return load.dataset;
}

Batch loader_fetch(Loader *loader, const Strings *inputs, const ReadOptions *options)
{
    Arena *arena = loader->arena;
    Batch batch =
        batch_read(arena, inputs, &options->labels, loader->max_input, loader->diagnostics);
    if (options->tasks) {
        batch.tasks = source_read(arena, options->tasks, loader->max_input, loader->diagnostics);
    }
    return batch;
}
