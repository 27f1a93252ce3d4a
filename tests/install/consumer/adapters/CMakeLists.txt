cmake_minimum_required(VERSION 3.16)
project(adapters C)

if(FOLDER)
  add_subdirectory("${FOLDER}" octopick)
else()
  find_package(octopick 1.0 REQUIRED COMPONENTS ${ADAPTERS})
endif()

foreach(name ${ADAPTERS})
  add_executable(uses-${name} ${name}.c)
  target_link_libraries(uses-${name} PRIVATE octopick::${name})
endforeach()
