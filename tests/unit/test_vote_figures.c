/* Draws seeded random votes in every theme, and has the geometry check read each picture. */
#include "drawing.h"
#include "scene/geometry.h"
#include "support_read.h"
#include "views/view.h"

static const struct {
    const char *theme;
    double width;
} looks[] = {{"light", 880}, {"dark", 480}, {"paper", 880}, {"paper", 85 / 25.4 * 96}};

/* Few votes leave subjects unrated, and many give intervals narrower than a dot. */
static const char *roll_votes(GRand *random)
{
    static const char *const winners[] = {"model_a", "model_b", "tie"};
    const int subjects = g_rand_int_range(random, 2, 14);
    const int length = g_rand_int_range(random, 0, 50);
    const int most = g_rand_boolean(random) ? 3 : 10000000;
    const char *stem = "an-invented-organisation/a-model-with-a-long-name-";
    GString *text = g_string_append(arena_string(test_arena), "model_a,model_b,winner,count\n");
    for (int row = g_rand_int_range(random, 1, 80); row > 0; row--) {
        const int first = g_rand_int_range(random, 0, subjects);
        const int second = (first + g_rand_int_range(random, 1, subjects)) % subjects;
        g_string_append_printf(text, "%.*s%d,%.*s%d,%s,%d\n", length, stem, first, length, stem,
                               second, winners[g_rand_int_range(random, 0, 3)],
                               g_rand_int_range(random, 1, most));
    }
    return text->str;
}

START_TEST(no_text_is_clipped_overlapped_or_faint)
{
    const RenderContext render = test_render_context(looks[_i].theme);
    const View *const drawn[] = {&leaderboard_view, &matrix_view};
    for (guint32 seed = 0; seed < 12; seed++) {
        GRand *random = g_rand_new_with_seed(seed);
        const Dataset *dataset = LOAD(&(ReadOptions){0}, "votes.csv", roll_votes(random));
        g_rand_free(random);
        for (size_t i = 0; i < G_N_ELEMENTS(drawn); i++) {
            const ViewOptions options = {.canvas.width = looks[_i].width};
            const Scene *scene =
                figure_draw(figure_build(render.arena, drawn[i],
                                         &(ViewInput){dataset, &options, render.diagnostics}),
                            &render, 0);
            ck_assert_msg(scene, "seed %u: %s", seed, printed_diagnostics());
            const Flaws flaws = geometry_check(test_arena, scene);
            ck_assert_msg(flaws.count == 0, "seed %u, %s: %s", seed, drawn[i]->name,
                          flaw_describe(test_arena, flaws.items));
        }
    }
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_text_is_clipped_overlapped_or_faint, 0, G_N_ELEMENTS(looks));
    return true;
}
