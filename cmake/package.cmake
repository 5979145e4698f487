# What `cmake --install` and CPack deliver. Each layer has added itself to the export set.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/actorfx)
install(EXPORT actorfx NAMESPACE actorfx:: FILE actorfx-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(actorfx-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/actorfx-config.cmake ${PROJECT_BINARY_DIR}/actorfx-config-version.cmake
  DESTINATION ${package_folder})
install(FILES LICENSE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
if(TARGET actorfx)
  install(TARGETS actorfx)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_VENDOR "The actorfx authors")
  set(CPACK_PACKAGE_CONTACT "The actorfx authors")
  set(CPACK_PACKAGE_DESCRIPTION "The command line, static libraries, headers and CMake package.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # EGL is opened at run time, which the search for linked libraries cannot see.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1-mesa-dri")
  # For linking actorfx::io.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libspng-dev, libturbojpeg0-dev, libwebp-dev, libgif-dev, libpugixml-dev")
  include(CPack)
endif()
