#include "base/web_address.h"

#include "base/text.h"

#include <string.h>

enum {
    LONGEST_URL = 2000
};

const char *web_address(Arena *arena, const char *text)
{
    const char *scheme = text ? g_uri_peek_scheme(text) : NULL;
    if (!scheme || (!text_equal(scheme, "http") && !text_equal(scheme, "https")) ||
        !g_str_has_prefix(text + strlen(scheme), "://") || strlen(text) > LONGEST_URL) {
        return NULL;
    }
    return arena_take(arena, g_uri_escape_string(text, ":/?#[]@!$&()*+,;=%", FALSE));
}

const char *web_address_of_remote(Arena *arena, const char *remote)
{
    const char *colon = remote ? strchr(remote, ':') : NULL;
    if (!colon) {
        return NULL;
    }
    /* git@example.org:team/project.git */
    const char *uri =
        text_has_prefix(colon, "://")
            ? remote
            : arena_printf(arena, "ssh://%.*s/%s", (int)(colon - remote), remote, colon + 1);
    g_autoptr(GUri) parts = g_uri_parse(uri, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
    const char *host = parts ? g_uri_get_host(parts) : NULL;
    const bool is_web = host && text_has_prefix(g_uri_get_scheme(parts), "http");
    /* Over ssh, an absolute path or a home folder is that of a machine, and has no page. Nor has an
     * alias such as example.org-work, or a host that only serves ssh. */
    if (!host || !strchr(host, '.') ||
        (!is_web && (strchr(strrchr(host, '.'), '-') || text_has_prefix(host, "ssh.") ||
                     strstr(g_uri_get_path(parts), "//") || strchr(g_uri_get_path(parts), '~')))) {
        return NULL;
    }
    char *path = arena_strdup(arena, g_uri_get_path(parts));
    size_t length = strlen(path) - text_has_suffix(path, "/");
    path[length] = '\0';
    length -= text_has_suffix(path, ".git") ? strlen(".git") : 0;
    path[length] = '\0';
    return web_address(
        arena,
        arena_take(arena,
                   g_uri_join(G_URI_FLAGS_ENCODED, is_web ? g_uri_get_scheme(parts) : "https", NULL,
                              host, is_web ? g_uri_get_port(parts) : -1, path, NULL, NULL)));
}
