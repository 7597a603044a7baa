cmake_minimum_required(VERSION 3.18)
project(scorp VERSION 0.2.0 LANGUAGES NONE)

# This keeps "go build ./..." out of the examples that packaging copies here.
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(TOUCH ${PROJECT_BINARY_DIR}/go.mod)
endif()

find_program(GO go REQUIRED)
find_program(GLSLC glslc REQUIRED)

# The SPIR-V is compiled into the source tree, since it is committed so that plain "go build" works.
file(GLOB shader_sources CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.glsl)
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
  COMMAND ${CMAKE_COMMAND} -E env "CGO_CFLAGS=-O0 -g0" "CGO_CXXFLAGS=-O0 -g0"
    ${GO} build -buildmode=pie "-ldflags=-s -extldflags=-Wl,-z,now" -o ${PROJECT_BINARY_DIR}/scorp .
  COMMAND ${CMAKE_COMMAND} -E env GO=${GO} bash packaging/licences.sh ${PROJECT_BINARY_DIR}/copyright
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Building scorp"
  VERBATIM)
add_dependencies(program shaders)

enable_testing()
add_test(NAME tests COMMAND bash tools/test.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(tests PROPERTIES TIMEOUT 3600)

install(PROGRAMS ${PROJECT_BINARY_DIR}/scorp DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/copyright README.md DESTINATION share/doc/scorp)
install(DIRECTORY docs examples DESTINATION share/doc/scorp PATTERN examples.go EXCLUDE)
install(FILES packaging/scorp.desktop DESTINATION share/applications)
install(FILES packaging/scorp.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/scorp.xml DESTINATION share/mime/packages)
foreach(name scorp.1 changelog)
  execute_process(COMMAND gzip -9n INPUT_FILE ${PROJECT_SOURCE_DIR}/packaging/${name} OUTPUT_FILE ${PROJECT_BINARY_DIR}/${name}.gz)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/${name})
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz DESTINATION share/doc/scorp)
install(FILES ${PROJECT_BINARY_DIR}/scorp.1.gz DESTINATION share/man/man1)
install(FILES packaging/scorp.bash DESTINATION share/bash-completion/completions RENAME scorp)
install(FILES packaging/scorp.zsh DESTINATION share/zsh/vendor-completions RENAME _scorp)
install(FILES packaging/scorp.fish DESTINATION share/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The scorp authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "polygon modeller for 3D-printed parts and game assets")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It treats any mesh as a parametric part: click a hole and type its diameter,
round edges, hollow it, and change any of that later. It also unwraps, bakes
and paints props, and edits glTF files.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Vulkan is loaded by name, so it is not found among the binary's needs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS zenity)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "occt-draw, libocct-draw-dev, prusa-slicer")
include(CPack)
