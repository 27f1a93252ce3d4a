cmake_minimum_required(VERSION 3.16)
project(consumer C)

find_package(octopick 1.0 REQUIRED COMPONENTS sdl2 gl)

add_executable(core core.c)
target_link_libraries(core PRIVATE octopick::octopick)

add_executable(sdl2 sdl2.c)
target_link_libraries(sdl2 PRIVATE octopick::sdl2)

add_executable(gl gl.c)
target_link_libraries(gl PRIVATE octopick::gl)
