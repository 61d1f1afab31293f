#include "scene/scene.h"

#include <math.h>

Scene *scene_new(Arena *arena, double width, Colour background)
{
    Scene *scene = ARENA_NEW(arena, Scene);
    *scene = (Scene){
        .arena = arena, .width = width, .background = background, .title = "", .description = ""};
    return scene;
}

void scene_box(Scene *scene, Box box, Colour colour)
{
    box.radius = fmin(box.radius, fmin(box.rect.width, box.rect.height) / 2);
    if (box.rect.width > 0 && box.rect.height > 0) {
        LIST_PUSH(scene->arena, scene->items, (Item){ITEM_BOX, colour, .box = box});
    }
}

void scene_stroke(Scene *scene, Stroke stroke, Colour colour)
{
    LIST_PUSH(scene->arena, scene->items, (Item){ITEM_STROKE, colour, .stroke = stroke});
}

void scene_text(Scene *scene, Text text, Colour colour)
{
    if (text.line->glyphs.count > 0) {
        LIST_PUSH(scene->arena, scene->items, (Item){ITEM_TEXT, colour, .text = text});
    }
}

void scene_mark(Scene *scene, Mark mark)
{
    LIST_PUSH(scene->arena, scene->items, (Item){ITEM_MARK, .mark = mark});
}

void scene_end(Scene *scene)
{
    LIST_PUSH(scene->arena, scene->items, (Item){.kind = ITEM_END});
}

void scene_band(Scene *scene, BandKind kind, double top)
{
    LIST_PUSH(scene->arena, scene->bands, (Band){kind, top, scene->items.count});
}

static Point moved(Point point, double scale, Point offset)
{
    return (Point){point.x * scale + offset.x, point.y * scale + offset.y};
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
        } else if (item.kind == ITEM_STROKE) {
            for (size_t point = 0; point < item.stroke.count; point++) {
                item.stroke.points[point] = moved(item.stroke.points[point], scale, offset);
            }
            item.stroke.width *= scale;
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
