/* What direct and queued batches share. */
#ifndef OCTO_QUERY_BATCH_H
#define OCTO_QUERY_BATCH_H

#include <octopick/batch.h>

octo_status octo_check_rays(const octo_ray *rays, size_t count);

#endif
