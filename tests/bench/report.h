/* Tables of figures, printed as they are measured and kept for JSON and the plot. */
#ifndef TESTS_BENCH_REPORT_H
#define TESTS_BENCH_REPORT_H

#include <octopick/status.h>

#include <stdio.h>

enum { MOST_COLUMNS = 12, MOST_ROWS = 640, NAME_SIZE = 48 };

typedef struct table {
    const char *name;
    const char *title;
    const char *columns[MOST_COLUMNS]; /* ends at the first NULL */
} table;

typedef struct table_row {
    const table *of;
    char name[NAME_SIZE];
    double values[MOST_COLUMNS]; /* NAN where a column does not apply */
} table_row;

typedef struct report {
    char *const *filters; /* a row runs if "table/name" contains one of these, or if there are none */
    size_t filter_count;
    table_row rows[MOST_ROWS];
    size_t row_count;
    bool has_disagreement;
} report;

bool report_wants(const report *results, const table *of, const char *name);

/* A column with "target" in its name is the most that the column before it should be. */
void report_row(report *results, const table *of, const char *name, const double values[MOST_COLUMNS]);

double row_value(const table_row *line, const char *column);

void write_json(const report *results, const char *peer, const char *instruction_set, FILE *file);

/* Pick time against scene size, as SVG. */
void write_plot(const report *results, const char *peer, FILE *file);

/* Ends the program on an error. */
void must(octo_status status);
void *must_allocate(size_t count, size_t size);

#endif
