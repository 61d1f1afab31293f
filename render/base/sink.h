/*
 * Where a writer's bytes go. It buffers, hashes and passes them on in one pass, so that a large
 * file is never held whole. A writer appends to the buffer, and calls sink_drain now and then.
 */
#ifndef BASE_SINK_H
#define BASE_SINK_H

#include "base/digest.h"

enum {
    SINK_TAIL = 1024 /* bytes that stay in the buffer until the end, for a stamp to go among */
};

typedef struct Sink Sink;

/* One that takes bytes elsewhere is the first member of a struct that holds what `pass_on` needs.
 */
struct Sink {
    GString *buffer;
    void (*pass_on)(Sink *sink, Bytes bytes); /* if NULL, all stays in the buffer */
    Digest *digest;                           /* if set, it gets what is passed on */
};

void sink_drain(Sink *sink);

/* Passes on all that is left. */
void sink_flush(Sink *sink);

/* As bytes_append, but without a call where there is room. */
static inline void sink_put(const Sink *sink, const char *bytes, size_t size)
{
    GString *buffer = sink->buffer;
    if (buffer->len + size < buffer->allocated_len) {
        memcpy(buffer->str + buffer->len, bytes, size);
        buffer->len += size;
        buffer->str[buffer->len] = '\0';
    } else {
        g_string_append_len(buffer, bytes, (gssize)size);
    }
}

#endif
