/*
 * Every picture carries two hashes near its end: of the scene that it shows, and of its own
 * bytes. So a build with other libraries, whose bytes differ, can still tell whether a picture is
 * current, and whether it was edited.
 */
#ifndef OUTPUT_STAMP_H
#define OUTPUT_STAMP_H

#include "base/digest.h"
#include "output/writer.h"
#include "scene/scene.h"

/* Of all that the scene shows, except the shapes of its glyphs, and of `settings`. */
const char *stamp_digest(Arena *arena, const Scene *scene, const char *settings);

/* `tail` is the end of a picture, and `start` has had all the bytes before that. */
void stamp_apply(Arena *arena, const Writer *writer, GString *tail, Digest start,
                 const char *scene_digest);

/* The scene's digest, or NULL if the file is not just as it was stamped. */
const char *stamp_read(Arena *arena, const Writer *writer, Bytes file);

/* Whether the file has a stamp, although it may have been edited since. */
bool stamp_is_present(Bytes file);

#endif
