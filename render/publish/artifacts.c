#include "publish/artifacts.h"

#include "base/aside.h"
#include "base/tree.h"
#include "publish/file_name.h"

#include <string.h>

enum {
    HASH_FOLDER_DIGITS = 12
};

/* The files under the folder that have one name. */
typedef struct {
    Strings paths;
    GHashTable *by_hash; /* NULL until they had to be told apart */
} Namesakes;

static void mention_all(Arena *arena, const Run *run, Mentions *mentions)
{
    LIST_EACH (result, run->results) {
        LIST_EACH (artifact, result->artifacts) {
            const char *sha256 = artifact->missing || !artifact->sha256
                                     ? NULL
                                     : arena_take(arena, g_ascii_strdown(artifact->sha256, -1));
            LIST_PUSH(arena, *mentions, (Mention){artifact, run, result->task, .sha256 = sha256});
        }
    }
}

static const char *identify(Arena *arena, const Mention *mention)
{
    return arena_printf(arena, "%s/%s", mention->sha256,
                        file_name_last(mention->artifact->filename));
}

Mentions artifacts_list(Arena *arena, const Dataset *dataset)
{
    Mentions mentions = {0};
    const Runs runs = dataset_runs(arena, dataset);
    LIST_EACH (run, runs) {
        mention_all(arena, *run, &mentions);
    }
    Names files = names_new(arena);
    Strings names = {0};
    Strings folders = {0};
    LIST_EACH (mention, mentions) {
        if (mention->sha256 && names_add(&files, identify(arena, mention)) == names.count) {
            LIST_PUSH(arena, names, file_name_last(mention->artifact->filename));
            LIST_PUSH(arena, folders, arena_strndup(arena, mention->sha256, HASH_FOLDER_DIGITS));
        }
    }
    const Strings paths = file_names_part(arena, &names, &folders);
    LIST_EACH (mention, mentions) {
        size_t number = 0;
        if (mention->sha256 && names_find(&files, identify(arena, mention), &number)) {
            mention->path = tree_join(arena, "artifacts", paths.items[number]);
        }
    }
    return mentions;
}

bool artifact_check(const Mention *mention, const char *name, Sum sum, Diagnostics *diagnostics)
{
    const Measure size = mention->artifact->size;
    if (!text_equal(sum.sha256, mention->sha256)) {
        diagnostics_report(diagnostics, name, RULE_ARTIFACT_CHANGED,
                           "its SHA-256 is %s, but task \"%s\" in %s states %s", sum.sha256,
                           mention->task, mention->run->file, mention->sha256);
        return false;
    }
    if (size.present && size.value != (double)sum.size) {
        diagnostics_report(diagnostics, name, RULE_ARTIFACT_CHANGED,
                           "it has %zu bytes, but task \"%s\" in %s states %.0f", sum.size,
                           mention->task, mention->run->file, size.value);
        return false;
    }
    return true;
}

/* NULL unless it is a plain file within the folder, or a link to one. */
static const char *locate(const Depot *depot, const Leaf *leaf)
{
    const char *path = tree_join(depot->arena, depot->folder, leaf->path);
    if (leaf->kind == LEAF_LINK && tree_holds(depot->arena, depot->folder, path) &&
        g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return tree_resolve(depot->arena, path);
    }
    return leaf->kind == LEAF_FILE && !aside_is_unfinished(leaf->path) ? path : NULL;
}

static GHashTable *index_by_name(const Depot *depot, const Leaves *leaves)
{
    Arena *arena = depot->arena;
    GHashTable *index = arena_table(arena);
    LIST_EACH (leaf, *leaves) {
        const char *path = locate(depot, leaf);
        const char *name = sanitize_text(depot->sanitizer, file_name_last(leaf->path));
        Namesakes *namesakes = g_hash_table_lookup(index, name);
        if (path && !namesakes) {
            namesakes = ARENA_NEW(arena, Namesakes);
            g_hash_table_insert(index, (char *)name, namesakes);
        }
        if (path) {
            LIST_PUSH(arena, namesakes->paths, path);
        }
    }
    return index;
}

static void hash_each(const Depot *depot, Namesakes *namesakes)
{
    namesakes->by_hash = arena_table(depot->arena);
    LIST_EACH (path, namesakes->paths) {
        Sum sum;
        const int error = sum_of_file(depot->arena, *path, &sum);
        if (error) {
            diagnostics_report(depot->diagnostics, *path, RULE_CANNOT_READ,
                               "cannot read the file: %s", strerror(error));
        } else {
            g_hash_table_insert(namesakes->by_hash, (char *)sum.sha256, (char *)*path);
        }
    }
}

/* A file that has no namesake is taken on trust here, so that it is read only once. */
static const char *choose(const Depot *depot, Namesakes *namesakes, const Mention *mention)
{
    const char *name = mention->artifact->filename;
    if (!namesakes) {
        diagnostics_report(depot->diagnostics, depot->folder, RULE_ARTIFACT_ABSENT,
                           "no file here is called %s, which task \"%s\" in %s lists", name,
                           mention->task, mention->run->file);
        return NULL;
    }
    if (namesakes->paths.count == 1) {
        return namesakes->paths.items[0];
    }
    if (!namesakes->by_hash) {
        hash_each(depot, namesakes);
    }
    const char *path = g_hash_table_lookup(namesakes->by_hash, mention->sha256);
    if (!path) {
        diagnostics_report(depot->diagnostics, depot->folder, RULE_ARTIFACT_CHANGED,
                           "%zu files here are called %s, but none has the SHA-256 that task "
                           "\"%s\" in %s states, %s",
                           namesakes->paths.count, name, mention->task, mention->run->file,
                           mention->sha256);
    }
    return path;
}

Finds artifacts_find(const Depot *depot, const Mentions *mentions)
{
    Finds finds = {0};
    Leaves leaves;
    if (!tree_list(depot->arena, depot->folder, &leaves, depot->diagnostics)) {
        return finds;
    }
    GHashTable *index = index_by_name(depot, &leaves);
    LIST_EACH (mention, *mentions) {
        depot->progress("Finding artifacts", (size_t)(mention - mentions->items), mentions->count);
        const char *name = file_name_last(mention->artifact->filename);
        const char *source =
            mention->path ? choose(depot, g_hash_table_lookup(index, name), mention) : NULL;
        if (source) {
            LIST_PUSH(depot->arena, finds, (Find){mention, source});
        }
    }
    return finds;
}

bool artifacts_copy(const Depot *depot, const Finds *finds, Stage *stage, Members *members)
{
    GHashTable *copies = arena_table(depot->arena);
    bool all_match = true;
    LIST_EACH (find, *finds) {
        depot->progress("Copying artifacts", (size_t)(find - finds->items), finds->count);
        const char *path = find->mention->path;
        Sum *sum = g_hash_table_lookup(copies, path);
        if (!sum) {
            sum = ARENA_NEW(depot->arena, Sum);
            if (!stage_copy(stage, path, find->source, sum)) {
                return false;
            }
            g_hash_table_insert(copies, (char *)path, sum);
            LIST_PUSH(depot->arena, *members, (Member){path, ROLE_ARTIFACT, *sum});
        }
        all_match &= artifact_check(find->mention, find->source, *sum, depot->diagnostics);
    }
    return all_match;
}
