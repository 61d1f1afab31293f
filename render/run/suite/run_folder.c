#include "run/suite/run_folder.h"

#include "base/files.h"
#include "base/path.h"
#include "run/json_values.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

RunFolder run_folder_at(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    return (RunFolder){arena, path, path_join(arena, path, "artifacts"), diagnostics};
}

Strings run_folder_report_names(Arena *arena, const SuiteFile *suite)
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

static bool is_plain_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

/* Each report states its suite's hash, but for the task list that a journal/1.0 goes with. */
Strings run_folder_own_reports(const RunFolder *folder, const json_t *header)
{
    const Strings names = json_strings_in(folder->arena, json_object_get(header, "files"));
    const bool is_first_version =
        text_equal(json_member_text(header, "schema_version"), "journal/1.0");
    Strings own = {0};
    LIST_EACH (name, names) {
        const char *sign = is_first_version && text_equal(*name, SUITE_TASKS_FILE)
                               ? "\"tasks/1.0\""
                               : json_member_text(header, "suite_sha256");
        const char *path = path_join(folder->arena, folder->path, *name);
        Arena *scratch = arena_new();
        if (is_plain_file(path) && strstr(files_read_if_plain(scratch, path).data, sign)) {
            LIST_PUSH(folder->arena, own, *name);
        }
        arena_drop(scratch);
    }
    return own;
}

static bool refuse(const RunFolder *folder, const char *path)
{
    diagnostics_report(
        folder->diagnostics, folder->path, RULE_RUN_FOLDER,
        "%s is here already, and is not as an earlier run left it; move it, or choose "
        "another folder",
        path_relative(folder->arena, folder->path, path));
    return false;
}

bool run_folder_check_reports(const RunFolder *folder, const SuiteFile *suite, const Strings *own)
{
    const Strings names = run_folder_report_names(folder->arena, suite);
    LIST_EACH (name, names) {
        const char *path = path_join(folder->arena, folder->path, *name);
        if (!strings_contain(own, *name) && files_exist(path)) {
            return refuse(folder, path);
        }
    }
    return !files_exist(folder->artifacts) || g_file_test(folder->artifacts, G_FILE_TEST_IS_DIR) ||
           refuse(folder, folder->artifacts);
}

const char *run_folder_place(Arena *arena, const SuiteTask *task, const SuiteSubject *subject)
{
    return path_join(arena, subject->file_stem, task->file_stem);
}

typedef struct {
    const char *path;
    const char *sha256;
} KeptArtifact;

typedef LIST(KeptArtifact) KeptArtifacts;

/* A journal is a file like any other, so a path in it may lead out of the folder. */
static KeptArtifacts list_kept(const RunFolder *folder, const json_t *kept)
{
    KeptArtifacts artifacts = {0};
    const char *name;
    const json_t *hash;
    json_object_foreach ((json_t *)kept, name, hash) {
        const char *path = path_join(folder->arena, folder->artifacts, name);
        if (*name != '.' && *name != '/' && !strstr(name, "/.")) {
            LIST_PUSH(folder->arena, artifacts, (KeptArtifact){path, json_string_value(hash)});
        }
    }
    return artifacts;
}

static bool is_intact(const RunFolder *folder, const KeptArtifact *artifact)
{
    FileHash hash;
    return is_plain_file(artifact->path) &&
           file_hash_read(folder->arena, artifact->path, &hash) == 0 &&
           text_equal(hash.sha256, artifact->sha256);
}

bool run_folder_has_artifacts(const RunFolder *folder, const json_t *kept)
{
    const KeptArtifacts artifacts = list_kept(folder, kept);
    LIST_EACH (artifact, artifacts) {
        if (!files_exist(artifact->path)) {
            return false;
        }
    }
    return true;
}

bool run_folder_check_artifacts(const RunFolder *folder, const json_t *kept)
{
    const KeptArtifacts artifacts = list_kept(folder, kept);
    LIST_EACH (artifact, artifacts) {
        if (files_exist(artifact->path) && !is_intact(folder, artifact)) {
            return refuse(folder, artifact->path);
        }
    }
    return true;
}

void run_folder_remove_artifacts(const RunFolder *folder, const json_t *kept)
{
    const KeptArtifacts artifacts = list_kept(folder, kept);
    LIST_EACH (artifact, artifacts) {
        if (!is_intact(folder, artifact) || unlink(artifact->path) != 0) {
            continue;
        }
        const char *parent = path_parent(folder->arena, artifact->path);
        while (!files_are_same(parent, folder->artifacts) && rmdir(parent) == 0) {
            parent = path_parent(folder->arena, parent);
        }
    }
}

bool run_folder_add_artifacts(const RunFolder *folder, const char *place, const KeptFiles *copies)
{
    Arena *arena = folder->arena;
    LIST_EACH (file, copies->list) {
        if (!file->path) {
            continue;
        }
        const char *target =
            path_join(arena, path_join(arena, folder->artifacts, place), file->path);
        if (g_mkdir_with_parents(path_parent(arena, target), 0777) != 0 ||
            rename(path_join(arena, copies->folder, file->path), target) != 0) {
            diagnostics_report(folder->diagnostics, target, RULE_CANNOT_WRITE,
                               "cannot write the file: %s", g_strerror(errno));
            return false;
        }
    }
    return true;
}
