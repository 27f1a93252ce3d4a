// Links from C++, with a lambda as a hook.
#include <octopick/octopick.h>

int main()
{
    int destroyed = 0;
    octo_scene_desc desc{};
    desc.context = &destroyed;
    desc.on_object_destroyed = [](octo_object, void *, void *context) { ++*static_cast<int *>(context); };

    octo_scene *scene = nullptr;
    octo_scene_create(&desc, &scene);
    octo_object_create(scene, nullptr, nullptr);
    octo_scene_destroy(scene);
    return destroyed == 1 ? 0 : 1;
}
