#include "load/report_texts.h"

static void visit_texts(TextVisitor *visitor, TextRole role, const char **const *texts)
{
    for (; *texts; texts++) {
        if (**texts) {
            visitor->visit(visitor, &(TextSlot){*texts, .role = role});
        }
    }
}

#define VISIT_TEXTS(visitor, role, ...)                                                            \
    visit_texts(visitor, role, (const char **const[]){__VA_ARGS__, NULL})

static void visit_facts(TextVisitor *visitor, Facts *facts, TextRole of_names)
{
    LIST_EACH (fact, *facts) {
        /* The value comes first, while the name that says what it is has not been changed. */
        if (fact->value) {
            visitor->visit(visitor, &(TextSlot){&fact->value, TEXT_PROPERTY, fact->name});
        }
        VISIT_TEXTS(visitor, of_names, &fact->name);
    }
}

static void visit_run(TextVisitor *visitor, Run *run)
{
    VISIT_TEXTS(visitor, run->is_named_after_file ? TEXT_FILE_NAME : TEXT_NAME, &run->subject);
    VISIT_TEXTS(visitor, TEXT_NAME, &run->baseline, &run->backend, &run->subfolder, &run->commit,
                &run->branch);
    VISIT_TEXTS(visitor, TEXT_PROSE, &run->edition, &run->commit_details.subject);
    VISIT_TEXTS(visitor, TEXT_NAME, &run->commit_details.repository);
    LIST_EACH (parent, run->commit_details.parents) {
        VISIT_TEXTS(visitor, TEXT_FIXED, parent);
    }
    VISIT_TEXTS(visitor, TEXT_FIXED, &run->time);
    visit_facts(visitor, &run->environment, TEXT_NAME);
    visit_facts(visitor, &run->settings, TEXT_FIXED);
    visit_facts(visitor, &run->parameters, TEXT_PROSE);
    visit_facts(visitor, &run->details, TEXT_FIXED);
    visit_facts(visitor, &run->metadata, TEXT_NAME);
    LIST_EACH (result, run->results) {
        VISIT_TEXTS(visitor, TEXT_PROSE, &result->message);
        VISIT_TEXTS(visitor, TEXT_FIXED, &result->cluster); /* it is never shown */
        LIST_EACH (artifact, result->artifacts) {
            VISIT_TEXTS(visitor, TEXT_FIXED, &artifact->filename, &artifact->sha256,
                        &artifact->secret_variable);
        }
    }
}

void report_visit_texts(Report *report, TextVisitor *visitor)
{
    VISIT_TEXTS(visitor, TEXT_FIXED, &report->date, &report->others_date, &report->excerpt);
    VISIT_TEXTS(visitor, TEXT_PROSE, &report->title, &report->method, &report->boundary,
                &report->cluster);
    LIST_EACH (each, report->metrics) {
        Metric *metric = *each;
        VISIT_TEXTS(visitor, TEXT_NAME, &metric->id, &metric->name);
        VISIT_TEXTS(visitor, unit_named(metric->unit) ? TEXT_FIXED : TEXT_NAME, &metric->unit);
    }
    LIST_EACH (each, report->tasks) {
        Task *task = *each;
        VISIT_TEXTS(visitor, TEXT_TASK_NAME, &task->name, &task->scope, &task->brief,
                    &task->category, &task->item, &task->aspect, &task->long_name);
        for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
            VISIT_TEXTS(visitor, TEXT_TASK_NAME, &task->traits[trait]);
        }
        VISIT_TEXTS(visitor, TEXT_PROSE, &task->description);
        VISIT_TEXTS(visitor, TEXT_FIXED, &task->place.file);
        visit_facts(visitor, &task->parameters, TEXT_NAME);
    }
    LIST_EACH (run, report->runs) {
        visit_run(visitor, *run);
    }
}
