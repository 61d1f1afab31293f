#include "sanitize/spans.h"

#include "formats/format.h"
#include "sanitize/prose.h"
#include "syntax/xml.h"

void spans_yield(const SpanReader *reader, const char *start, const char *end, Span span)
{
    const bool is_json = span.escaping == ESCAPING_JSON;
    span.escaped = is_json ? prose_between(start, end) : prose_trim(start, end);
    span.text = escaping_decode(span.escaping, span.escaped, reader->decoded);
    span.key = span.key ? span.key : "";
    if (is_json || span.escaped.size > 0) {
        reader->visit(&span, reader->context);
    }
}

void spans_visit(const Source *source, SpanVisitor visit, void *context, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    const SpanReader reader = {scratch, source, visit, context, diagnostics, arena_string(scratch)};
    const Syntax syntax = formats_syntax(source);
    if (syntax_is_json(syntax)) {
        spans_read_json(&reader, syntax == SYNTAX_JSON_LINES);
    } else if (syntax == SYNTAX_XML) {
        if (!diagnostics || xml_parse(scratch, source, diagnostics)) {
            spans_read_xml(&reader);
        }
    } else {
        spans_read_text(&reader, syntax == SYNTAX_TABLE);
    }
    arena_drop(scratch);
}
