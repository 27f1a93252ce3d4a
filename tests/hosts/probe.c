/* Exits with 0 if the compiler did this arithmetic as it is written. */
#include "base/strict_math.h"

#include <math.h>

int main(void)
{
    static volatile float inputs[] = {1 + 0x1p-12f, 1 + 0x1p-11f, 0x1p30f, 0};
    const float factor = inputs[0];
    const float large = inputs[2];
    const float zero = inputs[3];
    const int is_fused = factor * factor - inputs[1] != 0;
    const int is_reassociated = (factor + large) - large != 0;
    const int misses_nan = !isnan(zero / inputs[3]);
    return is_fused || is_reassociated || misses_nan;
}
