/* The packaged models that tests and benchmarks share. Depend on model_files_dep for their folders. */
#ifndef DEMOS_MODEL_SAMPLES_H
#define DEMOS_MODEL_SAMPLES_H

#define SAMPLE_ENGINE ASSIMP_MODELS "/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"
#define SAMPLE_HOUSE ASSIMP_MODELS "/IFC/AC14-FZK-Haus.ifc"
#define SAMPLE_BUNNY GLMARK2_MODELS "/bunny.obj"

#endif
