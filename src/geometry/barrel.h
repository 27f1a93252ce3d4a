/* The barrel distortion of octo_distortion, in double precision. A distortion must pass octo_barrel_check first. */
#ifndef OCTO_GEOMETRY_BARREL_H
#define OCTO_GEOMETRY_BARREL_H

#include <octopick/distortion.h>

/* Returns OCTO_ERROR_NO_RAY if the displayed image or the camera's viewport is empty. */
octo_status octo_barrel_check(const octo_distortion *distortion);

/* Both extrapolate, and return whether the pixel is in both images. */
bool octo_barrel_undistort(const octo_distortion *distortion, const double displayed[2], double rendered[2]);
bool octo_barrel_distort(const octo_distortion *distortion, const double rendered[2], double displayed[2]);

/* The most rendered pixels that one displayed pixel spans. */
double octo_barrel_stretch(const octo_distortion *distortion);

#endif
