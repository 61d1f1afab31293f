#include "cli/chart_tool.h"

static const About about = {
    .name = "render-compare",
    .usage = "OLD NEW [-o FILE]... [OPTION]...\n   or: render-compare AB_REPORT... [OPTION]...",
    .purpose = "Draws old against new: the passes before and after with the checks that changed,\n"
               "or each timing's ratio beside the threshold. Several A/B reports give a row for\n"
               "each release.",
    .examples = "  render-compare results/published/ab-*.json\n"
                "  render-compare bench/old bench/new --threshold 5% -o compare.png\n",
};

int main(int argc, char **argv)
{
    return (int)chart_tool_run(&about, &compare_view, argc, argv);
}
