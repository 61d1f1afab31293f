#include "readers/loader.h"

#include "base/files.h"
#include "readers/fingerprint.h"
#include "readers/reader.h"
#include "validate/schema.h"

const char *const report_suffixes[] = {".json", NULL};

struct Loader {
    Arena *arena;
    Diagnostics *diagnostics;
    size_t max_input;
    GHashTable *schemas; /* by format */
};

/* A document of a known format that has passed its schema. */
typedef struct {
    const Document *document;
    const Reader *reader;
} Input;

typedef LIST(Input) Inputs;

Loader *loader_new(Arena *arena, size_t max_input, Diagnostics *diagnostics)
{
    Loader *loader = ARENA_NEW(arena, Loader);
    *loader = (Loader){arena, diagnostics, max_input, arena_table(arena)};
    return loader;
}

static const Schema *schema_for(Loader *loader, const Reader *reader)
{
    const Schema *schema = g_hash_table_lookup(loader->schemas, reader->format);
    if (!schema) {
        schema = schema_builtin(loader->arena, reader->format, loader->diagnostics);
        g_hash_table_insert(loader->schemas, (char *)reader->format, (Schema *)schema);
    }
    return schema;
}

static bool admit(Loader *loader, const Source *source, Input *input)
{
    input->document = document_parse(loader->arena, source, loader->diagnostics);
    input->reader = input->document ? reader_recognise(loader->arena, input->document) : NULL;
    return input->reader && schema_validate(schema_for(loader, input->reader), input->document);
}

/* NULL if the arithmetic is wrong. */
static const Report *interpret(Loader *loader, const Input *input, const Report *task_list)
{
    Report *report = ARENA_NEW(loader->arena, Report);
    report->source = input->document->source;
    report->format = input->reader->format;
    report->kind = input->reader->kind;
    const size_t errors = diagnostics_errors(loader->diagnostics);
    if (input->reader->read) {
        input->reader->read(&(Reading){loader->arena, input->document, task_list, report});
    }
    return diagnostics_errors(loader->diagnostics) == errors ? report : NULL;
}

static bool is_task_list(const Input *input)
{
    return input->reader->read == read_task_list;
}

static const Input *find_lone_task_list(const Inputs *inputs)
{
    const Input *found = NULL;
    LIST_EACH (input, *inputs) {
        if (is_task_list(input) && found) {
            return NULL;
        }
        found = is_task_list(input) ? input : found;
    }
    return found;
}

static const Report *take_task_list(Loader *loader, const Source *source)
{
    Input input;
    if (!admit(loader, source, &input)) {
        return NULL;
    }
    if (!is_task_list(&input)) {
        place_report(input.document, place_root(), RULE_UNKNOWN_FORMAT,
                     "--tasks takes a task list (\"tasks/1.0\"), but this is a %s",
                     input.reader->kind);
        return NULL;
    }
    return interpret(loader, &input, NULL);
}

static void warn_of_copies(Loader *loader, const Inputs *inputs)
{
    GHashTable *originals = arena_table(loader->arena);
    for (size_t i = 0; inputs->count > 1 && i < inputs->count; i++) {
        const Document *document = inputs->items[i].document;
        const char *key = fingerprint(loader->arena, document->root);
        const Source *original = g_hash_table_lookup(originals, key);
        if (original) {
            place_report(document, place_root(), RULE_DUPLICATE_REPORT,
                         "this is the same report as %s, under another name", original->name);
        } else {
            g_hash_table_insert(originals, (char *)key, (Source *)document->source);
        }
    }
}

const Dataset *loader_take(Loader *loader, const Batch *batch, const ReadOptions *options)
{
    (void)options;
    const Source *tasks = batch->tasks;
    Inputs inputs = {0};
    LIST_EACH (source, batch->sources) {
        Input input;
        if (admit(loader, *source, &input)) {
            LIST_PUSH(loader->arena, inputs, input);
        }
    }

    Dataset *dataset = ARENA_NEW(loader->arena, Dataset);
    const Input *lone = tasks ? NULL : find_lone_task_list(&inputs);
    if (tasks) {
        dataset->task_list = take_task_list(loader, tasks);
    } else if (lone) {
        dataset->task_list = interpret(loader, lone, NULL);
    }
    LIST_EACH (input, inputs) {
        const Report *report =
            input == lone ? dataset->task_list : interpret(loader, input, dataset->task_list);
        if (report) {
            LIST_PUSH(loader->arena, dataset->reports, report);
        }
    }
    warn_of_copies(loader, &inputs);
    return dataset;
}

Batch loader_fetch(Loader *loader, const Strings *inputs, const ReadOptions *options)
{
    Arena *arena = loader->arena;
    const Strings paths = files_expand(arena, inputs, report_suffixes, loader->diagnostics);
    Batch batch = {0};
    LIST_EACH (path, paths) {
        const Source *source = source_read(arena, *path, loader->max_input, loader->diagnostics);
        if (source) {
            LIST_PUSH(arena, batch.sources, source);
        }
    }
    if (paths.count == 0 && inputs->count > 0) {
        diagnostics_report(loader->diagnostics, inputs->items[0], RULE_NO_INPUT,
                           "there is no report in this folder");
    }
    if (options->tasks) {
        batch.tasks = source_read(arena, options->tasks, loader->max_input, loader->diagnostics);
    }
    return batch;
}
