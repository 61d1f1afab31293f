#include "drawing.h"

RenderContext test_render_context(const char *theme)
{
    const RenderContext render = {
        .arena = test_arena,
        .typesetter = typesetter_new(test_arena, test_diagnostics),
        .theme = theme_load(test_arena, theme, SOURCE_DEFAULT_LIMIT, test_diagnostics),
        .wording = wording_load(test_arena, NULL, test_diagnostics),
        .diagnostics = test_diagnostics,
    };
    ck_assert_str_eq(printed_diagnostics(), "");
    return render;
}
