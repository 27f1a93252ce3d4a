// Runs the manual's Dear ImGui recipe, which the script puts in recipe.cpp, in a real context with no window.
#include "recipe.cpp"

#include <cfloat>
#include <string>

static octo_manager *manager;

// The image is 400 by 300, and its centre is returned.
static ImVec2 frame(ImVec2 mouse, int button = -1, float wheel = 0)
{
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = mouse;
    io.MouseWheel = wheel;
    for (int i = 0; i < 5; i++) {
        io.MouseDown[i] = i == button;
    }
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(100, 100), ImGuiCond_Once);
    ImGui::SetNextWindowSize(ImVec2(500, 400), ImGuiCond_Once);
    ImGui::Begin("Scene", nullptr, ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::Image(ImTextureID(), ImVec2(400, 300));
    const ImVec2 centre(ImGui::GetItemRectMin().x + 200, ImGui::GetItemRectMin().y + 150);
    octo_camera camera = {};
    camera.viewport = {0, 0, 400, 300};
    const float eye[] = {0, 0, 2}, target[] = {0, 0, 0}, up[] = {0, 1, 0};
    octo_camera_look_at(&camera, eye, target, up);
    octo_camera_perspective(&camera, 1, 0.1f, 100);
    feed_imgui_viewport(manager, camera);
    ImGui::End();
    ImGui::SetNextWindowPos(ImVec2(centre.x + 30, centre.y));
    ImGui::SetNextWindowSize(ImVec2(50, 50));
    ImGui::Begin("Panel over the cube");
    ImGui::End();
    ImGui::Render();
    octo_manager_update(manager, 1);
    return centre;
}

int main()
{
    octo_scene *scene = nullptr;
    octo_object_desc cube = {};
    octo_object object = OCTO_NONE;
    octo_event_log *log = nullptr;
    octo_event_log_desc types = {};
    types.only = 1 << OCTO_EVENT_ENTER | 1 << OCTO_EVENT_LEAVE | 1 << OCTO_EVENT_CLICK | 1 << OCTO_EVENT_WHEEL |
                 1 << OCTO_EVENT_DRAG_END;
    cube.name = "Cube";
    cube.is_pickable = true;
    octo_scene_create(nullptr, &scene);
    octo_mesh_create_box(nullptr, &cube.mesh);
    octo_object_create(scene, &cube, &object);
    octo_manager_create(scene, nullptr, &manager);
    octo_manager_set_drag_source(manager, object, 1);
    octo_event_log_create(manager, &types, &log);

    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = ImVec2(800, 600);
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.Fonts->Build();

    const ImVec2 nowhere(-FLT_MAX, -FLT_MAX);
    frame(nowhere);
    const ImVec2 centre = frame(nowhere);
    for (int button : {-1, 0, -1, 1, -1, 2, -1}) {
        frame(centre, button);
    }
    frame(centre, -1, 1);
    frame(centre, 0);
    frame(ImVec2(700, 50), 0);
    frame(ImVec2(700, 50));
    frame(centre);
    for (int button : {-1, 0, -1}) {
        frame(ImVec2(centre.x + 60, centre.y + 30), button);
    }
    frame(centre);
    frame(nowhere);

    const std::string heard = octo_event_log_take(log);
    fputs(heard.c_str(), stdout);
    return heard !=
           "enter Cube\nclick Cube\nclick Cube right\nclick Cube middle\nwheel Cube\ndrag_end Cube\nleave Cube\n"
           "enter Cube\nleave Cube\nenter Cube\nleave Cube\n";
}
