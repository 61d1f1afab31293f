#include "load/read_reports.h"

#include "base/digest.h"
#include "load/report_copy.h"
#include "validate/schema.h"
#include "validate/value.h"

#include <string.h>

/* A source of a known format. If that is JSON, it has passed its schema. */
typedef struct {
    Arena *arena; /* its own, until it has been read */
    const Source *source;
    Origin origin;
    Documents documents; /* one, or one for each line, or none if it is not JSON */
    const Format *format;
    Report *report; /* NULL until it is read, and if it is not valid */
} Input;

typedef struct {
    Loader *loader;
    Arena *scratch;
    const ReadOptions *options;
    UsedOptions used;
    LIST(Input) inputs;
    Report *task_list;
    Names task_names;
    GHashTable *interned;
} BatchContext;

static const Schema *schema_for(Loader *loader, const Format *format)
{
    const Schema *schema = g_hash_table_lookup(loader->schemas, format->id);
    if (!schema) {
        schema = schema_builtin(loader->arena, format->id, loader->diagnostics);
        g_hash_table_insert(loader->schemas, (char *)format->id, (Schema *)schema);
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
        input->documents = document_parse_lines(input->arena, input->source, loader->diagnostics);
        return input->documents.count > 0;
    }
    const Document *document =
        document_parse_repeats(input->arena, input->source, loader->diagnostics);
    LIST_PUSH(input->arena, input->documents, document);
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

/* NULL if the input's format can take it, else why not. */
static const char *find_misfit(Arena *arena, const Input *input, Syntax syntax)
{
    const Format *format = input->format;
    if (format && format->syntax == SYNTAX_JSON_LINES && first_document(input) &&
        json_is_array(first_document(input)->root)) {
        return arena_printf(
            arena, "a %s has one row on each line, not an array; `jq -c '.[]'` makes it so",
            format->kind);
    }
    if (!format) {
        return arena_printf(arena, "this is none of the formats that Proofsheet reads: %s",
                            formats_list(arena, false));
    }
    if (!text_equal(family_of(syntax), family_of(format->syntax))) {
        return arena_printf(arena, "this is %s, so it cannot be read --from %s", family_of(syntax),
                            format->id);
    }
    if (input->documents.count > 1 && format->syntax != SYNTAX_JSON_LINES) {
        return arena_printf(arena, "a %s is one JSON value, but this file holds %zu", format->kind,
                            input->documents.count);
    }
    return NULL;
}

/* `forced` may be NULL. */
static bool admit(Loader *loader, Input *input, const Format *forced)
{
    const Syntax syntax = formats_syntax(input->source);
    if (!parse(loader, input, syntax)) {
        return false;
    }
    input->format = forced ? forced : formats_detect(input->source, syntax, first_document(input));
    const Document *document = first_document(input);
    const bool may_repeat = input->format && input->format->repeats_keys;
    if (document && document->repeats) {
        document_report_repeats(document, may_repeat ? RULE_ODD_VALUE : RULE_JSON_DUPLICATE_KEY);
        if (!may_repeat) {
            return false;
        }
    }
    const char *misfit = find_misfit(loader->arena, input, syntax);
    if (misfit) {
        complain(loader, input, RULE_UNKNOWN_FORMAT, misfit);
        return false;
    }
    bool is_valid = true;
    LIST_EACH (each, input->documents) {
        is_valid &= schema_validate(schema_for(loader, input->format), *each);
    }
    return is_valid;
}

/* Leaves the input without a report if the arithmetic is wrong. */
static void read_input(BatchContext *context, Input *input)
{
    const Loader *loader = context->loader;
    Report report = {input->source, input->format->id, .kind = input->format->kind};
    const ReadContext reading = {
        .arena = input->arena,
        .source = input->source,
        .document = first_document(input),
        .lines = input->documents,
        .task_list = context->task_list,
        .task_names = &context->task_names,
        .options = context->options,
        .diagnostics = loader->diagnostics,
        .used = &context->used,
        .report = &report,
        .index = report_index_new(input->arena),
    };
    const size_t errors = diagnostics_errors(loader->diagnostics);
    if (text_equal(context->options->cluster, CLUSTER_BY_CATEGORY)) {
        report.cluster = CLUSTER_BY_CATEGORY;
    }
    if (input->format->read) {
        input->format->read(&reading);
    }
    if (diagnostics_errors(loader->diagnostics) == errors) {
        input->report = report_copy(loader->arena, context->interned, &report);
    }
    arena_drop(input->arena);
    input->arena = NULL;
}

static bool is_task_list(const Input *input)
{
    return input->format == formats_named("tasks");
}

static void read_task_list(BatchContext *context, Input *input)
{
    read_input(context, input);
    context->task_list = input->report;
    for (size_t i = 0; input->report && i < input->report->tasks.count; i++) {
        names_add(&context->task_names, input->report->tasks.items[i]->name);
    }
}

/* The one that --tasks names, or else the only one among the inputs. */
static void find_task_list(BatchContext *context, const Source *named)
{
    Loader *loader = context->loader;
    if (named) {
        Input input = {arena_new(), .source = named};
        const bool is_admitted = admit(loader, &input, NULL);
        if (is_admitted && is_task_list(&input)) {
            read_task_list(context, &input);
            return;
        }
        if (is_admitted) {
            complain(loader, &input, RULE_UNKNOWN_FORMAT,
                     arena_printf(input.arena,
                                  "--tasks takes a task list (\"tasks/1.0\"), but this is a %s",
                                  input.format->kind));
        }
        arena_drop(input.arena);
        return;
    }
    Input *found = NULL;
    size_t count = 0;
    LIST_EACH (input, context->inputs) {
        found = is_task_list(input) ? input : found;
        count += is_task_list(input);
    }
    if (count == 1) {
        read_task_list(context, found);
    }
}

static void warn_of_copies(const BatchContext *context)
{
    Arena *scratch = context->scratch;
    GHashTable *values =
        arena_adopt(scratch, value_table_new(), (GDestroyNotify)g_hash_table_unref);
    GHashTable *digests = arena_table(scratch);
    for (size_t i = 0; context->inputs.count > 1 && i < context->inputs.count; i++) {
        const Input *input = &context->inputs.items[i];
        const bool is_json = input->documents.count == 1;
        GHashTable *originals = is_json ? values : digests;
        gpointer key = is_json ? (gpointer)first_document(input)->root
                               : (gpointer)digest_of(scratch, input->source->text);
        const Source *original = g_hash_table_lookup(originals, key);
        if (original) {
            complain(context->loader, input, RULE_DUPLICATE_REPORT,
                     arena_printf(scratch, "this is the same report as %s, under another name",
                                  original->name));
        } else {
            g_hash_table_insert(originals, key, (Source *)input->source);
        }
    }
}

static void warn_of_unused_options(const BatchContext *context)
{
    const ReadOptions *options = context->options;
    const UsedOptions *used = &context->used;
    const struct {
        bool is_unused;
        const char *flag;
    } flags[] = {
        {options->name && !used->columns, "name"},
        {options->task && !used->columns, "task"},
        {options->status && !used->columns, "status"},
        {options->values.count > 0 && !used->columns, "value"},
        {options->missing.count > 0 && !used->columns, "missing"},
        {options->low && !used->interval, "low"},
        {options->high && !used->interval, "high"},
        {options->standard_error && !used->interval, "stderr"},
    };
    if (options->cluster && !used->cluster && !text_equal(options->cluster, CLUSTER_BY_CATEGORY)) {
        diagnostics_report(context->loader->diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--cluster has no effect here; it takes a column of a table with a row "
                           "for each task, or \"" CLUSTER_BY_CATEGORY "\"");
    }
    if (options->retries && !used->retries) {
        diagnostics_report(context->loader->diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--retries has no effect here; it is for tests");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].is_unused) {
            diagnostics_report(
                context->loader->diagnostics, NULL, RULE_OPTION_UNUSED,
                "--%s has no effect here; it is for a table%s", flags[i].flag,
                used->columns ? " with one column of values, which --value can choose" : "");
        }
    }
}

LoadedInputs read_reports(Loader *loader, const Batch *batch, const ReadOptions *options)
{
    Arena *scratch = arena_new();
    BatchContext context = {loader, scratch, options, .task_names = names_new(scratch),
                            .interned = arena_table(scratch)};
    for (size_t i = 0; i < batch->sources.count; i++) {
        Input input = {arena_new(), batch->sources.items[i],
                       .origin = i < batch->origins.count ? batch->origins.items[i] : (Origin){0}};
        if (admit(loader, &input, formats_named(options->from))) {
            LIST_PUSH(scratch, context.inputs, input);
        } else {
            arena_drop(input.arena);
        }
    }
    warn_of_copies(&context);
    /* It comes first, because run reports are checked against it. */
    find_task_list(&context, batch->tasks);
    LoadedInputs loaded = {.task_list = context.task_list};
    LIST_EACH (input, context.inputs) {
        if (input->arena) {
            read_input(&context, input);
        }
        if (input->report) {
            LIST_PUSH(loader->arena, loaded.list,
                      (LoadedInput){input->report, input->format, input->origin});
        }
    }
    /* An input that was refused might have had a use for them. */
    if (diagnostics_errors(loader->diagnostics) == 0) {
        warn_of_unused_options(&context);
    }
    arena_drop(scratch);
    return loaded;
}
