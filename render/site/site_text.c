#include "site/site_text.h"

#include <cmark.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_HEADING_LEVEL = 3,
    LAST_HEADING_LEVEL = 6,
};

typedef LIST(cmark_node *) MarkdownNodes;

/* Each node as it is entered. */
static MarkdownNodes list_nodes(Arena *arena, cmark_node *root)
{
    MarkdownNodes nodes = {0};
    cmark_iter *walk = cmark_iter_new(root);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        if (event == CMARK_EVENT_ENTER) {
            LIST_PUSH(arena, nodes, cmark_iter_get_node(walk));
        }
    }
    cmark_iter_free(walk);
    return nodes;
}

static cmark_node *parse_markdown(Arena *arena, const char *text)
{
    return arena_adopt(arena, cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT),
                       (GDestroyNotify)cmark_node_free);
}

const char *site_text_sanitize(Arena *arena, const Sanitizer *sanitizer, const char *markdown)
{
    const char *text = sanitize_text(sanitizer, markdown);
    cmark_node *root = parse_markdown(arena, text);
    const MarkdownNodes nodes = list_nodes(arena, root);
    bool has_changed = false;
    LIST_EACH (node, nodes) {
        const char *shown = cmark_node_get_literal(*node);
        const char *clean = shown ? sanitize_text(sanitizer, shown) : NULL;
        if (!text_equal(shown, clean)) {
            cmark_node_set_literal(*node, clean);
            has_changed = true;
        }
    }
    return has_changed
               ? arena_adopt(arena, cmark_render_commonmark(root, CMARK_OPT_DEFAULT, 0), free)
               : text;
}

static bool is_safe_address(const char *url)
{
    const size_t scheme = strcspn(url, ":/?#");
    return url[scheme] != ':' || text_has_prefix(url, "https:") || text_has_prefix(url, "http:") ||
           text_has_prefix(url, "mailto:");
}

/* The new node takes the old one's place and children. */
static void replace(cmark_node *old, cmark_node_type type)
{
    cmark_node *node = cmark_node_new(type);
    for (cmark_node *child; (child = cmark_node_first_child(old));) {
        cmark_node_append_child(node, child);
    }
    if (cmark_node_get_literal(old)) {
        cmark_node_set_literal(node, cmark_node_get_literal(old));
    }
    if (type == CMARK_NODE_LINK) {
        cmark_node_set_url(node, cmark_node_get_url(old));
    }
    cmark_node_replace(old, node);
    cmark_node_free(old);
}

static void defuse_link(cmark_node *node)
{
    const char *url = cmark_node_get_url(node);
    if (!cmark_node_first_child(node)) {
        cmark_node *text = cmark_node_new(CMARK_NODE_TEXT);
        cmark_node_set_literal(text, url);
        cmark_node_append_child(node, text);
    }
    replace(node, is_safe_address(url) ? CMARK_NODE_LINK : CMARK_NODE_CUSTOM_INLINE);
}

static cmark_node *parse(Arena *arena, const char *markdown)
{
    cmark_node *root = parse_markdown(arena, text_for_markup(arena, markdown));
    const MarkdownNodes nodes = list_nodes(arena, root);
    int top_level = 0;
    LIST_EACH (node, nodes) {
        const cmark_node_type type = cmark_node_get_type(*node);
        if (type == CMARK_NODE_HTML_INLINE) {
            replace(*node, CMARK_NODE_TEXT);
        } else if (type == CMARK_NODE_HTML_BLOCK) {
            replace(*node, CMARK_NODE_CODE_BLOCK);
        } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
            defuse_link(*node);
        } else if (type == CMARK_NODE_HEADING) {
            const int level = cmark_node_get_heading_level(*node);
            top_level = top_level > 0 ? MIN(top_level, level) : level;
            cmark_node_set_heading_level(
                *node, MIN(FIRST_HEADING_LEVEL + level - top_level, LAST_HEADING_LEVEL));
        }
    }
    return root;
}

const char *site_text_html(Arena *arena, const char *markdown)
{
    return arena_adopt(arena, cmark_render_html(parse(arena, markdown), CMARK_OPT_DEFAULT), free);
}

/* "• " or "2. " before the first paragraph of a list's item. */
static void append_marker(GString *out, cmark_node *block)
{
    cmark_node *item = cmark_node_parent(block);
    if (cmark_node_get_type(item) != CMARK_NODE_ITEM || cmark_node_previous(block)) {
        return;
    }
    cmark_node *list = cmark_node_parent(item);
    int number = cmark_node_get_list_start(list);
    while ((item = cmark_node_previous(item))) {
        number++;
    }
    if (cmark_node_get_list_type(list) == CMARK_ORDERED_LIST) {
        g_string_append_printf(out, "%d. ", number);
    } else {
        g_string_append(out, "• ");
    }
}

static void append_text(GString *out, cmark_node *block)
{
    cmark_iter *walk = cmark_iter_new(block);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        const cmark_node_type type = cmark_node_get_type(node);
        const char *url = cmark_node_get_url(node);
        if (cmark_node_get_literal(node)) {
            g_string_append(out, cmark_node_get_literal(node));
        } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
            g_string_append_c(out, type == CMARK_NODE_SOFTBREAK ? ' ' : '\n');
        } else if (event == CMARK_EVENT_EXIT && url && *url != '#' &&
                   !g_str_has_suffix(out->str, url)) {
            g_string_append_printf(out, " (%s)", url);
        }
    }
    cmark_iter_free(walk);
}

PlainParagraphs site_text_paragraphs(Arena *arena, const char *markdown)
{
    PlainParagraphs paragraphs = {0};
    const MarkdownNodes nodes = list_nodes(arena, parse(arena, markdown));
    LIST_EACH (node, nodes) {
        const cmark_node_type type = cmark_node_get_type(*node);
        if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING ||
            type == CMARK_NODE_CODE_BLOCK) {
            GString *text = arena_string(arena);
            append_marker(text, *node);
            append_text(text, *node);
            LIST_PUSH(arena, paragraphs, (PlainParagraph){text->str, type == CMARK_NODE_HEADING});
        }
    }
    return paragraphs;
}
