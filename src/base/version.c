#include "base/strict_math.h"
#include <octopick/api.h>

uint32_t octo_version(void)
{
    return OCTO_VERSION_MAJOR * 1000000 + OCTO_VERSION_MINOR * 1000 + OCTO_VERSION_PATCH;
}
