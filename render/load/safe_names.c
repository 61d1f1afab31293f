#include "load/safe_names.h"

#include "base/file_name.h"
#include "base/files.h"
#include "base/path.h"
#include "formats/format.h"
#include "syntax/syntax.h"

#include <string.h>

enum {
    MOST_FOLDERS = 3 /* in the name that tells a file from its namesakes */
};

typedef LIST(size_t) SameNames;

/* A path's last component, which is "~" for a home folder. */
static const char *last_of(const SafeNames *aliases, const char *path)
{
    const bool is_home = text_equal(sanitize_text(aliases->sanitizer, path), "~");
    return is_home ? "~" : sanitize_text(aliases->sanitizer, file_name_last(path));
}

static const char *path_of(const SafeNames *aliases, const Source *source)
{
    static const char *const piped_names[] = {
        [SYNTAX_JSON] = "stdin.json", [SYNTAX_JSON_LINES] = "stdin.jsonl",
        [SYNTAX_XML] = "stdin.xml",   [SYNTAX_TEXT] = "stdin.txt",
        [SYNTAX_TABLE] = "stdin.csv",
    };
    return text_equal(source->name, files_display_name("-"))
               ? path_join(aliases->arena, "/piped", piped_names[format_syntax(source)])
               : path_absolute(aliases->arena, source->name);
}

/* "linux-reports", for two folders. */
static const char *name_folders(const SafeNames *aliases, const char *path, size_t count)
{
    const char *folder = path_parent(aliases->arena, path);
    const char *name = last_of(aliases, folder);
    return count == 1 ? name
                      : arena_printf(aliases->arena, "%s-%s",
                                     name_folders(aliases, folder, count - 1), name);
}

/* How many folders it takes to tell them apart. */
static size_t count_folders(const SafeNames *aliases, const Strings *paths, const SameNames *group)
{
    for (size_t count = 1; group->count > 1 && count <= MOST_FOLDERS; count++) {
        Names distinct = names_new(aliases->arena);
        LIST_EACH (member, *group) {
            names_add(&distinct, name_folders(aliases, paths->items[*member], count));
        }
        if (distinct.list.count == group->count) {
            return count;
        }
    }
    return 1;
}

void safe_names_rename(const SafeNames *aliases, Sources *sources)
{
    Arena *arena = aliases->arena;
    const size_t count = sources->count;
    Strings paths = {ARENA_ARRAY(arena, const char *, count), count, count};
    Strings names = {ARENA_ARRAY(arena, const char *, count), count, count};
    Strings folders = {ARENA_ARRAY(arena, const char *, count), count, count};
    SameNames *groups = ARENA_ARRAY(arena, SameNames, count);
    Names distinct = names_new(arena);
    for (size_t i = 0; i < count; i++) {
        paths.items[i] = path_of(aliases, sources->items[i]);
        names.items[i] = last_of(aliases, paths.items[i]);
        SameNames *group = &groups[names_add(&distinct, names.items[i])];
        LIST_PUSH(arena, *group, i);
    }
    for (const SameNames *group = groups; group < groups + distinct.list.count; group++) {
        const size_t depth = count_folders(aliases, &paths, group);
        LIST_EACH (member, *group) {
            folders.items[*member] = name_folders(aliases, paths.items[*member], depth);
        }
    }
    const Strings parted = file_names_part(arena, &names, &folders);
    for (size_t i = 0; i < count; i++) {
        Source *renamed = ARENA_NEW(arena, Source);
        *renamed = *sources->items[i];
        renamed->name = parted.items[i];
        sources->items[i] = renamed;
    }
}

static const char *public_name(const SafeNames *aliases, const char *name)
{
    return !name || strings_contain(aliases->kept, name) ? name
                                                         : sanitize_text(aliases->sanitizer, name);
}

/* Only a file's name and its folder's are ever drawn, so the rest can stay for diagnostics. */
static const char *public_file(const SafeNames *aliases, const Report *report, const char *file)
{
    const char *own = report->source->name;
    if (aliases->drops_folders && !text_equal(file, own)) {
        return strchr(own, '/') ? path_parent(aliases->arena, own)
                                : last_of(aliases, path_absolute(aliases->arena, file));
    }
    const char *path = aliases->base ? path_relative(aliases->arena, aliases->base, file) : file;
    const char *folder = path_parent(aliases->arena, path);
    const char *folder_name = last_of(aliases, folder);
    const char *name = last_of(aliases, path);
    if (text_equal(name, file_name_last(path)) && text_equal(folder_name, file_name_last(folder))) {
        return path;
    }
    return text_equal(folder, ".") ? name : path_join(aliases->arena, folder_name, name);
}

static Run public_run(const SafeNames *aliases, const Report *report, const Run *run)
{
    Run copy = *run;
    copy.name = public_name(aliases, run->name);
    copy.file = public_file(aliases, report, run->file);
    return copy;
}

static const Timing *public_timing(const SafeNames *aliases, const Report *report)
{
    Timing *timing = ARENA_NEW(aliases->arena, Timing);
    *timing = *report->timing;
    LIST_CLEAR(timing->series);
    LIST_EACH (original, report->timing->series) {
        Series series = *original;
        series.name = public_name(aliases, series.name);
        series.baseline = public_name(aliases, series.baseline);
        series.file = public_file(aliases, report, series.file);
        LIST_PUSH(aliases->arena, timing->series, series);
    }
    return timing;
}

static const Report *public_report(const SafeNames *aliases, const Report *report)
{
    Arena *arena = aliases->arena;
    Report *copy = ARENA_NEW(arena, Report);
    *copy = *report;
    LIST_CLEAR(copy->runs);
    LIST_EACH (original, report->runs) {
        Run *run = ARENA_NEW(arena, Run);
        *run = public_run(aliases, report, *original);
        LIST_PUSH(arena, copy->runs, run);
    }
    if (report->pair) {
        RunPair *pair = ARENA_NEW(arena, RunPair);
        pair->before = public_run(aliases, report, &report->pair->before);
        pair->after = public_run(aliases, report, &report->pair->after);
        copy->pair = pair;
    }
    copy->timing = report->timing ? public_timing(aliases, report) : NULL;
    return copy;
}

const Dataset *safe_names_apply(const SafeNames *aliases, const Dataset *dataset)
{
    Dataset *copy = ARENA_NEW(aliases->arena, Dataset);
    copy->task_list = dataset->task_list;
    LIST_EACH (report, dataset->reports) {
        const Report *shown = (*report)->tasks ? *report : public_report(aliases, *report);
        LIST_PUSH(aliases->arena, copy->reports, shown);
    }
    return copy;
}
