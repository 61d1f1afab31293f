#include "publish/verify.h"

#include "base/tree.h"
#include "publish/artifacts.h"
#include "publish/checksums.h"
#include "readers/loader.h"

typedef struct {
    Arena *arena;
    const Inspection *inspection;
    Diagnostics *diagnostics;
    const Holdings *holdings;
    GHashTable *held;    /* holdings, by path */
    GHashTable *faulted; /* a set of paths, since one complaint of each is enough */
    Verified verified;
} Audit;

static const char *shown(const Audit *audit, const char *path)
{
    return tree_join(audit->arena, audit->inspection->bundle, path);
}

static void fault(const Audit *audit, const char *path, Rule rule, const char *message)
{
    if (g_hash_table_add(audit->faulted, (char *)path)) {
        diagnostics_report(audit->diagnostics, shown(audit, path), rule, "%s", message);
    }
}

/* NULL, with a complaint, unless a plain file is there. */
static const Holding *expect(const Audit *audit, const char *path)
{
    const Holding *holding = g_hash_table_lookup(audit->held, path);
    if (!holding) {
        fault(audit, path, RULE_BUNDLE_MISSING, "missing: the bundle should hold this file");
    } else if (!holding->is_plain) {
        fault(audit, path, RULE_BUNDLE_CHANGED, "changed: this is a link or a device, not a file");
    }
    return holding && holding->is_plain ? holding : NULL;
}

/* The same, and its content is at hand. */
static const Holding *expect_whole(const Audit *audit, const char *path)
{
    const Holding *holding = expect(audit, path);
    if (holding && !holding->content.data) {
        fault(audit, path, RULE_FILE_TOO_LARGE,
              "the file is too large to check; --max-input raises the limit");
    }
    return holding && holding->content.data ? holding : NULL;
}

static const Source *open_source(const Audit *audit, const char *path)
{
    const Holding *holding = expect_whole(audit, path);
    return holding ? source_decode(audit->arena, shown(audit, path), holding->content,
                                   audit->diagnostics)
                   : NULL;
}

static void index_holdings(Audit *audit)
{
    LIST_EACH (holding, *audit->holdings) {
        if (!g_hash_table_insert(audit->held, (char *)holding->path, (Holding *)holding)) {
            fault(audit, holding->path, RULE_BUNDLE_EXTRA, "extra: the archive holds this twice");
        }
    }
}

static const Holding *check_hash(const Audit *audit, const Member *member, const char *list)
{
    const Holding *holding = expect(audit, member->path);
    if (holding && !text_equal(holding->sum.sha256, member->sum.sha256)) {
        fault(audit, member->path, RULE_BUNDLE_CHANGED,
              arena_printf(audit->arena, "changed: its SHA-256 is %s, but %s states %s",
                           holding->sum.sha256, list, member->sum.sha256));
    }
    return holding;
}

static void check_against_sums(Audit *audit)
{
    const Holding *sums = expect_whole(audit, CHECKSUMS_NAME);
    if (!sums) {
        return;
    }
    const Members members =
        checksums_read(audit->arena, shown(audit, sums->path), sums->content, audit->diagnostics);
    GHashTable *listed = arena_table(audit->arena);
    LIST_EACH (member, members) {
        g_hash_table_add(listed, (char *)member->path);
        check_hash(audit, member, CHECKSUMS_NAME);
    }
    LIST_EACH (holding, *audit->holdings) {
        const bool is_exempt = holding->is_plain && checksums_exempt(holding->path);
        if (!is_exempt && !g_hash_table_contains(listed, holding->path)) {
            fault(audit, holding->path, RULE_BUNDLE_EXTRA,
                  "extra: " CHECKSUMS_NAME " does not list this file");
        }
    }
    audit->verified.files = members.count;
}

static void check_against_manifest(const Audit *audit, const Manifest *manifest)
{
    GHashTable *described = arena_table(audit->arena);
    g_hash_table_add(described, MANIFEST_NAME);
    LIST_EACH (member, manifest->members) {
        g_hash_table_add(described, (char *)member->path);
        const Holding *holding = check_hash(audit, member, MANIFEST_NAME);
        if (holding && holding->sum.size != member->sum.size) {
            fault(audit, member->path, RULE_BUNDLE_CHANGED,
                  arena_printf(audit->arena, "changed: it has %zu bytes, but %s states %zu",
                               holding->sum.size, MANIFEST_NAME, member->sum.size));
        }
    }
    LIST_EACH (holding, *audit->holdings) {
        if (!checksums_exempt(holding->path) && !g_hash_table_contains(described, holding->path)) {
            fault(audit, holding->path, RULE_BUNDLE_EXTRA,
                  "extra: " MANIFEST_NAME " does not list this file");
        }
    }
}

static void look_for_leaks(const Audit *audit, const Sources *sources)
{
    /* A report that is too broken for this has been complained of. */
    const Sanitizer *sanitizer =
        sanitizer_new(audit->arena, &(SanitizeOptions){0}, sources, diagnostics_new(audit->arena));
    for (size_t i = 0; sanitizer && i < sources->count; i++) {
        sanitize_check(sanitizer, sources->items[i], audit->diagnostics);
    }
}

static const Dataset *check_reports(Audit *audit, const Manifest *manifest)
{
    Batch batch = {0};
    Sources all = {0};
    LIST_EACH (member, manifest->members) {
        const bool is_read = member->role == ROLE_REPORT || member->role == ROLE_TASKS;
        const Source *source = is_read ? open_source(audit, member->path) : NULL;
        if (source && member->role == ROLE_TASKS) {
            batch.tasks = source;
        } else if (source) {
            LIST_PUSH(audit->arena, batch.sources, source);
        }
        if (source) {
            LIST_PUSH(audit->arena, all, source);
        }
    }
    audit->verified.reports = all.count;
    Loader *loader = loader_new(audit->arena, audit->inspection->max_input, audit->diagnostics);
    const Dataset *dataset = loader_take(loader, &batch, &manifest->read);
    look_for_leaks(audit, &all);
    return dataset;
}

/* Unless the dataset is complete, no artifact can be called unlisted. */
static void check_artifacts(Audit *audit, const Manifest *manifest, const Dataset *dataset,
                            bool is_complete)
{
    GHashTable *by_hash = arena_table(audit->arena);
    LIST_EACH (member, manifest->members) {
        const Holding *holding = g_hash_table_lookup(audit->held, member->path);
        if (member->role == ROLE_ARTIFACT && holding && holding->is_plain) {
            g_hash_table_insert(by_hash, (char *)holding->sum.sha256, (Holding *)holding);
            audit->verified.artifacts++;
        }
    }
    GHashTable *mentioned = arena_table(audit->arena);
    const Mentions mentions = artifacts_list(audit->arena, dataset);
    LIST_EACH (mention, mentions) {
        if (!mention->path || !manifest->has_artifacts) {
            continue;
        }
        const Holding *holding = g_hash_table_lookup(by_hash, mention->sha256);
        holding = holding ? holding : g_hash_table_lookup(audit->held, mention->path);
        if (holding && holding->is_plain) {
            artifact_check(mention, shown(audit, holding->path), holding->sum, audit->diagnostics);
            g_hash_table_add(mentioned, (char *)holding->sum.sha256);
        } else {
            fault(audit, mention->path, RULE_ARTIFACT_ABSENT,
                  arena_printf(audit->arena, "missing: task \"%s\" in %s lists this artifact",
                               mention->task, mention->run->file));
        }
    }
    LIST_EACH (member, manifest->members) {
        if (is_complete && member->role == ROLE_ARTIFACT &&
            !g_hash_table_contains(mentioned, member->sum.sha256)) {
            fault(audit, member->path, RULE_BUNDLE_EXTRA, "extra: no report lists this artifact");
        }
    }
}

Verified verify_bundle(const Inspection *inspection, const Holdings *holdings)
{
    Arena *arena = inspection->arena;
    Audit audit = {
        .arena = arena,
        .inspection = inspection,
        .diagnostics = inspection->diagnostics,
        .holdings = holdings,
        .held = arena_table(arena),
        .faulted = arena_table(arena),
    };
    const size_t errors = diagnostics_errors(audit.diagnostics);
    index_holdings(&audit);
    check_against_sums(&audit);
    const Source *source = open_source(&audit, MANIFEST_NAME);
    const Manifest *manifest = source ? manifest_read(arena, source, audit.diagnostics) : NULL;
    if (manifest) {
        check_against_manifest(&audit, manifest);
        const Dataset *dataset = check_reports(&audit, manifest);
        check_artifacts(&audit, manifest, dataset, diagnostics_errors(audit.diagnostics) == errors);
    }
    return audit.verified;
}
