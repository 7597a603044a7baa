cmake_minimum_required(VERSION 3.18)
project(scorp VERSION 0.1.0 LANGUAGES NONE)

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
  COMMAND ${GO} build -ldflags=-s -o ${PROJECT_BINARY_DIR}/scorp .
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
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/scorp.1.gz PATHS ${PROJECT_SOURCE_DIR}/packaging/scorp.1 FORMAT raw COMPRESSION GZip)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/scorp.1)
install(FILES ${PROJECT_BINARY_DIR}/scorp.1.gz DESTINATION share/man/man1)
install(FILES packaging/scorp.bash DESTINATION share/bash-completion/completions RENAME scorp)
install(FILES packaging/scorp.zsh DESTINATION share/zsh/vendor-completions RENAME _scorp)
install(FILES packaging/scorp.fish DESTINATION share/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The scorp authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "polygon modeller for 3D-printed parts and game assets")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "An edit and its undo are instant on a mesh of any size, every edit is
checked, a crash loses nothing, and a new operation is one small file.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Vulkan is loaded by name, so it is not found among the binary's needs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "occt-draw, libocct-draw-dev, prusa-slicer")
include(CPack)
