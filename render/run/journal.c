#include "run/journal.h"

#include "base/atomic_write.h"
#include "base/dir_walk.h"
#include "base/files.h"
#include "base/names.h"
#include "base/path.h"
#include "base/platform.h"
#include "run/json_values.h"
#include "run/report_files.h"
#include "validate/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL_NAME ".journal.jsonl"

struct Journal {
    Arena *arena;
    JournalRequest request;
    Diagnostics *diagnostics;
    const char *path;
    int descriptor;
    json_t **entries; /* task by task, and subject by subject within each */
};

static json_t **slot_of(const Journal *journal, const SuiteTask *task, const SuiteSubject *subject)
{
    const SuiteFile *suite = journal->request.suite;
    const size_t row = (size_t)(task - suite->tasks.items);
    return journal->entries + row * suite->subjects.count + (subject - suite->subjects.items);
}

static const char *commit_of(const Journal *journal, const SuiteSubject *subject)
{
    return journal->request.checkouts[subject - journal->request.suite->subjects.items].commit;
}

json_t *journal_entry(const Journal *journal, const SuiteTask *task, const SuiteSubject *subject)
{
    return *slot_of(journal, task, subject);
}

Status journal_entry_status(const json_t *entry)
{
    Status status = STATUS_NOT_RUN;
    status_parse(json_member_text(json_object_get(entry, "result"), "status"), &status);
    return status;
}

Strings journal_file_names(Arena *arena, const SuiteFile *suite)
{
    Strings names = {0};
    LIST_PUSH(arena, names, SUITE_TASKS_FILE);
    LIST_PUSH(arena, names, SUITE_TIMINGS_FILE);
    LIST_EACH (subject, suite->subjects) {
        const char *comparison = suite_ab_name(arena, suite, subject);
        LIST_PUSH(arena, names, suite_report_name(arena, subject));
        if (comparison) {
            LIST_PUSH(arena, names, comparison);
        }
    }
    return names;
}

static bool succeeds(const Journal *journal, int error)
{
    if (error) {
        diagnostics_report(journal->diagnostics, journal->path, RULE_CANNOT_WRITE,
                           "cannot write the file: %s", g_strerror(error));
    }
    return !error;
}

static bool refuse(const Journal *journal, Rule rule, const char *message)
{
    diagnostics_report(journal->diagnostics, journal->request.folder, rule, "%s", message);
    return false;
}

static bool append(const Journal *journal, const json_t *value)
{
    Arena *scratch = arena_new();
    const char *line = arena_printf(scratch, "%s\n", json_shown(scratch, value));
    const int error = write_all(journal->descriptor, bytes_of_text(line));
    arena_drop(scratch);
    return succeeds(journal, error);
}

bool journal_add(Journal *journal, const SuiteTask *task, const SuiteSubject *subject,
                 json_t *entry)
{
    json_object_set_new(entry, "subject", json_string(subject->name));
    json_object_set_new(entry, "git_sha", json_of_text(commit_of(journal, subject)));
    *slot_of(journal, task, subject) = document_adopt(journal->arena, entry);
    return append(journal, entry);
}

static void release_journal(Journal *journal)
{
    close(journal->descriptor);
}

static bool claim(Journal *journal)
{
    if (g_mkdir_with_parents(journal->request.folder, 0777) != 0) {
        return succeeds(journal, errno);
    }
    journal->descriptor = open(journal->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (journal->descriptor < 0) {
        return succeeds(journal, errno);
    }
    arena_adopt(journal->arena, journal, (GDestroyNotify)release_journal);
    return platform_lock(journal->descriptor, LOCK_ALONE, LOCK_TIMEOUT_BRIEF) ||
           errno != EWOULDBLOCK || refuse(journal, RULE_RUN_FOLDER, "another run is at work here");
}

/* The whole lines: a kill can tear the last. For a fresh run, only the first line matters. */
static Documents read_lines(const Journal *journal, size_t *size, Diagnostics *diagnostics)
{
    Arena *arena = journal->arena;
    Bytes content;
    if (!files_read(arena, journal->path, G_MAXSSIZE, &content, diagnostics)) {
        return (Documents){0};
    }
    const char *end = (journal->request.resumes ? strrchr : strchr)(content.data, '\n');
    *size = end ? (size_t)(end + 1 - content.data) : 0;
    const Bytes whole = {arena_strndup(arena, content.data, *size), *size};
    const Source *source = source_decode(arena, journal->path, whole, diagnostics);
    const Documents lines =
        source ? document_parse_lines(arena, source, diagnostics) : (Documents){0};
    const Schema *schema = schema_builtin(arena, "journal", diagnostics);
    LIST_EACH (line, lines) {
        if (!schema_validate(schema, *line)) {
            return (Documents){0};
        }
    }
    return lines;
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* `ours` are the files of the run before, if there was one. */
static bool check_nothing_is_lost(const Journal *journal, Strings names, const Strings *ours)
{
    Arena *arena = journal->arena;
    if (ours->count == 0) {
        LIST_PUSH(arena, names, JOURNAL_ARTIFACTS);
    }
    LIST_EACH (name, names) {
        if (!strings_contain(ours, *name) &&
            exists(path_join(arena, journal->request.folder, *name))) {
            return refuse(journal, RULE_RUN_FOLDER,
                          arena_printf(arena,
                                       "%s is here already, and is not from an earlier run; "
                                       "remove it, or choose another folder",
                                       *name));
        }
    }
    return true;
}

static bool start_afresh(Journal *journal)
{
    Arena *arena = journal->arena;
    const JournalRequest *request = &journal->request;
    size_t size = 0;
    const Documents lines = read_lines(journal, &size, diagnostics_new(arena));
    const Strings ours =
        json_strings_in(arena, lines.count ? json_object_get(lines.items[0]->root, "files") : NULL);
    const Strings names = journal_file_names(arena, request->suite);
    if (!check_nothing_is_lost(journal, names, &ours)) {
        if (size == 0) {
            unlink(journal->path);
        }
        return false;
    }
    LIST_EACH (name, ours) {
        unlink(path_join(arena, request->folder, *name));
    }
    const char *artifacts = path_join(arena, request->folder, JOURNAL_ARTIFACTS);
    dir_remove(artifacts);
    const json_t *header = document_adopt(
        arena, json_pack("{ss ss so so}", "schema_version", "journal/1.0", "suite_sha256",
                         request->suite->file->sha256, "environment", report_environment(arena),
                         "files", json_of_strings(&names)));
    return succeeds(journal, ftruncate(journal->descriptor, 0) == 0 ? 0 : errno) &&
           append(journal, header) && succeeds(journal, mkdir(artifacts, 0777) == 0 ? 0 : errno);
}

static bool take_entry(Journal *journal, const Names *ids, const Document *line)
{
    const SuiteFile *suite = journal->request.suite;
    const char *complaint = NULL;
    const SuiteSubject *subject =
        suite_find_subject(suite, json_member_text(line->root, "subject"), &complaint);
    const char *id = json_member_text(json_object_get(line->root, "result"), "task_id");
    size_t task = 0;
    if (!subject || !id || !names_find(ids, id, &task)) {
        location_report(line, location_root(), RULE_RUN_CHANGED,
                        "this is no result of the suite; start again without --resume");
        return false;
    }
    const char *before = json_member_text(line->root, "git_sha");
    const char *now = commit_of(journal, subject);
    if (text_equal(before, now)) {
        *slot_of(journal, &suite->tasks.items[task], subject) = line->root;
    } else if (status_is_attempted(journal_entry_status(line->root)) && before) {
        return refuse(journal, RULE_RUN_CHANGED,
                      arena_printf(journal->arena,
                                   "%s was run at %.12s, but %s is %.12s now; start again "
                                   "without --resume",
                                   subject->name, before, subject->git.ref, now ? now : "gone"));
    }
    return true;
}

static bool resume(Journal *journal)
{
    Arena *arena = journal->arena;
    const SuiteFile *suite = journal->request.suite;
    size_t size = 0;
    const Documents lines = read_lines(journal, &size, journal->diagnostics);
    if (lines.count == 0) {
        return false;
    }
    const json_t *header = lines.items[0]->root;
    if (!text_equal(json_member_text(header, "suite_sha256"), suite->file->sha256)) {
        return refuse(journal, RULE_RUN_CHANGED,
                      "the suite has changed since this run began; start again without --resume");
    }
    if (!json_equal(json_object_get(header, "environment"),
                    document_adopt(arena, report_environment(arena)))) {
        diagnostics_report(
            journal->diagnostics, journal->request.folder, RULE_UNLIKE_ENVIRONMENTS,
            "this run began on another kind of machine; its reports will name only this one");
    }
    Names ids = names_new(arena);
    LIST_EACH (task, suite->tasks) {
        names_add(&ids, task->id);
    }
    for (size_t i = 1; i < lines.count; i++) {
        if (!take_entry(journal, &ids, lines.items[i])) {
            return false;
        }
    }
    return succeeds(journal, ftruncate(journal->descriptor, (off_t)size) == 0 ? 0 : errno);
}

Journal *journal_open(Arena *arena, const JournalRequest *request, Diagnostics *diagnostics)
{
    const SuiteFile *suite = request->suite;
    Journal *journal = ARENA_NEW(arena, Journal);
    *journal = (Journal){
        .arena = arena,
        .request = *request,
        .diagnostics = diagnostics,
        .path = path_join(arena, request->folder, JOURNAL_NAME),
        .entries = ARENA_ARRAY(arena, json_t *, suite->tasks.count * suite->subjects.count),
    };
    if (request->resumes && !exists(journal->path)) {
        refuse(journal, RULE_RUN_FOLDER, "there is no run to resume here");
        return NULL;
    }
    return claim(journal) && (request->resumes ? resume : start_afresh)(journal) ? journal : NULL;
}
