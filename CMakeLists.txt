cmake_minimum_required(VERSION 3.18)
project(scorp LANGUAGES NONE)

find_program(GO go REQUIRED)
find_program(GLSLC glslc REQUIRED)

# The SPIR-V is compiled into the source tree, since it is committed so that plain "go build" works.
file(GLOB shader_sources CONFIGURE_DEPENDS internal/shaders/*.vert internal/shaders/*.frag internal/shaders/*.glsl)
add_custom_command(
  OUTPUT shaders.stamp
  COMMAND ${CMAKE_COMMAND} -E env GLSLC=${GLSLC} bash ${PROJECT_SOURCE_DIR}/tools/shaders.sh
  COMMAND ${CMAKE_COMMAND} -E touch shaders.stamp
  DEPENDS ${shader_sources} tools/shaders.sh
  COMMENT "Compiling the shaders"
  VERBATIM)
add_custom_target(shaders DEPENDS shaders.stamp)

# Go keeps its own account of what is out of date.
add_custom_target(program ALL
  COMMAND ${GO} build -o ${PROJECT_BINARY_DIR}/scorp .
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Building scorp"
  VERBATIM)
add_dependencies(program shaders)

enable_testing()
add_test(NAME tests COMMAND bash tools/test.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(tests PROPERTIES TIMEOUT 3600)
