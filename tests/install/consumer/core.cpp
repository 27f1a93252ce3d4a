// Links from C++, with a lambda as a hook, and an exception that passes through the library.
#include <octopick/octopick.h>

static bool recovers_from_an_exception(octo_scene *scene)
{
    octo_manager *manager = nullptr;
    octo_manager_create(scene, nullptr, &manager);
    octo_manager_on(
        manager, OCTO_NONE, OCTO_EVENT_CLICK, [](octo_event *, void *) { throw 1; }, nullptr);
    octo_driver driver{};
    driver.manager = manager;
    int caught = 0;
    for (int lap = 0; lap < 2; lap++) {
        try {
            octo_driver_click(&driver, 0, 0);
        } catch (int) {
            caught += octo_manager_recover(manager) == OCTO_OK;
        }
    }
    octo_manager_destroy(manager);
    return caught == 2;
}

int main()
{
    int destroyed = 0;
    octo_scene_desc desc{};
    desc.context = &destroyed;
    desc.on_object_destroyed = [](octo_object, void *, void *context) { ++*static_cast<int *>(context); };

    octo_scene *scene = nullptr;
    octo_scene_create(&desc, &scene);
    octo_object_create(scene, nullptr, nullptr);
    const bool recovers = recovers_from_an_exception(scene);
    octo_scene_destroy(scene);
    return recovers && destroyed == 1 ? 0 : 1;
}
