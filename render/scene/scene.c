#include "scene/scene.h"

#include <math.h>

Scene *scene_new(Arena *arena, double width, Colour background)
{
    Scene *scene = ARENA_NEW(arena, Scene);
    *scene = (Scene){.arena = arena,
                     .width = width,
                     .background = background,
                     .title = "",
                     .description = "",
                     .opacity = 1};
    return scene;
}

void scene_expect(Scene *scene, size_t count)
{
    const Scene before = *scene;
    LIST_CLEAR(scene->items);
    LIST_PLAN(scene->arena, scene->items, before.items.count + count);
    LIST_EACH (item, before.items) {
        LIST_PUSH(scene->arena, scene->items, *item);
    }
}

void scene_box(Scene *scene, Box box, Colour colour)
{
    box.radius = fmin(box.radius, fmin(box.rect.width, box.rect.height) / 2);
    if (box.rect.width > 0 && box.rect.height > 0) {
        LIST_PUSH(scene->arena, scene->items, (Item){ITEM_BOX, colour, scene->opacity, .box = box});
    }
}

static Point moved(Point point, double scale, Point offset)
{
    return (Point){point.x * scale + offset.x, point.y * scale + offset.y};
}

static Path moved_path(Arena *arena, Path path, double scale, Point offset)
{
    Point *points = ARENA_ARRAY(arena, Point, path.count);
    for (size_t i = 0; i < path.count; i++) {
        points[i] = moved(path.points[i], scale, offset);
    }
    return (Path){points, path.count, path.width * scale};
}

void scene_path(Scene *scene, Path path, Colour colour)
{
    path = moved_path(scene->arena, path, 1, (Point){0, 0});
    LIST_PUSH(scene->arena, scene->items, (Item){ITEM_PATH, colour, scene->opacity, .path = path});
}

void scene_text(Scene *scene, Text text, Colour colour)
{
    if (text.line->glyphs.count > 0) {
        LIST_PUSH(scene->arena, scene->items,
                  (Item){ITEM_TEXT, colour, scene->opacity, .text = text});
    }
}

void scene_mark(Scene *scene, Mark mark)
{
    Mark *own = ARENA_NEW(scene->arena, Mark);
    *own = mark;
    LIST_PUSH(scene->arena, scene->items, (Item){ITEM_MARK, .opacity = 1, .mark = own});
}

void scene_end(Scene *scene)
{
    LIST_PUSH(scene->arena, scene->items, (Item){ITEM_END, .opacity = 1});
}

void scene_band(Scene *scene, BandKind kind, double top)
{
    LIST_PUSH(scene->arena, scene->bands, (Band){kind, top, scene->items.count});
}

static Box moved_box(Box box, double scale, Point offset)
{
    const Point corner = moved((Point){box.rect.x, box.rect.y}, scale, offset);
    return (Box){{corner.x, corner.y, box.rect.width * scale, box.rect.height * scale},
                 box.radius * scale,
                 box.stroke * scale,
                 box.dash * scale};
}

void scene_copy(Scene *scene, const Scene *from, size_t first, size_t end, double scale,
                Point offset)
{
    for (size_t i = first; i < end; i++) {
        Item item = from->items.items[i];
        if (item.kind == ITEM_BOX) {
            item.box = moved_box(item.box, scale, offset);
        } else if (item.kind == ITEM_TEXT) {
            item.text.origin = moved(item.text.origin, scale, offset);
            item.text.size *= scale;
        } else if (item.kind == ITEM_PATH) {
            item.path = moved_path(scene->arena, item.path, scale, offset);
        }
        LIST_PUSH(scene->arena, scene->items, item);
    }
}

Point text_project(const Text *text, Point point)
{
    if (text->slanted) {
        point = (Point){(point.x - point.y) * SLANT_SINE, (point.x + point.y) * SLANT_SINE};
    }
    return moved(point, text->size / UNITS_PER_EM, text->origin);
}
