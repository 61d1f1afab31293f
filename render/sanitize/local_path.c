#include "sanitize/local_path.h"

#include "sanitize/path_extent.h"
#include "sanitize/placeholder.h"
#include "sanitize/prose.h"

#include <string.h>

enum {
    LONGEST_EMPHASIS = 1000,
    LONGEST_NAME = 200,
};

typedef enum {
    TOP_UNKNOWN,
    TOP_ROUTE,  /* web servers have it */
    TOP_SHARED, /* file systems have it, but so do routes and JSON documents */
    TOP_SYSTEM, /* file systems have it */
} TopFolder;

static const char *const top_folders[] = {
    [TOP_ROUTE] = "api apis assets graphql oauth rest static v1 v2 v3 v4 .well-known",
    [TOP_SHARED] = "build builds code data export github media net private repo run src storage "
                   "work workspaces",
    [TOP_SYSTEM] = "Applications Library System Users Volumes __w afs bin cygdrive etc gpfs home "
                   "homes lib lib64 lustre mnt nfs nix opt root sbin scratch snap srv tmp usr var "
                   "workspace",
};

/* Clusters keep their users' work in these. */
static const char cluster_folders[] = "beegfs ceph cephfs lscratch nas nobackup panfs proj";

/* What a project keeps in the folder of its home page. */
static const char page_folders[] =
    "assets components hooks images index models pages styles templates tests utils views widgets";

static const char http_methods[] = "CONNECT DELETE GET HEAD OPTIONS PATCH POST PUT TRACE";

/* What the text before a root allows it to be. */
typedef enum {
    PRECEDING_NONE,     /* the middle of a word or of a relative path */
    PRECEDING_JOINED,   /* a name or a glob, after which only a home folder is a path */
    PRECEDING_DOUBTFUL, /* -I/usr/include, test[1-/tmp/x] */
    PRECEDING_ROUTE,    /* GET /users */
    PRECEDING_CLEAR,
} Preceding;

static TopFolder classify_top(Bytes name)
{
    for (TopFolder top = TOP_ROUTE; top <= TOP_SYSTEM; top++) {
        if (prose_is_listed(name, top_folders[top])) {
            return top;
        }
    }
    return TOP_UNKNOWN;
}

static bool follows_http_method(const char *text, const char *at)
{
    if (at[-1] != ' ') {
        return false;
    }
    const char *start = at - 1;
    while (start > text && g_ascii_isupper(start[-1])) {
        start--;
    }
    return prose_is_listed(prose_between(start, at - 1), http_methods);
}

/* Markdown closes its stars or underscores at the end of a word, as a glob does not. */
static bool follows_emphasis(const char *text, const char *at)
{
    const char *start = at;
    while (start > text && at - start < 3 && prose_is_any(start[-1], "*_")) {
        start--;
    }
    if (start == at || (start > text && !prose_is_any(start[-1], " \t\n(["))) {
        return false;
    }
    for (const char *next = at + 1; next < at + LONGEST_EMPHASIS && *next && *next != '\n';
         next++) {
        if (*next == '*' && (next[-1] == '/' || next[1] == '/')) {
            return false;
        }
        if (*next == at[-1] && !prose_is_any(next[-1], " *_")) {
            const size_t marks = strspn(next, "*_");
            const char *after = next + marks + strspn(next + marks, ".,:;!?)]");
            if (marks == (size_t)(at - start) && (!*after || g_ascii_isspace(*after))) {
                return true;
            }
        }
    }
    return false;
}

static Preceding classify_preceding(const char *text, const char *at, const PathRoot *root)
{
    if (at == text) {
        return PRECEDING_CLEAR;
    }
    if (!prose_starts_word(text, at)) {
        const bool is_option = at - text >= 2 && at[-2] == '-' && prose_starts_word(text, at - 2);
        return is_option ? PRECEDING_DOUBTFUL : PRECEDING_NONE;
    }
    if (g_ascii_isalpha(*at)) {
        return PRECEDING_CLEAR; /* nothing relative goes on with a drive or with file: */
    }
    if (follows_emphasis(text, at)) {
        return PRECEDING_CLEAR;
    }
    /* After these a path is relative: ../x, ~/x, ${HOME}/x, #/x. */
    if (prose_is_any(at[-1], "./\\~*)]}%#$_+^?")) {
        return PRECEDING_NONE;
    }
    if (!root->is_certain && follows_http_method(text, at)) {
        return PRECEDING_ROUTE;
    }
    return at[-1] == '-' ? PRECEDING_DOUBTFUL : PRECEDING_CLEAR;
}

/* BM_read/home/jo, but not the relative path pages/home/header. */
static bool follows_test_name(const char *text, const char *at)
{
    static const char *const starts[] = {"BM_", "Benchmark", "bench_", "Test", "test_"};
    const char *name = at;
    while (name > text && at - name < LONGEST_NAME &&
           (g_ascii_isalnum(name[-1]) || name[-1] == '_')) {
        name--;
    }
    bool does = false;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        does |= text_has_prefix(name, starts[i]) && name + strlen(starts[i]) + strlen("s") < at;
    }
    return does;
}

/* For a slash that seems to be in the middle of a word or of a relative path. */
static Preceding classify_joined(const char *text, const char *at)
{
    const size_t before = (size_t)(at - text);
    if (*at == '/' && at[-1] == '/' && before >= 2 && g_ascii_isalnum(at[-2])) {
        return PRECEDING_DOUBTFUL; /* Read//tmp/a.bin */
    }
    const bool climbs = before >= strlen("../..") && text_has_prefix(at - strlen("../.."), "../..");
    const bool is_joined = climbs || prose_is_any(at[-1], "*_+^?)]") || follows_test_name(text, at);
    return is_joined ? PRECEDING_JOINED : PRECEDING_NONE;
}

/* For what starts with a slash, as routes, JSON pointers and PDF names also do. */
static bool looks_like_file_system(const PathExtent *extent, Preceding preceding, PathHint hint)
{
    const TopFolder top = classify_top(extent->first);
    const bool is_file = prose_extension(extent->last).size > 0;
    const bool has_home = extent->user.size > 0;
    if (extent->count < 2) {
        return extent->is_home && preceding == PRECEDING_CLEAR && hint != HINT_ROUTE;
    }
    if (preceding == PRECEDING_ROUTE || hint == HINT_ROUTE) {
        return top == TOP_SYSTEM && (is_file || (extent->count > 2 && !extent->has_number));
    }
    if (top == TOP_SYSTEM || preceding == PRECEDING_DOUBTFUL) {
        return top == TOP_SYSTEM;
    }
    if (hint == HINT_PATH) {
        return true;
    }
    if (top == TOP_ROUTE) {
        return false;
    }
    /* Most routes have a "users" in them somewhere. */
    if (prose_is_listed(extent->homes, "users") && top != TOP_SHARED) {
        return is_file && !extent->is_home;
    }
    return is_file || extent->has_marker ||
           (!extent->has_number && (has_home || (top == TOP_SHARED && extent->count > 2)));
}

/* "proj/shop" for /proj/shop/out, from after the first slash. Empty if it has no such two. */
static Bytes top_two_folders(const char *body)
{
    const char *end = body;
    for (int slashes = 0; prose_is_word_character(end) || prose_is_any(*end, "-_") ||
                          (*end == '/' && slashes++ == 0);) {
        end = g_utf8_next_char(end);
    }
    const char *slash = memchr(body, '/', (size_t)(end - body));
    return prose_between(body, slash && slash + 1 < end ? end : body);
}

GHashTable *local_path_known_folders(Arena *arena)
{
    GHashTable *folders = arena_table(arena);
    g_hash_table_add(folders, "workspaces"); /* every dev container's */
    return folders;
}

void local_path_add_folder(Arena *arena, GHashTable *folders, const char *path)
{
    const Bytes top = top_two_folders(*path == '/' ? path + 1 : "");
    g_autofree char *key = g_strndup(top.data, top.size);
    if (*key && !g_hash_table_contains(folders, key)) {
        g_hash_table_add(folders, arena_strdup(arena, key));
    }
}

static bool is_in_known_folder(const PathSearch *search, const PathExtent *extent,
                               Preceding preceding)
{
    if (!search->folders || extent->count < 2 || preceding == PRECEDING_ROUTE ||
        search->hint == HINT_ROUTE) {
        return false;
    }
    const Bytes top = top_two_folders(extent->first.data);
    g_autofree char *two = g_strndup(top.data, top.size);
    g_autofree char *one = g_strndup(extent->first.data, extent->first.size);
    return g_hash_table_contains(search->folders, two) ||
           (!extent->has_number && g_hash_table_contains(search->folders, one));
}

static const char *skip_longest_root(const PathSearch *search, const PathRoot *root)
{
    const char *longest = NULL;
    LIST_EACH (folder, *search->roots) {
        const char *end = path_root_skip_folder(root, *folder);
        if (end && (!longest || end > longest)) {
            longest = end;
        }
    }
    return longest;
}

static Spaces expect_spaces(const PathSearch *search, const char *at, const PathRoot *root)
{
    const bool is_quoted = at > search->text && prose_is_any(at[-1], "\"'`");
    const Bytes top = {root->body, strspn(root->body, G_CSET_a_2_z G_CSET_A_2_Z "_46")};
    if (search->hint == HINT_PATH && at == search->text) {
        return SPACES_LIKELY;
    }
    if (root->is_certain || classify_top(top) >= TOP_SHARED) {
        return is_quoted ? SPACES_LIKELY : SPACES_POSSIBLE;
    }
    return is_quoted ? SPACES_POSSIBLE : SPACES_DOUBTED;
}

/* `root_end` is where the --root that the path is under ends in it, or NULL. */
static LocalPath shorten(const char *start, const PathRoot *root, const PathExtent *extent,
                         const char *root_end)
{
    LocalPath path = {true, extent->end, "", .kept = {extent->end, 0}, .start = start};
    path.user = extent->is_account ? extent->user : path.kept;
    const char *last_end = extent->last.data + extent->last.size;
    /* From a root above the home folder, the relative path would start with the user's name. */
    const bool is_relative = root_end && extent->user.data < root_end;
    if (extent->is_home) {
        path.placeholder = "~";
    } else if (root->kind == ROOT_SERVER && extent->count == 1) {
        path.placeholder = PLACEHOLDER_HOST;
    } else if (extent->count <= (root->kind == ROOT_DRIVE) ||
               (is_relative && last_end <= root_end)) {
        path.placeholder = ".";
    } else if (is_relative) {
        path.kept = prose_between(path_root_skip_separators(root, root_end), last_end);
    } else {
        path.kept = extent->last;
    }
    return path;
}

static LocalPath read_file_name(const char *text)
{
    PathRoot root = path_root_read(text);
    if (root.kind == ROOT_NONE) {
        root.body = text + strspn(text, "/\\");
    }
    root.backslashes = 1;
    const PathClues clues = {.known_end = text + strlen(text)};
    PathExtent extent = path_extent_measure(&root, &clues);
    extent.end = clues.known_end;
    return shorten(text, &root, &extent, NULL);
}

/* With a name after the user's, unlike the route in ?next=/home/feed. */
static bool starts_in_home(const char *at)
{
    const PathRoot root = path_root_read(at);
    if (root.kind == ROOT_NONE) {
        return false;
    }
    const PathExtent extent = path_extent_measure(&root, &(PathClues){SPACES_DOUBTED});
    return extent.is_account && !extent.is_home && !extent.has_number &&
           !prose_is_listed(extent.homes, "users");
}

/* The rest of a URL, from its "://". A path may follow in sqlite:////tmp/x, and in
 * ?file=/home/jo/x. */
static const char *skip_url(const char *at, Edition edition)
{
    at += strlen("://");
    if (*at == '/') {
        return at + strspn(at, "/") - 1;
    }
    while (*at != ' ' && !prose_is_any(*at, "\\,;'") && !path_extent_is_stop(at)) {
        if (edition >= EDITION_ADDRESSES && *at == '=' && starts_in_home(at + 1)) {
            break;
        }
        at = g_utf8_next_char(at);
    }
    return at;
}

/* Neither a drive alone nor the XML tag </root> gives anything away. */
static bool is_harmless(const char *text, const char *at, const PathRoot *root,
                        const PathExtent *extent)
{
    const bool is_tag = at > text && at[-1] == '<' && *at == '/';
    return extent->count == 0 || (extent->count == 1 && (root->kind == ROOT_DRIVE || is_tag));
}

/* The slash stays, to part what is left from what it was joined to. */
static LocalPath read_joined_home(const char *at, const PathRoot *root, const PathExtent *extent)
{
    const bool is_home = prose_is_listed(extent->first, "home Users") && extent->is_account &&
                         extent->user.size > 0 &&
                         !memchr(extent->user.data, '*', extent->user.size) &&
                         !prose_is_listed_in_any_case(extent->user, page_folders);
    return is_home ? shorten(root->body, root, extent, NULL) : (LocalPath){.end = at};
}

static LocalPath read_rooted(const PathSearch *search, const char *at, const PathRoot *root,
                             Preceding preceding)
{
    PathClues clues = {
        .spaces = expect_spaces(search, at, root),
        .opens_text = at == search->text,
        .known_end = skip_longest_root(search, root),
    };
    if (clues.known_end) {
        clues.spaces = MAX(clues.spaces, SPACES_POSSIBLE);
    }
    const PathExtent extent = path_extent_measure(root, &clues);
    if (preceding == PRECEDING_JOINED) {
        return read_joined_home(at, root, &extent);
    }
    const bool is_of_cluster = search->edition >= EDITION_ADDRESSES &&
                               preceding != PRECEDING_ROUTE && search->hint != HINT_ROUTE &&
                               extent.count > 1 && prose_is_listed(extent.first, cluster_folders);
    const bool is_local = root->is_certain || clues.known_end || is_of_cluster ||
                          looks_like_file_system(&extent, preceding, search->hint) ||
                          is_in_known_folder(search, &extent, preceding);
    if (!is_local || is_harmless(search->text, at, root, &extent)) {
        return (LocalPath){.end = extent.end};
    }
    return shorten(at, root, &extent, clues.known_end);
}

LocalPath local_path_read(const PathSearch *search, const char *at)
{
    const char *text = search->text;
    if (search->hint == HINT_FILE_NAME && at == text && strpbrk(text, "/\\")) {
        return read_file_name(text);
    }
    if (at[0] == ':' && at[1] == '/' && at[2] == '/') {
        return (LocalPath){.end = skip_url(at, search->edition)};
    }
    const PathRoot root = path_root_read(at);
    if (root.kind == ROOT_NONE) {
        return (LocalPath){.end = at};
    }
    const bool follows_scheme =
        at - text >= 3 && (strncmp(at - 3, "://", 3) == 0 || strncmp(at - 3, "///", 3) == 0);
    Preceding preceding = follows_scheme ? PRECEDING_DOUBTFUL : classify_preceding(text, at, &root);
    if (preceding == PRECEDING_NONE && search->edition >= EDITION_ADDRESSES &&
        root.kind == ROOT_SLASH) {
        preceding = classify_joined(text, at);
    }
    return preceding == PRECEDING_NONE ? (LocalPath){.end = at}
                                       : read_rooted(search, at, &root, preceding);
}

bool local_path_is_absolute(const char *path)
{
    return path_root_read(path).kind != ROOT_NONE;
}

char *local_path_key(char *path)
{
    const PathRoot root = path_root_read(path);
    char *out = path;
    for (const char *at = root.kind == ROOT_NONE ? path : root.body; *at; at++) {
        if (!prose_is_any(*at, "/\\")) {
            *out++ = (char)(root.kind == ROOT_SLASH ? *at : g_ascii_tolower(*at));
        } else if (at[1] && !prose_is_any(at[1], "/\\")) {
            *out++ = '/';
        }
    }
    *out = '\0';
    return path;
}
