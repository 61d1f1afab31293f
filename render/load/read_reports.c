#include "load/read_reports.h"

#include "base/digest.h"
#include "formats/pattern.h"
#include "formats/records.h"
#include "load/report_copy.h"
#include "syntax/log.h"
#include "syntax/yaml.h"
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

/* True if the first line is all that its format needs parsed for it. */
static bool parse_first_line(const Loader *loader, Input *input)
{
    const Source *source = input->source;
    const size_t start = strspn(source->text.data, " \t\r\n");
    const size_t end = start + strcspn(source->text.data + start, "\r\n");
    const Document *line =
        document_parse_part(input->arena, source, start, end, diagnostics_new(input->arena));
    const Format *format = line ? formats_detect(source, SYNTAX_JSON_LINES, line) : NULL;
    if (format && format->is_streamed) {
        LIST_PUSH(input->arena, input->documents,
                  document_parse_part(input->arena, source, start, end, loader->diagnostics));
    }
    return input->documents.count > 0;
}

static bool parse(const Loader *loader, Input *input, Syntax syntax, const ReadOptions *options)
{
    const bool is_as_found =
        !options->records && (!options->from || formats_named(options->from)->is_streamed);
    if (syntax == SYNTAX_JSON_LINES && is_as_found && parse_first_line(loader, input)) {
        return check_merged(loader, input->source);
    }
    if (syntax == SYNTAX_YAML) {
        const Document *document = yaml_parse(input->arena, input->source, loader->diagnostics);
        LIST_PUSH(input->arena, input->documents, document);
        return document != NULL;
    }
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
    return syntax_is_json(syntax) || syntax == SYNTAX_YAML ? "JSON or YAML"
           : syntax == SYNTAX_XML                          ? "XML"
                                                           : "plain text";
}

static bool is_records(const Format *format)
{
    return format == formats_named("records");
}

static bool names_columns(const ReadOptions *options)
{
    return options->name || options->task || options->status || options->values.count > 0;
}

/* What has no format of its own may be records, and so is whatever the options make so. */
static const Format *choose_format(const Input *input, Syntax syntax, const ReadOptions *options)
{
    if (options->from) {
        return formats_named(options->from);
    }
    const Format *own =
        syntax == SYNTAX_YAML ? NULL : formats_detect(input->source, syntax, first_document(input));
    const bool may_yield = !own || (own->shape && names_columns(options)) ||
                           (options->records && own != formats_named("tasks"));
    /* A file that was named gets to hear that the pointer leads nowhere. */
    const bool is_asked =
        options->records && !own && !input->origin.folder && first_document(input);
    return is_asked || (may_yield && records_exist(&input->documents, options->records))
               ? formats_named("records")
               : own;
}

/* NULL if the input's format can take it, else why not. */
static const char *find_misfit(Arena *arena, const Input *input, Syntax syntax)
{
    const Format *format = input->format;
    if (format && (format->syntax == SYNTAX_JSON_LINES || format->syntax == SYNTAX_TEXT) &&
        first_document(input) && json_is_array(first_document(input)->root)) {
        return arena_printf(
            arena, "a %s has one row on each line, not an array; `jq -c '.[]'` makes it so",
            format->kind);
    }
    if (!format) {
        return formats_advise(arena, input->source, first_document(input));
    }
    if (!text_equal(family_of(syntax), family_of(format->syntax))) {
        return arena_printf(arena, "this is %s, so it cannot be read --from %s", family_of(syntax),
                            format->id);
    }
    if (input->documents.count > 1 && format->syntax != SYNTAX_JSON_LINES && !is_records(format)) {
        return arena_printf(arena, "a %s is one JSON value, but this file holds %zu", format->kind,
                            input->documents.count);
    }
    return NULL;
}

/* In a folder, a sound document of no known format is let in too, with none. */
static bool admit(Loader *loader, Input *input, const ReadOptions *options)
{
    const Syntax syntax = formats_syntax(input->source);
    if (!parse(loader, input, syntax, options)) {
        return false;
    }
    input->format = choose_format(input, syntax, options);
    const Document *document = first_document(input);
    if (!input->format && document && input->origin.folder) {
        return true;
    }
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
    const bool has_schema = !is_records(input->format) && !input->format->is_streamed;
    for (size_t i = 0; has_schema && i < input->documents.count; i++) {
        is_valid &= schema_validate(schema_for(loader, input->format), input->documents.items[i]);
    }
    return is_valid;
}

/* Leaves the input without a report if the arithmetic is wrong. */
static void read_input(BatchContext *context, Input *input)
{
    const Loader *loader = context->loader;
    Report *report = ARENA_NEW(input->arena, Report);
    *report = (Report){input->source, input->format->id, .kind = input->format->kind};
    Arena *indexes = arena_new();
    const ReadContext reading = {
        .arena = input->arena,
        .task_arena = loader->arena,
        .source = input->format->syntax == SYNTAX_TEXT ? log_plain(input->arena, input->source)
                                                       : input->source,
        .document = first_document(input),
        .lines = input->documents,
        .task_list = context->task_list,
        .task_names = &context->task_names,
        .options = context->options,
        .diagnostics = loader->diagnostics,
        .used = &context->used,
        .report = report,
        .index = report_index_new(indexes),
    };
    const size_t errors = diagnostics_errors(loader->diagnostics);
    if (text_equal(context->options->cluster, CLUSTER_BY_CATEGORY)) {
        report->cluster = CLUSTER_BY_CATEGORY;
    }
    if (input->format->read) {
        input->format->read(&reading);
    }
    arena_drop(indexes);
    const bool is_valid = diagnostics_errors(loader->diagnostics) == errors;
    if (is_valid && input->format->is_streamed) {
        input->report = report;
        arena_adopt(loader->arena, input->arena, (GDestroyNotify)arena_drop);
    } else {
        input->report = is_valid ? report_copy(loader->arena, context->interned, report) : NULL;
        arena_drop(input->arena);
    }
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
        const bool is_admitted = admit(loader, &input, &(ReadOptions){0});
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

static void report_stranger(const Loader *loader, const ReadOptions *options, const Input *input)
{
    /* YAML that is no list is nearly always configuration. */
    const bool is_harmless =
        !input->format && !options->is_gate && formats_syntax(input->source) == SYNTAX_YAML;
    const char *reason = input->format ? "it is a list of records beside reports, and no option "
                                         "such as --value says how to read it"
                                       : "it is in no format that Proofsheet knows";
    diagnostics_report(loader->diagnostics, input->source->name,
                       is_harmless ? RULE_PASSED_OVER : RULE_FILE_UNREAD,
                       "not read, because %s; --exclude leaves it out in silence", reason);
}

/*
 * A maintainer's own files lie beside the reports. A list of objects among those is taken for
 * results only if an option says how to read it, or if its folder has nothing else.
 */
static Sources pass_over_strangers(BatchContext *context)
{
    const Loader *loader = context->loader;
    const ReadOptions *options = context->options;
    GHashTable *with_reports = arena_table(context->scratch);
    LIST_EACH (input, context->inputs) {
        if (input->origin.folder && input->format && input->format->read &&
            !is_records(input->format) && !is_task_list(input)) {
            g_hash_table_add(with_reports, (char *)input->origin.folder);
        }
    }
    const bool are_asked = options->from || options->records || names_columns(options);
    Sources strangers = {0};
    size_t kept = 0;
    LIST_EACH (input, context->inputs) {
        const char *folder = input->origin.folder;
        if (input->format && !(is_records(input->format) && folder && !are_asked &&
                               g_hash_table_contains(with_reports, folder))) {
            context->inputs.items[kept++] = *input;
            continue;
        }
        report_stranger(loader, options, input);
        LIST_PUSH(loader->arena, strangers, input->source);
        if (kept == 0 && input + 1 == context->inputs.items + context->inputs.count &&
            diagnostics_errors(loader->diagnostics) == 0) {
            complain(loader, input, RULE_UNKNOWN_FORMAT,
                     formats_advise(input->arena, input->source, first_document(input)));
        }
        arena_drop(input->arena);
    }
    context->inputs.count = kept;
    return strangers;
}

static void warn_of_copies(const BatchContext *context)
{
    Arena *scratch = context->scratch;
    GHashTable *values =
        arena_adopt(scratch, value_table_new(), (GDestroyNotify)g_hash_table_unref);
    GHashTable *digests = arena_table(scratch);
    for (size_t i = 0; context->inputs.count > 1 && i < context->inputs.count; i++) {
        const Input *input = &context->inputs.items[i];
        const bool is_json = input->documents.count == 1 && !input->format->is_streamed;
        GHashTable *originals = is_json ? values : digests;
        gpointer key = is_json ? (gpointer)first_document(input)->root
                               : (gpointer)digest_of(scratch, input->source->text);
        const Source *original = g_hash_table_lookup(originals, key);
        if (original && !input->origin.is_run) {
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
        {options->records && !used->records, "records"},
        {options->task && !used->columns, "task"},
        {options->status && !used->columns, "status"},
        {options->values.count > 0 && !used->columns, "value"},
        {options->missing.count > 0 && !used->columns && !used->missing, "missing"},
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
    if (options->pattern && !used->pattern) {
        diagnostics_report(context->loader->diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--pattern has no effect on files that are named as JSON, XML or "
                           "tables, unless --from pattern is given too");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].is_unused) {
            diagnostics_report(context->loader->diagnostics, NULL, RULE_OPTION_UNUSED,
                               "--%s has no effect here; it is for a table%s", flags[i].flag,
                               text_equal(flags[i].flag, "records") ? " in JSON or YAML"
                               : used->columns
                                   ? " with one column of values, which --value can choose"
                                   : "");
        }
    }
}

LoadedInputs read_reports(Loader *loader, const Batch *batch, const ReadOptions *options)
{
    Arena *scratch = arena_new();
    BatchContext context = {loader, scratch, options, .task_names = names_new(scratch),
                            .interned = arena_table(scratch)};
    for (size_t i = 0; i < batch->sources.count; i++) {
        Input input = {arena_new(), pattern_claim(loader->arena, batch->sources.items[i], options),
                       .origin = i < batch->origins.count ? batch->origins.items[i] : (Origin){0}};
        if (admit(loader, &input, options)) {
            LIST_PUSH(scratch, context.inputs, input);
        } else {
            arena_drop(input.arena);
        }
    }
    const Sources passed_over = pass_over_strangers(&context);
    warn_of_copies(&context);
    /* It comes first, because run reports are checked against it. */
    find_task_list(&context, batch->tasks);
    LoadedInputs loaded = {.task_list = context.task_list, .passed_over = passed_over};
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
