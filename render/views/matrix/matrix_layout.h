/* Where a matrix's labels and cells go, worked out from measured text before anything is drawn. */
#ifndef VIEWS_MATRIX_MATRIX_LAYOUT_H
#define VIEWS_MATRIX_MATRIX_LAYOUT_H

#include "plot/columns.h"
#include "views/caption.h"
#include "views/view.h"

typedef enum {
    HEADINGS_NONE,
    HEADINGS_BESIDE, /* short ones, in a column of their own */
    HEADINGS_ABOVE,  /* long ones, each on a line of its own */
} RowHeadings;

enum {
    TOTAL_PASSED,
    TOTAL_SCORE,
    TOTAL_SHARED,
    TOTAL_COUNT
};

typedef struct {
    const Matrix *matrix;
    /* A cell for each subject header, or none. They are rows, unless the matrix is transposed. */
    Column totals[TOTAL_COUNT];

    RowHeadings row_headings;
    Strings row_heading_texts;
    double section_gap;
    Strings *row_labels; /* the lines of each */
    Style row_style;
    double labels_left;

    double cells_left;
    double pitch;     /* from one column to the next */
    size_t per_block; /* columns that do not fit go in further blocks, below */
    bool has_column_headings;
    bool slanted;
    Strings *column_labels; /* the lines of each */
    Style column_style;
    double labels_height;

    double remarks_left; /* beside a lone column, its messages; 0 if there is no room */
} MatrixLayout;

MatrixLayout matrix_lay_out(const Canvas *canvas, const Matrix *matrix);

/* A header's heading, with its subject's verdict; or NULL. */
const char *matrix_heading(const Canvas *canvas, const MatrixHeader *header);

#endif
