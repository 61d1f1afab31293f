#include "load/load.h"

#include "load/safe_names.h"

Intake intake_new(Arena *arena, size_t max_input, Diagnostics *diagnostics)
{
    return (Intake){arena, diagnostics, max_input,
                    .loader = loader_new(arena, max_input, diagnostics)};
}

static const Source *clean_copy(const Intake *intake, const Sanitizer *sanitizer,
                                const Source *source, bool *changed)
{
    const Bytes clean = sanitize_source(sanitizer, source);
    if (bytes_equal(clean, source->raw)) {
        return source;
    }
    *changed = true;
    return source_decode(intake->arena, source->name, clean, intake->diagnostics);
}

/* A column's heading may have been a path. */
static ReadOptions clean_options(Arena *arena, const Sanitizer *sanitizer, const ReadOptions *given)
{
    ReadOptions options = *given;
    const char **texts[] = {&options.metric, &options.name, &options.value, &options.low,
                            &options.high};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = *texts[i] ? sanitize_text(sanitizer, *texts[i]) : NULL;
    }
    LIST_CLEAR(options.missing);
    LIST_EACH (token, given->missing) {
        LIST_PUSH(arena, options.missing, sanitize_text(sanitizer, *token));
    }
    return options;
}

/* Its warnings were given the first time. An error would be the sanitizer's fault, but is told. */
static const Dataset *read_again(const Intake *intake, const Batch *batch,
                                 const ReadOptions *options)
{
    Diagnostics *again = diagnostics_new(intake->arena);
    const Dataset *dataset =
        loader_take(loader_new(intake->arena, intake->max_input, again), batch, options);
    LIST_EACH (diagnostic, again->kept) {
        if (rule_severity(diagnostic->rule) >= SEVERITY_ERROR) {
            Diagnostic told = *diagnostic;
            told.message = arena_printf(intake->arena, "once sanitized: %s", told.message);
            diagnostics_add(intake->diagnostics, &told);
        }
    }
    return dataset;
}

static void sanitize(const Intake *intake, const ReadOptions *options, Haul *haul)
{
    const Batch *originals = &haul->originals;
    Sources all = {0};
    LIST_EACH (source, originals->sources) {
        LIST_PUSH(intake->arena, all, *source);
    }
    if (originals->tasks) {
        LIST_PUSH(intake->arena, all, originals->tasks);
    }
    haul->sanitizer = sanitizer_new(intake->arena, &intake->sanitize, &all, intake->diagnostics);
    if (!haul->sanitizer) {
        return;
    }
    bool changed = false;
    LIST_EACH (source, all) {
        *source = clean_copy(intake, haul->sanitizer, *source, &changed);
        if (!*source) {
            return;
        }
    }
    const SafeNames aliases = {intake->arena, haul->sanitizer, intake->base, intake->drops_folders,
                               .kept = intake->drops_folders ? &(Strings){0} : &options->labels};
    if (intake->drops_folders) {
        safe_names_rename(&aliases, &all);
    }
    haul->copies = all;
    haul->options = clean_options(intake->arena, haul->sanitizer, options);
    if (changed || intake->drops_folders) {
        Batch clean = *originals;
        clean.sources.items = all.items;
        clean.tasks = originals->tasks ? all.items[all.count - 1] : NULL;
        haul->dataset = read_again(intake, &clean, &haul->options);
    }
    haul->dataset = safe_names_apply(&aliases, haul->dataset);
}

bool intake_take(const Intake *intake, const ReadOptions *options, Haul *haul)
{
    const size_t errors = diagnostics_errors(intake->diagnostics);
    haul->dataset = loader_take(intake->loader, &haul->originals, options);
    if (diagnostics_errors(intake->diagnostics) == errors) {
        sanitize(intake, options, haul);
    }
    return diagnostics_errors(intake->diagnostics) == errors;
}

bool intake_read(const Intake *intake, const Strings *inputs, const ReadOptions *options,
                 Haul *haul)
{
    const size_t errors = diagnostics_errors(intake->diagnostics);
    haul->originals = loader_fetch(intake->loader, inputs, options);
    return intake_take(intake, options, haul) && diagnostics_errors(intake->diagnostics) == errors;
}

bool intake_select(const Dataset *dataset, Part part, const char *needs, Diagnostics *diagnostics)
{
    const bool has_any = dataset_count(dataset, part) > 0;
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        if (!has_any) {
            diagnostics_report(diagnostics, report->source->name, RULE_NO_INPUT,
                               "this is a %s, but expected %s", report->kind, needs);
        } else if (!report_has(report, part) &&
                   (report != dataset->task_list || part != PART_RUNS)) {
            diagnostics_report(diagnostics, report->source->name, RULE_PASSED_OVER,
                               "passed over this %s", report->kind);
        }
    }
    return has_any;
}
