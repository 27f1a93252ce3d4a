/* The crowd's pick time against its size, as a chart with a logarithmic x axis. */
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEFT = 70, RIGHT = 520, TOP = 50, BOTTOM = 300, FIRST_DECADE = 3, LAST_DECADE = 6, GRID_STEP = 500 };

static double objects_in(const table_row *line)
{
    const char prefix[] = "crowd-";
    const bool is_crowd = strcmp(line->of->name, "picks") == 0 && strncmp(line->name, prefix, strlen(prefix)) == 0;
    return is_crowd ? strtod(line->name + strlen(prefix), NULL) : 0;
}

static double x_of(double objects)
{
    return LEFT + (log10(objects) - FIRST_DECADE) / (LAST_DECADE - FIRST_DECADE) * (RIGHT - LEFT);
}

static double y_of(double nanoseconds, double most)
{
    return BOTTOM - nanoseconds / most * (BOTTOM - TOP);
}

static void draw_series(const report *results, const char *column, const char *label, const char *colour, double most,
                        FILE *file)
{
    double x = NAN;
    double y = NAN;
    for (const table_row *line = results->rows; line < results->rows + results->row_count; line++) {
        if (objects_in(line) == 0) {
            continue;
        }
        const double next_x = x_of(objects_in(line));
        const double next_y = y_of(row_value(line, column), most);
        if (!isnan(x)) {
            fprintf(file, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='2.5'/>\n", x, y, next_x, next_y,
                    colour);
        }
        x = next_x;
        y = next_y;
        fprintf(file, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>\n", x, y, colour);
    }
    if (!isnan(x)) {
        fprintf(file, "<text x='%.1f' y='%.1f' fill='%s' font-weight='bold'>%s</text>\n", x + 12, y + 5, colour, label);
    }
}

void write_plot(const report *results, const char *peer, FILE *file)
{
    double most = GRID_STEP;
    for (const table_row *line = results->rows; line < results->rows + results->row_count; line++) {
        const double slower = objects_in(line) > 0 ? fmax(row_value(line, "ns"), row_value(line, "embree_ns")) : 0;
        most = fmax(most, ceil(slower / GRID_STEP) * GRID_STEP);
    }
    fprintf(
        file,
        "<svg xmlns='http://www.w3.org/2000/svg' width='660' height='360' font-family='sans-serif' font-size='14'>\n"
        "<rect width='660' height='360' fill='white'/>\n"
        "<text x='20' y='26' font-weight='bold'>Nanoseconds for the nearest pick in a crowd</text>\n"
        "<text x='%d' y='346' text-anchor='middle'>objects</text>\n",
        (LEFT + RIGHT) / 2);
    for (int time = 0; time <= most; time += GRID_STEP) {
        fprintf(file, "<path d='M%d %.1fH%d' stroke='#ddd'/><text x='%d' y='%.1f' text-anchor='end'>%d</text>\n", LEFT,
                y_of(time, most), RIGHT, LEFT - 10, y_of(time, most) + 5, time);
    }
    for (int decade = FIRST_DECADE; decade <= LAST_DECADE; decade++) {
        fprintf(file, "<text x='%.1f' y='%d' text-anchor='middle'>%.0f</text>\n", x_of(pow(10, decade)), BOTTOM + 22,
                pow(10, decade));
    }
    draw_series(results, "embree_ns", peer, "#c2410c", most, file);
    draw_series(results, "ns", "Octopick", "#1d4ed8", most, file);
    fprintf(file, "</svg>\n");
}
