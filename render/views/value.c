#include "views/value.h"

#include "views/choices.h"

/* A list of values, and the reports that it is made from. */
typedef struct {
    const View *view; /* whose figure has them */
    bool (*takes)(const Report *report, const ViewOptions *options);
    void (*list)(ValueList *values, const Figure *figure);
    bool is_rival; /* of the source before it: a value that both have is ambiguous */
} ValueSource;

static bool is_scored(const Report *report, const ViewOptions *options)
{
    const Suitability suitability = live_view.accepts(report, options);
    return suitability >= (report_has(report, run_is_judged) ? SUITS_IF_ASKED : SUITS_WELL);
}

static bool is_ranked(const Report *report, const ViewOptions *options)
{
    return leaderboard_view.accepts(report, options) == SUITS_WELL;
}

static bool is_of_numbers(const Report *report, const ViewOptions *options G_GNUC_UNUSED)
{
    return report_has(report, run_suits_grid) && !report_has(report, run_is_judged) &&
           report->votes.kind != VOTES_PAIRED;
}

static bool is_timed(const Report *report, const ViewOptions *options)
{
    return perf_view.accepts(report, options) >=
               (options->selection.baseline ? SUITS_IF_ASKED : SUITS_WELL) ||
           (options->selection.baseline && is_of_numbers(report, options));
}

static bool is_compared(const Report *report, const ViewOptions *options)
{
    return compare_view.accepts(report, options) != SUITS_NOT;
}

/* The first that has the value gives it. */
static const ValueSource sources[] = {
    {&live_view, is_scored, values_of_scores, .is_rival = false},
    {&leaderboard_view, is_ranked, values_of_ranking, .is_rival = true},
    {&matrix_view, is_of_numbers, values_of_numbers, .is_rival = false},
    {&perf_view, is_timed, values_of_timings, .is_rival = false},
    {&compare_view, is_compared, values_of_comparison, .is_rival = false},
};

/* False, with a diagnostic, if the source has reports but cannot list them. */
static bool list_values(ValueList *values, const ValueSource *source, const ViewInput *input)
{
    Dataset *own = ARENA_NEW(values->context->arena, Dataset);
    own->task_list = input->dataset->task_list;
    const bool applies = input_is_compared(input) == (source->view == &compare_view);
    LIST_EACH (report, input->dataset->reports) {
        if (applies && (*report)->runs_by != BY_COMMIT && source->takes(*report, input->options)) {
            LIST_PUSH(values->context->arena, own->reports, *report);
        }
    }
    values->view = source->view;
    const size_t errors = diagnostics_errors(input->diagnostics);
    const Figure *figure =
        own->reports.count > 0
            ? figure_of_selected(values->context->arena, source->view,
                                 &(ViewInput){own, input->options, input->diagnostics})
            : NULL;
    if (figure) {
        source->list(values, figure);
    }
    return diagnostics_errors(input->diagnostics) == errors;
}

typedef LIST(const NamedValue *) Matches;

static bool fits(const char *wanted, const char *name)
{
    return !wanted || text_equal(wanted, name);
}

/* Where no task is named, what is of a subject as a whole comes before what is of its tasks. */
static Matches find_matches(const ValueList *values, const ValueName *wanted)
{
    Matches whole = {0};
    Matches of_tasks = {0};
    LIST_EACH (value, values->all) {
        if (fits(wanted->name, value->id.name) && fits(wanted->subject, value->id.subject) &&
            (fits(wanted->task, value->id.task) || fits(wanted->task, value->label))) {
            Matches *matches = value->id.task ? &of_tasks : &whole;
            LIST_PUSH(values->context->arena, *matches, value);
        }
    }
    return whole.count > 0 ? whole : of_tasks;
}

typedef enum {
    PART_NAME,
    PART_SUBJECT,
    PART_TASK,
    PART_COUNT,
} NamePart;

static const char *const part_keys[PART_COUNT] = {"value", "subject", "task"};

static const char *part_of(const ValueName *id, NamePart part)
{
    return part == PART_NAME ? id->name : part == PART_SUBJECT ? id->subject : id->task;
}

static void add_part(Names *names, const NamedValue *value, NamePart part)
{
    if (part_of(&value->id, part)) {
        names_add(names, part_of(&value->id, part));
    }
}

/* Blames the first part that no value fits together with those before it. */
static void report_absent(const ValueList *values, const ValueName *wanted,
                          Diagnostics *diagnostics)
{
    for (NamePart part = PART_NAME; part < PART_COUNT; part++) {
        const char *name = part_of(wanted, part);
        Names choices = names_new(values->context->arena);
        LIST_EACH (value, values->all) {
            if ((part <= PART_NAME || fits(wanted->name, value->id.name)) &&
                (part <= PART_SUBJECT || fits(wanted->subject, value->id.subject))) {
                add_part(&choices, value, part);
            }
        }
        if (name && !names_find(&choices, name, NULL)) {
            const char *advice = format_choices(values->context, name, &choices.list);
            if (part == PART_NAME) {
                diagnostics_report(diagnostics, NULL, RULE_CONFIG_FIGURE,
                                   "these inputs give no value \"%s\"%s; %s", name,
                                   text_equal(name, "ratio") || text_equal(name, "speedup")
                                       ? " without a \"baseline\" or \"compare\": true"
                                       : "",
                                   advice);
            } else {
                diagnostics_report(diagnostics, NULL, RULE_CONFIG_FIGURE,
                                   "no %s \"%s\" has the value \"%s\"; %s", part_keys[part], name,
                                   wanted->name, advice);
            }
            return;
        }
    }
}

static void report_ambiguous(const TextContext *context, const Matches *matches,
                             Diagnostics *diagnostics)
{
    const char *name = matches->items[0]->id.name;
    for (NamePart part = PART_SUBJECT; part < PART_COUNT; part++) {
        Names choices = names_new(context->arena);
        LIST_EACH (match, *matches) {
            add_part(&choices, *match, part);
        }
        if (choices.list.count > 1) {
            diagnostics_report(diagnostics, NULL, RULE_CONFIG_FIGURE,
                               "several have the value \"%s\", so name a \"%s\"; %s", name,
                               part_keys[part], format_choices(context, NULL, &choices.list));
            return;
        }
    }
    diagnostics_report(diagnostics, NULL, RULE_CONFIG_FIGURE,
                       "the inputs give the value \"%s\" %zu times; name fewer of them, a "
                       "\"subject\" or one \"metric\"",
                       name, matches->count);
}

static void warn_unused(const ViewInput *input, const View *view)
{
    const Selection *selection = &input->options->selection;
    const struct {
        const char *option;
        Takes group;
        bool is_given;
    } options[] = {
        {"aggregate", TAKES_AGGREGATE, selection->aggregate != 0},
        {"pass-at", TAKES_ATTEMPTS, selection->pass_at > 0},
        {"baseline", TAKES_TIMINGS, selection->baseline != NULL},
        {"series", TAKES_TIMINGS, selection->series != NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        view_warn_unused(input->diagnostics,
                         options[i].is_given && !(view->options & options[i].group),
                         options[i].option, "this value does not depend on it");
    }
    warn_of_unused_criteria(input);
}

const char *value_find(const TextContext *context, const ViewInput *input, const ValueName *wanted)
{
    ValueList values = {context, wanted->subject, .diagnostics = input->diagnostics};
    Matches matches = {0};
    for (const ValueSource *source = sources;
         source < sources + G_N_ELEMENTS(sources) && (matches.count == 0 || source->is_rival);
         source++) {
        if (!list_values(&values, source, input)) {
            return NULL;
        }
        matches = find_matches(&values, wanted);
    }
    if (matches.count == 0) {
        report_absent(&values, wanted, input->diagnostics);
    } else if (matches.count > 1) {
        report_ambiguous(context, &matches, input->diagnostics);
    } else {
        warn_unused(input, matches.items[0]->view);
    }
    return matches.count == 1 ? matches.items[0]->text : NULL;
}

bool value_is_other_metric(const Dataset *dataset, const char *name)
{
    bool is_other = false;
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        const Metric *first = report->ranked.count > 0 ? report->ranked.items[0] : NULL;
        LIST_EACH (metric, report->metrics) {
            is_other |= *metric != first && text_equal((*metric)->id, name) && !report->boundary &&
                        !report_has(report, run_is_judged);
        }
    }
    return is_other;
}
