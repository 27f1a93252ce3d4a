cmake_minimum_required(VERSION 3.16)
project(consumer C)
separate_arguments(PARTS)

# The test chooses the way in. The targets are the same in each.
if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(octopick GIT_REPOSITORY "${REPOSITORY}" GIT_TAG tested)
  FetchContent_MakeAvailable(octopick)
elseif(FOLDER)
  add_subdirectory("${FOLDER}" octopick)
else()
  find_package(octopick 1.0 REQUIRED COMPONENTS ${PARTS})
endif()

foreach(name core answers)
  add_executable(uses-${name} ${name}.c)
  target_link_libraries(uses-${name} PRIVATE octopick::octopick)
endforeach()

foreach(name ${PARTS})
  add_executable(uses-${name} ${name}.c)
  target_link_libraries(uses-${name} PRIVATE octopick::${name})
endforeach()
