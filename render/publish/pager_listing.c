/* A listing as a ruled table. Text wraps, and only a very tall row is split between pages. */
#include "charts/swatch.h"
#include "publish/pager.h"

#include <math.h>

enum {
    GUTTER = 16,
    PADDING = 4,
    SWATCH_WIDTH = 20,
    SWATCH_GAP = 6,
    MOST_UNSPLIT_LINES = 12,
};

/* How much wider than a column of names a column of sentences may be. */
static const double prose_share = 1.4;

typedef struct {
    Head head;
    Style style;
    double wanted; /* to fit each field on one line */
    double least;
    double width;
    double left;
    Strings lines; /* of the row in hand */
} Slot;

typedef struct {
    Pager *pager;
    Canvas *canvas;
    const Listing *listing;
    LIST(Slot) slots;
    double leading;
} Ledger;

static bool wraps(FieldKind kind)
{
    return kind != FIELD_FIGURE && kind != FIELD_STATUS;
}

static Style style_of(const Ledger *ledger, const Head *head)
{
    const Style style = ledger->pager->styles.cell;
    return head->kind == FIELD_ASIDE ? style_in(style, ledger->canvas->colours->muted) : style;
}

static double measure(const Ledger *ledger, const char *text, Style style)
{
    return text ? ceil(canvas_measure(ledger->canvas, text, style)) + 1 : 0;
}

static Slot measure_column(const Ledger *ledger, size_t column)
{
    const PageStyles *styles = &ledger->pager->styles;
    const Head *head = &ledger->listing->heads.items[column];
    Slot slot = {*head, style_of(ledger, head),
                 .least = measure(ledger, head->heading, styles->head)};
    const double indent = head->kind == FIELD_STATUS ? SWATCH_WIDTH + SWATCH_GAP : 0;
    LIST_EACH (row, ledger->listing->rows) {
        const Field *field = &(*row)[column];
        slot.wanted = fmax(slot.wanted, indent + measure(ledger, field->text, slot.style));
        const double detail = measure(ledger, field->detail, styles->small);
        slot.wanted = fmax(slot.wanted, detail);
        slot.least = head->kind == FIELD_FILE ? fmax(slot.least, detail) : slot.least;
    }
    slot.wanted = fmax(slot.wanted, slot.least);
    slot.least = wraps(head->kind) ? slot.least : slot.wanted;
    return slot;
}

/* The total width if no column that wraps gets more than `cap`, or less than it must have. */
static double fill_to(const Ledger *ledger, double cap)
{
    double total = -GUTTER;
    LIST_EACH (slot, ledger->slots) {
        const double most = slot->head.kind == FIELD_TEXT ? prose_share * cap : cap;
        slot->width = fmax(slot->least, fmin(slot->wanted, most));
        total += slot->width + GUTTER;
    }
    return total;
}

static void place_columns(Ledger *ledger)
{
    const Canvas *canvas = ledger->canvas;
    for (size_t column = 0; column < ledger->listing->heads.count; column++) {
        LIST_PUSH(canvas->arena, ledger->slots, measure_column(ledger, column));
    }
    double cap = canvas_room(canvas);
    while (fill_to(ledger, cap) > canvas_room(canvas) && cap > 1) {
        cap--;
    }
    /* Prose takes what is left over; a table without any spreads out. */
    const double spare = canvas_room(canvas) - fill_to(ledger, cap);
    Slot *last = &ledger->slots.items[ledger->slots.count - 1];
    const double share = spare / (double)MAX(ledger->slots.count - 1, 1);
    const double spread = last->head.kind == FIELD_TEXT ? fmin(share, GUTTER / 2.0) : share;
    double left = canvas->left;
    LIST_EACH (slot, ledger->slots) {
        slot->left = left;
        left += slot->width + GUTTER + spread;
    }
    last->width = canvas->right - last->left;
}

static double write_line(const Ledger *ledger, const Slot *slot, const char *text, Style style,
                         double indent)
{
    const bool is_right = slot->head.kind == FIELD_FIGURE;
    const Point at = {is_right ? slot->left + slot->width : slot->left + indent,
                      ledger->canvas->y + ledger->leading / 2};
    return canvas_text(ledger->canvas, text, style, is_right ? ALIGN_RIGHT : ALIGN_LEFT, at);
}

static void draw_rule(const Ledger *ledger, double weight, Colour colour)
{
    const Canvas *canvas = ledger->canvas;
    const Rect rect = {canvas->left, canvas->y - weight / 2, canvas_room(canvas), weight};
    scene_box(canvas->scene, (Box){.rect = rect}, colour);
}

static void draw_header(const Ledger *ledger)
{
    Canvas *canvas = ledger->canvas;
    if (!ledger->slots.items[0].head.heading) {
        draw_rule(ledger, canvas->lengths->hairline / 2, canvas->colours->grid);
        return;
    }
    LIST_EACH (slot, ledger->slots) {
        write_line(ledger, slot, slot->head.heading, ledger->pager->styles.head, 0);
    }
    canvas->y += ledger->leading + PADDING;
    draw_rule(ledger, canvas->lengths->hairline, canvas->colours->outline);
}

static void draw_line(const Ledger *ledger, const Slot *slot, const Field *field, size_t line)
{
    const Canvas *canvas = ledger->canvas;
    if (line == slot->lines.count && field->detail) {
        const Style style = ledger->pager->styles.small;
        const Fit fit = canvas_fit(canvas, style, slot->width);
        write_line(ledger, slot, fit_name(&fit, field->detail), style, 0);
    } else if (line < slot->lines.count && slot->head.kind == FIELD_STATUS) {
        swatch_status(canvas, (Rect){slot->left, canvas->y, SWATCH_WIDTH, ledger->leading},
                      field->status, NULL);
        write_line(ledger, slot, slot->lines.items[line], slot->style, SWATCH_WIDTH + SWATCH_GAP);
    } else if (line < slot->lines.count) {
        const Style style = field->url ? style_in(slot->style, canvas->colours->bar) : slot->style;
        const double width = write_line(ledger, slot, slot->lines.items[line], style, 0);
        if (field->url) {
            LIST_PUSH(canvas->arena, ledger->pager->booklet->links,
                      (Link){pager_spot(ledger->pager).page,
                             {slot->left, canvas->y, width, ledger->leading},
                             .url = field->url});
        }
    }
}

static void write_continuation(const Ledger *ledger)
{
    Pager *pager = ledger->pager;
    if (pager->heading) {
        const char *name = say_name(&ledger->canvas->voice, pager->heading);
        pager_paragraph(pager,
                        PHRASE(ledger->canvas->wording, "release.continued", {"heading", name}),
                        pager->styles.label);
        ledger->canvas->y += 2 * PADDING;
    }
}

static void make_room(const Ledger *ledger, size_t lines)
{
    if (pager_need(ledger->pager, ledger->leading * (double)lines + PADDING)) {
        write_continuation(ledger);
        draw_header(ledger);
        ledger->canvas->y += PADDING;
    }
}

static void draw_row(const Ledger *ledger, const Field *fields)
{
    Canvas *canvas = ledger->canvas;
    size_t lines = 1;
    for (size_t i = 0; i < ledger->slots.count; i++) {
        Slot *slot = &ledger->slots.items[i];
        slot->lines = pager_wrap(ledger->pager, fields[i].text, slot->style, slot->width);
        lines = MAX(lines, slot->lines.count + (fields[i].detail != NULL));
    }
    canvas->y += PADDING;
    make_room(ledger, lines <= MOST_UNSPLIT_LINES ? lines : 2);
    for (size_t line = 0; line < lines; line++) {
        make_room(ledger, 1);
        for (size_t i = 0; i < ledger->slots.count; i++) {
            draw_line(ledger, &ledger->slots.items[i], &fields[i], line);
        }
        canvas->y += ledger->leading;
    }
    canvas->y += PADDING;
    draw_rule(ledger, canvas->lengths->hairline / 2, canvas->colours->grid);
}

void pager_listing(Pager *pager, const Listing *listing)
{
    g_assert(listing->heads.count > 0);
    Ledger ledger = {pager, &pager->canvas, listing, .leading = style_leading(pager->styles.cell)};
    place_columns(&ledger);
    pager_need(pager, (double)MIN(listing->rows.count + 1, 4) * (ledger.leading + 2 * PADDING));
    draw_header(&ledger);
    LIST_EACH (row, listing->rows) {
        draw_row(&ledger, *row);
    }
}
