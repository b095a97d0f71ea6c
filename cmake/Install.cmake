include(CMakePackageConfigHelpers)

set_target_properties(throng throng-gui throng-commands PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
set_property(TARGET throng APPEND PROPERTY INSTALL_RPATH ${THRONG_ORIGIN}/../lib/throng)
install(TARGETS throng throng-gui RUNTIME DESTINATION bin)
install(TARGETS throng-commands LIBRARY DESTINATION lib/throng)

install(DIRECTORY data/scenarios data/validation data/verification docs DESTINATION share/throng)
install(FILES LICENSE README.md resources/scenario.schema.json DESTINATION share/throng)
install(PROGRAMS packaging/study.sbatch DESTINATION share/throng)
install(FILES resources/throng.desktop DESTINATION share/applications)
install(FILES resources/icons/throng.svg DESTINATION share/icons/hicolor/scalable/apps)

set_property(TARGET throng_core PROPERTY EXPORT_NAME core)
set_property(TARGET throng_analysis PROPERTY EXPORT_NAME analysis)
install(TARGETS throng_core throng_analysis EXPORT ThrongTargets
    ARCHIVE DESTINATION lib FILE_SET HEADERS DESTINATION include/throng)
install(EXPORT ThrongTargets NAMESPACE Throng:: DESTINATION lib/cmake/Throng)
write_basic_package_version_file(ThrongConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ThrongConfig.cmake ${PROJECT_BINARY_DIR}/ThrongConfigVersion.cmake DESTINATION lib/cmake/Throng)
